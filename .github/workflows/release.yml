name: Release

# Keeps a pull request open that applies the pending changesets. Merging it publishes the packages.
on:
  workflow_run:
    workflows: [CI]
    branches: [main]
    types: [completed]

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  release:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run build
      - uses: changesets/action@v1
        with:
          version: npm run changeset -- version
          publish: npm run changeset -- publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
