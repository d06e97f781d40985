name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make check wheels

  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs only where the C library is as new as the builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: .ci/constraints.txt
      - run: python -m pip install -c .ci/constraints.txt -e ".[dev,build]"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          python -m gui.startup | xargs sudo apt-get install -y -qq
      - name: Test
        run: |
          python -c "import tests.conftest as c; c.engine.compiled()"
          python -m pytest -q -n auto
      - name: Build the folder, and try it
        run: |
          python -m PyInstaller --noconfirm --log-level WARN resources/leafwise.spec
          python -m tests.frozen dist/leafwise
      - name: Build the installer, and try it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $ErrorActionPreference = "Stop"
          choco install nsis --yes --no-progress
          python -m resources.packaging.installer
          $folder = "$env:LOCALAPPDATA\Programs\Leafwise"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          python -m tests.frozen $folder
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left files behind." }
      # An artifact would lose the links and the permissions.
      - name: Pack the bundle
        if: runner.os == 'macOS'
        run: |
          python -m tests.frozen dist/Leafwise.app/Contents/MacOS
          ditto -c -k --keepParent dist/Leafwise.app "dist/Leafwise-macos-$(uname -m).zip"
      - name: Pack the folder
        if: runner.os == 'Linux'
        run: tar -C dist -czf dist/Leafwise-linux.tar.gz leafwise
      - uses: actions/upload-artifact@v4
        with:
          name: leafwise-${{ matrix.os }}
          path: dist/Leafwise-*
          if-no-files-found: error
