name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # A network fault must fail the run, and never turn it into a mirror build.
  MIRROR: "0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Install the shells that completion is tested in, and lint the scripts
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes fish shellcheck zsh
          shellcheck .ci/run tools/*.sh tools/*/*.sh
      - run: .ci/run

  archives:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: make release TARGETS=x86_64-pc-windows-msvc
      - uses: actions/upload-artifact@v4
        with:
          name: windows-release
          path: dist/release
          retention-days: 1

  # The other tests need a POSIX shell, so Windows has a suite of its own, run on the installed binary.
  windows:
    needs: archives
    runs-on: windows-latest
    timeout-minutes: 30
    env:
      MAGUS_DOWNLOAD_BASE: dist/release
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/download-artifact@v4
        with:
          name: windows-release
          path: dist/release
      - name: Install with Windows PowerShell
        shell: powershell
        run: dist/release/install.ps1
      - name: Upgrade with PowerShell 7, and test
        shell: pwsh
        run: |
          dist/release/install.ps1
          deno test --no-config --no-check --allow-all tests/windows

  publish:
    if: github.ref_type == 'tag'
    needs: [test, windows]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Build the archives
        run: make release DOWNLOAD_BASE="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - name: Install from them, and check that the tag names this version
        run: |
          MAGUS_DOWNLOAD_BASE="file://$PWD/dist/release" MAGUS_PREFIX="$RUNNER_TEMP/magus" \
            MAGUS_NO_MODIFY_PATH=1 sh dist/release/install.sh
          "$RUNNER_TEMP/magus/bin/magus" version | grep -F "magus ${GITHUB_REF_NAME#v} (standard build"
      - name: Publish, with the version's section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { within = $2 == version; next } within' \
            CHANGELOG.md >dist/notes.md
          test -s dist/notes.md
          gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag \
            --title "magus ${GITHUB_REF_NAME#v}" --notes-file dist/notes.md
