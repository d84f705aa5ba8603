name: ACE trade conformance
description: Tests how an ACE build handles trades, and writes the result to the job summary.

inputs:
  build:
    description: The folder or release zip of an ACE build. The .NET runtime that it needs must be on PATH.
    required: true
  out:
    description: The run folder.
    default: ace-trade-run
  divergences:
    description: Your divergence file. Without one, ./divergences.yaml if it exists, and otherwise the bundled file.
    required: false
  arguments:
    description: Further words for "ace-trade run", such as --fail-on destroys or --without-mods, separated by spaces.
    required: false

outputs:
  run-folder:
    description: The run folder, set when the step fails too. It holds the steps of any exploit, so do not publish it.
    value: ${{ steps.run.outputs.run-folder }}
  exit-code:
    description: 0 as expected, 1 the server differs, 2 could not tell.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        package-manager-cache: false
    - name: Install the suite, and a database server if the runner has none
      shell: bash
      run: |
        npm ci --include=dev --prefix "$GITHUB_ACTION_PATH"
        # MariaDB's package would remove the MySQL that GitHub's own runners have.
        PATH="$PATH:/usr/sbin"
        if [[ -z "${ACE_MARIADB:-}" ]] && ! command -v mariadbd && ! command -v mysqld; then
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends mariadb-server
        fi
    - name: Play the scenarios
      id: run
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        OUT: ${{ inputs.out }}
        DIVERGENCES: ${{ inputs.divergences }}
        ARGUMENTS: ${{ inputs.arguments }}
        IS_PRIVATE: ${{ github.event.repository.private }}
      run: |
        read -ra words <<< "${ARGUMENTS//$'\n'/ }"
        if [[ -n "$DIVERGENCES" ]]; then words+=(--divergences "$DIVERGENCES"); fi
        # Anyone can read the log and the job summary of a public repository.
        if [[ "$IS_PRIVATE" != true ]]; then words+=(--public); fi
        started=$(mktemp)
        code=0
        node "$GITHUB_ACTION_PATH/dist/cli/main.js" run --build "$BUILD" --out "$OUT" "${words[@]}" || code=$?
        printf 'run-folder=%s\nexit-code=%s\n' "$OUT" "$code" >> "$GITHUB_OUTPUT"
        # A refused run leaves an earlier run's summary in place.
        if [[ "$OUT/summary.md" -nt "$started" ]]; then
          cat "$OUT/summary.md"
        else
          echo "# ACE trade conformance: could not start. The job's log says why."
        fi >> "$GITHUB_STEP_SUMMARY"
        exit "$code"
