name: abp-recipes
description: Holds a branch to the rules of ABP.md, and checks that the installed hooks are current and sound.
branding:
  icon: shield
  color: green

inputs:
  base:
    description: The branch or commit to compare with. By default, the one that the event implies.
    default: ""
  working-directory:
    description: The folder that has ABP.md.
    default: "."
  claude:
    description: A release of Claude Code to verify the rules on, such as "latest".
    default: ""
  codex:
    description: A release of Codex to verify the rules on.
    default: ""
  gemini:
    description: A release of Gemini CLI to verify the rules on.
    default: ""
  copilot:
    description: A release of Copilot CLI to verify the rules on.
    default: ""

runs:
  using: composite
  steps:
    - name: Build abp-recipes
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/cli.cjs ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          npm run build
        fi

    - name: Check the rules
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        BEFORE_PUSH: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        VERIFY_CLAUDE: ${{ inputs.claude }}
        VERIFY_CODEX: ${{ inputs.codex }}
        VERIFY_GEMINI: ${{ inputs.gemini }}
        VERIFY_COPILOT: ${{ inputs.copilot }}
      run: bash "$GITHUB_ACTION_PATH/scripts/github-action.sh"
