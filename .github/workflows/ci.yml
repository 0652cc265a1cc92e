name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Debian 12 is the tested platform, and Ubuntu's chromium package only installs a snap.
    container:
      image: python:3.11-bookworm
      # An init reaps the processes that tests kill. DDS and Chromium need more than 64 MB of shared memory.
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: .ci/run
