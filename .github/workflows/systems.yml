name: systems
on:
  schedule:
    - cron: "47 3 * * *"
  workflow_dispatch:
concurrency: systems
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  measure:
    runs-on: ${{ matrix.os }}-latest
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        os: [macos, windows]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - run: node src/lab/main.ts releases
      - name: Run the required checks on the newest releases
        run: >
          node src/lab/main.ts sweep --os ${{ matrix.os }} --tier required
          --claude latest --codex latest --gemini latest --copilot latest
      - name: Gather the files that it wrote
        if: ${{ !cancelled() }}
        run: git ls-files --others --modified 'evidence/*.json' | tar -cf evidence-${{ matrix.os }}.tar -T -
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: ${{ !cancelled() }}
        with:
          name: evidence-${{ matrix.os }}
          path: evidence-${{ matrix.os }}.tar

  # The tests of our shell scripts, with the bash 3.2 and BSD tools of macOS.
  macos-shells:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - run: brew install micromamba
      - run: npm run test:cli -- shims masking action

  wine:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - uses: ./.github/actions/setup-linux
      - run: npm run test:windows

  propose:
    needs: measure
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: ${{ runner.temp }}/systems
          merge-multiple: true
      - run: for archive in "$RUNNER_TEMP"/systems/*.tar; do tar -xf "$archive"; done
      # This needs a repository setting: see docs/workflows.md.
      - uses: peter-evans/create-pull-request@5f6978faf089d4d20b00c7766989d076bb2fc7f1 # v8.1.1
        with:
          add-paths: evidence
          branch: other-systems
          title: Add evidence from macOS and Windows
          commit-message: Add evidence from macOS and Windows
          body: Each result that failed or is inconclusive says what was seen.
