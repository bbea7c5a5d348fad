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

jobs:
  tests:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: pyproject.toml
      - name: Allow the tests a network namespace of their own
        if: runner.os == 'Linux'
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - name: Run every check, with a real sound server and screen
        if: runner.os == 'Linux'
        # The installer has a workflow of its own, on Debian.
        run: .ci/run --no-installer
      - name: Run the tests that can share the cores
        if: runner.os != 'Linux'
        run: python start.py test --all -m "not real_time"
      - name: Run the real-time tests alone
        if: ${{ !cancelled() && runner.os != 'Linux' }}
        run: python start.py test --all -m real_time -n 0

  minimal-debian:
    name: The README's commands, in a Debian with only Python
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update -qq && sudo apt-get install -qq --yes debootstrap debian-archive-keyring
      - run: sudo .ci/minimal-debian
