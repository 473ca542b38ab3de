name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      # It uses the runner's own conda.
      - run: .ci/run
      - name: Keep the fuzzers' findings
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-regressions
          path: fuzz/regressions
