name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup update stable --no-self-update
      - run: python scripts/release.py target/dist --tag "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: inarow-${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: python3 scripts/release.py target/dist --tag "$GITHUB_REF_NAME" --web
      - uses: actions/upload-artifact@v7
        with:
          name: inarow-web
          path: target/dist/*
          if-no-files-found: error

  publish:
    needs: [build, web]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          path: target/dist
          merge-multiple: true
      - run: python3 scripts/release.py target/dist --tag "$GITHUB_REF_NAME" --publish
        env:
          GH_TOKEN: ${{ github.token }}
