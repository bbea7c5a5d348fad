name: Windows installer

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

jobs:
  build:
    name: Build it, and try it under Wine
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update -qq && apt-get install -qq --yes --no-install-recommends ca-certificates
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-version: 2.9.0-0
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/installer
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/accessible-cards-setup.exe
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots
          path: dist/screenshots

  windows:
    name: Install and run it on Windows
    needs: build
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - shell: pwsh
        run: |
          $setup = Start-Process .\accessible-cards-setup.exe /S -Wait -PassThru
          if ($setup.ExitCode -ne 0) { exit $setup.ExitCode }
          $folder = "$env:LOCALAPPDATA\Programs\Accessible Cards"
          $count = & "$folder\command\accessible-cards.cmd" count 5H 5D 5S JC 5C --json | ConvertFrom-Json
          if ($count.points -ne 29) { exit 1 }
          & "$folder\program\python.exe" -c "import pyttsx3; assert pyttsx3.init().getProperty('voices')"

  publish:
    name: Publish it with the release
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" accessible-cards-setup.exe --clobber
