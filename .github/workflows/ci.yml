name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  checks:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      # A job for each build. Without ../shared, the steps corpus, resize and tf_shapes say that they are skipped.
      matrix:
        include:
          - { name: style, steps: format python tidy }
          - { name: tests, steps: tests completions gate browser corpus resize tf_shapes differential }
          - { name: release, steps: c install frameworks }
          - { name: gcc, steps: gcc }
          - { name: sanitizers, steps: sanitizers fuzz }
          - { name: threads, steps: threads }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/bazel-disk
          key: ${{ matrix.name }}-${{ github.sha }}
          restore-keys: ${{ matrix.name }}-
      # Programs are large, and quick to link again.
      - name: Have Bazel use the cache
        run: echo 'build --disk_cache=~/.cache/bazel-disk --modify_execution_info=CppLink=+no-cache' >~/.bazelrc
      # It uses the runner's own conda.
      - run: .ci/run ${{ matrix.steps }}
      - name: Install from a git URL, which the cache makes quick
        if: matrix.name == 'release'
        run: release/check_install git
      - name: Drop from the cache what no run has used for a week
        run: find ~/.cache/bazel-disk -type f -mtime +7 -delete
