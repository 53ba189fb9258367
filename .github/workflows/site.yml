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
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: ./.github/actions/setup
      - id: pages
        uses: actions/configure-pages@45bfe0192ca1faeb007ade9deae92b16b8254a0d # v6.0.0
      - run: npm run site:build
        env:
          ABP_SITE_URL: ${{ steps.pages.outputs.base_url }}/
          ABP_SITE_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}/blob/main/
          ABP_SITE_CHECKOUT_URL: ${{ vars.ABP_SITE_CHECKOUT_URL }}
          ABP_SITE_ON_NPM: ${{ vars.ABP_SITE_ON_NPM }}
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: dist-site
      - uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
