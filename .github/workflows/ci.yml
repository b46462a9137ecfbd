name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    # As root on Debian, the tests install the programs that they need.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: cargo xtask test

  libraries:
    strategy:
      fail-fast: false
      matrix:
        # The library needs the glibc that it was built on, so Linux is not the latest.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo xtask dist c
      - name: Build and run the first program against the prefix
        run: |
          cmake -S examples/c -B target/c -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/target/dist/c"
          cmake --build target/c --config Release --target first
          PATH="$PWD/target/dist/c/bin:$PWD/target/c/Release:$PWD/target/c:$PATH" first
      # An artifact would lose the prefix's links.
      - run: tar -czf "voxrt-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C target/dist/c .
      - uses: actions/upload-artifact@v4
        with:
          name: voxrt-${{ runner.os }}-${{ runner.arch }}
          path: voxrt-*.tar.gz
          if-no-files-found: error
