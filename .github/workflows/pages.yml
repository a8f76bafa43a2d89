# Tests the site and publishes it to GitHub Pages.
# In the repository's settings, set the source of Pages to GitHub Actions.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/rockbench
            ~/.cargo/registry
            target
          key: site-${{ hashFiles('Cargo.lock', 'xtask/src/tools.rs') }}
      # Uses the runner's own Node.js and browsers, and leaves the tested site in dist/.
      - run: cargo xtask test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
