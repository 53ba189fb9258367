name: package
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
  id-token: write
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: npm
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: npm run lint && npm run typecheck && npm run test:unit
      # npm's trusted publishing needs no token.
      - run: npm publish --access public
