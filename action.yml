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
  select:
    description: Rules to apply too, one on each line (style, spacing, english, or one rule's kind).
    default: ""
  warn:
    description: Kinds of finding that are reported and fail nothing, one on each line.
    default: ""
  since:
    description: Report only the lines that differ from this git revision, which the checkout must hold.
    default: ""
  messages:
    description: Their language, en or zh.
    default: ""
  neural:
    description: Whether to ask a masked model too, true or false. By default the settings say.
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
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install zhlm
      shell: bash
      env:
        ZHLM_PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_NEURAL: ${{ inputs.neural }}
      run: |
        asks() {
          grep -rqsE --include=zhlm.toml --include=pyproject.toml \
            "^[^#]*neural[\"']?[[:space:]]*=[[:space:]]*true" "$GITHUB_WORKSPACE"
        }
        extra=
        if [ "$INPUT_NEURAL" = true ] || { [ -z "$INPUT_NEURAL" ] && asks; }; then extra='[neural]'; fi
        echo "extra=$extra" >>"$GITHUB_OUTPUT"
        command -v zhlm || pipx install --python "$ZHLM_PYTHON" "$GITHUB_ACTION_PATH$extra"

    - name: Keep the masked model between runs
      if: steps.install.outputs.extra
      uses: actions/cache@v6
      with:
        path: ${{ runner.temp }}/zhlm-cache
        key: zhlm-neural-${{ runner.os }}-${{ runner.arch }}

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_SELECT: ${{ inputs.select }}
        INPUT_WARN: ${{ inputs.warn }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_MESSAGES: ${{ inputs.messages }}
        INPUT_NEURAL: ${{ inputs.neural }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: |
        export ZHLM_CACHE="${ZHLM_CACHE:-$RUNNER_TEMP/zhlm-cache}"
        arguments=()
        add() {
          while IFS= read -r line; do
            if [ -n "$line" ]; then arguments+=("$1$line"); fi
          done <<<"$2"
        }
        add --baseline= "$INPUT_BASELINE"
        add --threshold= "$INPUT_THRESHOLD"
        add --ignore= "$INPUT_IGNORE"
        add --select= "$INPUT_SELECT"
        add --warn= "$INPUT_WARN"
        add --since= "$INPUT_SINCE"
        add --messages= "$INPUT_MESSAGES"
        case "$INPUT_NEURAL" in
          true) arguments+=(--neural) ;;
          false) arguments+=(--no-neural) ;;
          ?*) echo "::error::The input neural must be true or false."; exit 2 ;;
        esac
        add --exclude= "$INPUT_EXCLUDE"
        arguments+=(--)
        add "" "$INPUT_PATHS"
        if [ -n "$INPUT_SARIF" ]; then
          zhlm check --format sarif "${arguments[@]}" >"$INPUT_SARIF"
        else
          zhlm check --format github "${arguments[@]}"
        fi
