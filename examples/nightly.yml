# Tests the latest release of the repository that holds this workflow.
# The suite is a git submodule at tools/ace-trade-conformance. "uses: OWNER/REPOSITORY@REF" works as well.
name: Trade conformance

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  trade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/setup-dotnet@v6
        with:
          dotnet-version: 10.0.x
      - name: Download the release
        env:
          GH_TOKEN: ${{ github.token }}
        # A release has several zips, and this name is the same in each release.
        run: gh release download --pattern ACE.Server.zip --output ace.zip
      - id: trade
        uses: ./tools/ace-trade-conformance
        with:
          build: ace.zip
          arguments: --slow
      # The run folder shows how to double items, and anyone can download a public repository's artifacts.
      - if: ${{ !cancelled() && github.event.repository.private && steps.trade.outputs.run-folder }}
        uses: actions/upload-artifact@v7
        with:
          name: trade-conformance
          path: ${{ steps.trade.outputs.run-folder }}
