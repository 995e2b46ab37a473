# A file of its own: GitHub disables a whole workflow whose schedule finds the repository idle.
name: Newest libraries

on:
  schedule:
    - cron: "17 4 1 * *" # monthly, to learn early when a library breaks a lesson
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        env:
          NEWEST: "1"
