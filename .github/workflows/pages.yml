name: Pages

# It is started by hand, as it fails in a repository that has not turned Pages on.
on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: npm run explorer
        working-directory: scripts/js
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/explorer

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
