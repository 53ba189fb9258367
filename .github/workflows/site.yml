name: site
on:
  push:
    branches: [main]
  workflow_dispatch:
concurrency: site
permissions:
  contents: read
  pages: write
  id-token: write
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - id: pages
        uses: actions/configure-pages@v5
      - run: npm run site:build
        env:
          ABP_SITE_URL: ${{ steps.pages.outputs.base_url }}/
          ABP_SITE_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}/blob/main/
          ABP_SITE_CHECKOUT_URL: ${{ vars.ABP_SITE_CHECKOUT_URL }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist-site
      - uses: actions/deploy-pages@v4
