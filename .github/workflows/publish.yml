# Colab and Binder open notebooks from a branch, so the site is published through one.
# In the repository's settings, set Pages to deploy from the gh-pages branch.
name: Publish

on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

permissions:
  contents: write

concurrency: publish

jobs:
  publish:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    env:
      CHROMIUM: google-chrome
      ZERONUM_REPOSITORY: ${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - run: make pdf
      - name: Push the site to gh-pages
        run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          git checkout --orphan site
          git --work-tree _build/html add --all --force
          git commit --quiet --message "Publish the book"
          git push --force origin HEAD:gh-pages
