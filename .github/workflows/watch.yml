name: watch
on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
concurrency: watch
permissions:
  contents: read
jobs:
  sweep:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - uses: ./.github/actions/setup-linux
      - run: npm run --silent lab -- watch --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - name: Gather the files that this shard wrote
        if: ${{ !cancelled() }}
        run: git ls-files --others --modified 'evidence/*.json' | tar -cf evidence-${{ matrix.shard }}.tar -T -
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        if: ${{ !cancelled() }}
        with:
          name: evidence-${{ matrix.shard }}
          path: evidence-${{ matrix.shard }}.tar

  propose:
    needs: sweep
    # What the other shards measured is kept when one fails.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - uses: ./.github/actions/setup-linux
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: ${{ runner.temp }}/shards
          merge-multiple: true
      - name: Join the shards and write the report
        run: |
          cp -r evidence "$RUNNER_TEMP/"
          for archive in "$RUNNER_TEMP"/shards/*.tar; do tar -xf "$archive"; done
          npm run --silent lab -- watch --baseline "$RUNNER_TEMP" > "$RUNNER_TEMP/report.md"
      # This needs a repository setting: see docs/workflows.md.
      - uses: peter-evans/create-pull-request@5f6978faf089d4d20b00c7766989d076bb2fc7f1 # v8.1.1
        if: ${{ !cancelled() }}
        with:
          add-paths: evidence
          branch: new-releases
          title: Add evidence for new releases
          commit-message: Add evidence for new releases
          body-path: ${{ runner.temp }}/report.md
