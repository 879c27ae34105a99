name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc of the system that linked it, so that system is an old one.
          - { system: linux, os: ubuntu-latest, container: "rust:1-bookworm" }
          - { system: windows, os: ubuntu-latest, container: "rust:1-bookworm" }
          - { system: macos-apple-silicon, os: macos-latest }
          - { system: macos-intel, os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install the toolchain
        if: runner.os == 'macOS'
        run: |
          rustup toolchain install stable --no-self-update --profile minimal --target aarch64-apple-darwin,x86_64-apple-darwin
          rustup default stable
      - name: Pack
        if: matrix.system != 'windows'
        run: scripts/package ${{ matrix.system }}
      # This calls `scripts/package windows` itself.
      - name: Pack, and play under Wine
        if: matrix.system == 'windows'
        run: scripts/wine/play
      - name: Play the demo
        if: matrix.system == 'macos-apple-silicon'
        run: target/aarch64-apple-darwin/release/arrowbot demo
      - name: Pack the shell completions
        if: matrix.system == 'linux'
        run: |
          scripts/install-packages zip
          mkdir completions
          for pair in bash:arrowbot.bash zsh:_arrowbot fish:arrowbot.fish powershell:_arrowbot.ps1; do
            target/release/arrowbot completions "${pair%%:*}" > "completions/${pair#*:}"
          done
          zip -r target/dist/arrowbot-completions.zip completions
      - uses: actions/upload-artifact@v4
        with:
          name: arrowbot-${{ matrix.system }}
          path: target/dist

  web-page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          scripts/build-web
          cp target/web/index.html arrowbot-web.html
      - uses: actions/upload-artifact@v4
        with:
          name: arrowbot-web
          path: arrowbot-web.html

  start-on-old-linux:
    needs: build
    strategy:
      matrix:
        image: ["debian:12", "ubuntu:22.04"]
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: arrowbot-linux
      - name: Play the demo with only the libraries that every desktop has
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends libxcb1 libgbm1 libssl3
          tar -xzf arrowbot-linux-x86_64.tar.gz
          arrowbot-linux-x86_64/arrowbot demo

  start-on-windows:
    needs: build
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: arrowbot-windows
      - name: Play the demo
        shell: bash
        run: |
          7z x arrowbot-windows-x86_64.zip
          arrowbot-windows-x86_64/arrowbot.exe demo

  publish:
    if: github.ref_type == 'tag'
    needs: [build, web-page, start-on-old-linux, start-on-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum arrowbot-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes arrowbot-* SHA256SUMS
