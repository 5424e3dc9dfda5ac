# Tests on the three systems. A tag such as v0.1.0 also gets a release, with tbc and the example games for each.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked --workspace
      - name: Build tbc and the example games
        run: |
          cargo install --locked --path compiler/cli --root installed
          mkdir tbc && cp installed/bin/* LICENSE-* README.md tbc && cd tbc
          for listing in ../examples/*.bas; do ./tbc "$listing"; done
          ./cheese --headless --frames 100
          cd .. && tar -czf "tbc-$RUNNER_OS-$RUNNER_ARCH.tar.gz" tbc
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: tbc-*.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes tbc-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
