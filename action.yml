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
    description: Further words for "ace-trade run", such as --slow, separated by spaces.
    required: false

outputs:
  run-folder:
    description: The run folder. It is set when the step fails too.
    value: ${{ steps.run.outputs.run-folder }}
  exit-code:
    description: 0 as expected, 1 the server differs, 2 could not tell.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - name: Install the suite and MariaDB
      shell: bash
      run: |
        npm ci --include=dev --prefix "$GITHUB_ACTION_PATH"
        if ! PATH="$PATH:/usr/sbin" command -v mariadbd; then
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
      run: |
        read -ra words <<< "${ARGUMENTS//$'\n'/ }"
        if [[ -n "$DIVERGENCES" ]]; then words+=(--divergences "$DIVERGENCES"); fi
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
