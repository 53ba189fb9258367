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
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: npm run --silent lab -- watch --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - name: Gather the files that this shard wrote
        run: git ls-files --others --modified 'evidence/*.json' | tar -cf evidence-${{ matrix.shard }}.tar -T -
      - uses: actions/upload-artifact@v4
        with:
          name: evidence-${{ matrix.shard }}
          path: evidence-${{ matrix.shard }}.tar

  propose:
    needs: sweep
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/shards
          merge-multiple: true
      - name: Join the shards and write the report
        run: |
          cp -r evidence "$RUNNER_TEMP/"
          for archive in "$RUNNER_TEMP"/shards/*.tar; do tar -xf "$archive"; done
          npm run --silent lab -- watch --baseline "$RUNNER_TEMP" > "$RUNNER_TEMP/report.md"
      - uses: peter-evans/create-pull-request@v7
        with:
          add-paths: evidence
          branch: new-releases
          title: Add evidence for new releases
          commit-message: Add evidence for new releases
          body-path: ${{ runner.temp }}/report.md
