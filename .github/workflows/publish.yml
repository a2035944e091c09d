# Once the tests and lints pass, a push to main publishes dist/ to GitHub Pages,
# and a published release gets dist/ and the npm tarball attached.
name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      - name: Install WebKit, and what the oldest Firefox needs
        run: |
          sudo apt-get update
          sudo apt-get install --yes webkit2gtk-driver xvfb xauth libdbus-glib-1-2 fonts-liberation
      - name: Build, test and lint
        run: .ci/run
      - name: Pack what was tested
        run: |
          mkdir assets
          npm pack --ignore-scripts --pack-destination assets
          cp dist/index.html dist/concentration-lab.js dist/LICENSES.txt assets
          zip -r assets/dist.zip dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: assets
          path: assets

  pages:
    if: github.event_name != 'release'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: assets
          path: assets
      - run: gh release upload "$TAG" assets/* --clobber --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
