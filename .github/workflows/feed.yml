name: feed
on:
  push:
    branches: [main]
    paths: [advisories.yaml, "evidence/**", "recipes/**"]
  # A feed expires, so it is signed again even when nothing has changed.
  schedule:
    - cron: "41 6 * * 1"
  workflow_dispatch:
concurrency: feed
permissions:
  contents: read
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: feed
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - name: Sign the catalogue
        env:
          KEY_FILE_TEXT: ${{ secrets.FEED_KEY_FILE }}
        run: |
          (umask 077 && printenv KEY_FILE_TEXT > "$RUNNER_TEMP/key.json")
          npm run --silent feed:publisher -- publish --key-file "$RUNNER_TEMP/key.json" \
            --sequence "$(date +%s)" --out "$RUNNER_TEMP/feed.jws"
      - name: Hand it to the server
        env:
          SSH_KEY: ${{ secrets.FEED_SSH_KEY }}
          KNOWN_HOSTS: ${{ vars.FEED_KNOWN_HOSTS }}
          DESTINATION: ${{ vars.FEED_SSH_DESTINATION }}
        # The server's authorized_keys ties this key to its `release -` command.
        run: |
          (umask 077 && printenv SSH_KEY > "$RUNNER_TEMP/ssh-key")
          printenv KNOWN_HOSTS > "$RUNNER_TEMP/known-hosts"
          ssh -T -i "$RUNNER_TEMP/ssh-key" -o UserKnownHostsFile="$RUNNER_TEMP/known-hosts" \
            "$DESTINATION" < "$RUNNER_TEMP/feed.jws"
