name: Tests

on:
  push:
    branches: [main]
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
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      BIN: ${{ startsWith(matrix.os, 'windows') && '.venv/Scripts' || '.venv/bin' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m tools.environment --dev
      - if: runner.os == 'Linux'
        run: make check PYTHON=python
      - run: '"$BIN/python" -m pytest -q -n 4 --dist loadgroup'

  kit:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: make kit
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist/kit/p2pcards-*
          retention-days: 7

  archives:
    needs: kit
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      BIN: ${{ startsWith(matrix.os, 'windows') && '.venv/Scripts' || '.venv/bin' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: archives
          path: dist/kit
      - run: python -m tools.environment --dev
      - run: '"$BIN/python" -m pytest -q tests/packaging/check_kit.py'
