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
          # With the C runtime linked in, players need no Visual C++ redistributable.
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { name: macos-apple-silicon, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, os: macos-latest, target: x86_64-apple-darwin }
          # A binary needs the glibc of the system that linked it, so that system is an old one.
          - { name: linux-x86_64, os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      NAME: arrowbot-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - name: Install the toolchain and system packages
        run: |
          rustup toolchain install stable --no-self-update --profile minimal --target "$TARGET"
          scripts/install-packages zip
      - name: Build
        run: cargo +stable build --release --locked --target "$TARGET"
      - name: Check the glibc floor
        if: runner.os == 'Linux'
        run: scripts/check-glibc "target/$TARGET/release/arrowbot"
      - name: Play the demo
        if: matrix.name != 'macos-intel'
        run: '"target/$TARGET/release/arrowbot" demo'
      - name: Pack
        run: |
          mkdir -p "$NAME/licenses" dist
          cp -R packaging/START-HERE.txt README.md LICENSE config.toml docs "$NAME"
          crates="${CARGO_HOME:-$HOME/.cargo}/registry/src"
          cp assets/OFL.txt "$NAME/licenses/computer-modern.txt"
          cp "$crates"/*/epaint_default_fonts-*/fonts/*.txt "$NAME/licenses"
          cp "$crates"/*/openh264-sys2-*/upstream/LICENSE "$NAME/licenses/openh264.txt"
          if [ "$RUNNER_OS" = Linux ]; then
            cp packaging/arrowbot.desktop "$NAME"
            cp assets/icon.png "$NAME/arrowbot.png"
          fi
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/arrowbot.exe" "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp "target/$TARGET/release/arrowbot" "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - name: Pack the shell completions
        if: runner.os == 'Linux'
        run: |
          mkdir completions
          for pair in bash:arrowbot.bash zsh:_arrowbot fish:arrowbot.fish powershell:_arrowbot.ps1; do
            "$NAME/arrowbot" completions "${pair%%:*}" > "completions/${pair#*:}"
          done
          zip -r dist/arrowbot-completions.zip completions
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist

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
          name: arrowbot-linux-x86_64
      - name: Play the demo with only the libraries that every desktop has
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends libxcb1 libgbm1 libssl3
          tar -xzf arrowbot-linux-x86_64.tar.gz
          arrowbot-linux-x86_64/arrowbot demo

  publish:
    if: github.ref_type == 'tag'
    needs: [build, web-page, start-on-old-linux]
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
