name: ClusterFuzzLite
on:
  pull_request:
  schedule:
    - cron: "0 2 * * 1-6"
    - cron: "0 2 * * 0"
  workflow_dispatch:
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
          # That check refuses a program with both ASan and UBSan.
          bad-build-check: false
      # Fuzzes a pull request briefly and the main branch each night, and prunes the corpora on Sundays.
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: >-
            ${{ github.event_name == 'pull_request' && 'code-change'
            || github.event.schedule == '0 2 * * 0' && 'prune' || 'batch' }}
          fuzz-seconds: ${{ github.event_name == 'pull_request' && 600 || 5400 }}
          parallel-fuzzing: true
