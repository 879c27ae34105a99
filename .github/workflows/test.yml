name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      # The tests compare the fixtures' bytes.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Install the toolchain
        run: rustup toolchain install stable --no-self-update --profile minimal && rustup default stable
      - name: Test
        run: scripts/test
      - name: Play the practice window
        if: runner.os == 'Windows'
        run: |
          # The runner's screen is 1024×768.
          target/debug/arrowbot.exe practice --game arrow --size 360x640 --seed 1 --json > score.json &
          practice=$!
          target/debug/arrowbot.exe play --wait --boards 8 --stall-after 1m --verbose
          # Without /f this asks the window to close, so the game prints its score.
          taskkill //im arrowbot.exe
          wait "$practice"
          jq --exit-status '.claimed == 8 and .gave_up == 0 and .stray == 0' score.json
