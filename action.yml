name: zhlm check
description: Find spelling errors in Chinese text, and show them in the pull request.
branding:
  icon: check-circle
  color: red

inputs:
  paths:
    description: Files and folders to check, one on each line.
    default: .
  baseline:
    description: Report only the findings that are not in this baseline.
    default: ""
  threshold:
    description: The least confidence of a finding, from 0 to 1.
    default: ""
  ignore:
    description: Kinds of finding to leave out, one on each line.
    default: ""
  exclude:
    description: Files to leave out, as the lines of a .gitignore.
    default: ""
  sarif:
    description: Write a SARIF log to this file, in place of annotations.
    default: ""
  working-directory:
    description: The folder that the paths start at.
    default: .

# Inputs reach the shell only as variables, and zhlm only as values, so none can become a command or an option.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install zhlm
      shell: bash
      env:
        ZHLM_PYTHON: ${{ steps.python.outputs.python-path }}
      run: command -v zhlm || pipx install --python "$ZHLM_PYTHON" "$GITHUB_ACTION_PATH"

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: |
        arguments=()
        add() {
          while IFS= read -r line; do
            if [ -n "$line" ]; then arguments+=("$1$line"); fi
          done <<<"$2"
        }
        add --baseline= "$INPUT_BASELINE"
        add --threshold= "$INPUT_THRESHOLD"
        add --ignore= "$INPUT_IGNORE"
        add --exclude= "$INPUT_EXCLUDE"
        arguments+=(--)
        add "" "$INPUT_PATHS"
        if [ -n "$INPUT_SARIF" ]; then
          zhlm check --format sarif "${arguments[@]}" >"$INPUT_SARIF"
        else
          zhlm check --format github "${arguments[@]}"
        fi
