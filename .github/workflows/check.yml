name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    # Debian, because Ubuntu's chromium is a snap.
    container: python:${{ matrix.python }}-bookworm
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # These jobs have not yet been run. They follow the README as a student would.
  desktop:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel]
    env:
      UV_PYTHON: "3.13"
    steps:
      - uses: actions/checkout@v4
      - run: pipx install uv
      - run: uv run --locked course lab --copy-only
      - run: uv run pytest
