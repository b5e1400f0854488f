# For a driver's repository. Its runners have Clafoutis installed, and `ci/build.sh SOURCE OUT`
# builds OUT/libmy.so. One machine has a single runner, labelled `benchmark`, and does nothing else.
name: OpenCL
on: [push, pull_request]

jobs:
  # Every shard must test one build, and builds made in different folders are not the same.
  build:
    runs-on: [self-hosted, test]
    steps:
      - uses: actions/checkout@v4
      # An artifact keeps neither links nor permissions, but an archive inside it does.
      - run: ci/build.sh . out && tar -cf driver.tar out
      - uses: actions/upload-artifact@v4
        with:
          name: driver
          path: driver.tar

  test:
    needs: build
    runs-on: [self-hosted, test]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: driver
      - run: tar -xf driver.tar
      - run: >
          utest_run --driver out/libmy.so -j 8 --shard ${{ matrix.shard }}/4
          --expect ci/my-fails.txt --json shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  report:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: [self-hosted, test]
    steps:
      - run: rm -f shard-*.json
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: benchmark_track merge -o all.json shard-*.json
      - run: benchmark_track export --format markdown all.json >>"$GITHUB_STEP_SUMMARY"

  # Fails only for a benchmark that is slower, or wrong. It waits for the shards, in case they
  # share its hardware.
  speed:
    needs: test
    if: ${{ !cancelled() && github.event_name == 'pull_request' }}
    runs-on: [self-hosted, benchmark]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - run: ci/build.sh . out && ci/build.sh base out-base
      - run: >
          benchmark_run --driver out/libmy.so --baseline-driver out-base/libmy.so
          -c vector_add -c read_image_float -c 'overhead_*' --max-time 600 --json speed.json
      - run: benchmark_track export --format markdown speed.json >>"$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() }}

  # Pairs each commit of main with one reference build, which stays on the machine, as the history
  # does. After status 1, for a slower or failing case, `changes` decides whether that is news.
  history:
    needs: test
    if: ${{ !cancelled() && github.event_name == 'push' && github.ref == 'refs/heads/main' }}
    runs-on: [self-hosted, benchmark]
    env:
      STORE: /var/lib/clafoutis
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: ci/build.sh . out
      - run: >
          benchmark_run --driver out/libmy.so --baseline-driver "$STORE/reference/libmy.so"
          -c vector_add/15000576 -c read_image_float/128x128 --max-time 1800
          --json run.json || [ $? = 1 ]
      - run: >
          benchmark_track record --db "$STORE/history.db" --commit "$GITHUB_SHA" --branch main
          --date "$(git show -s --format=%ct)" --position "$(git rev-list --count HEAD)" run.json
      - run: benchmark_track report --db "$STORE/history.db" -o history.html
      - uses: actions/upload-artifact@v4
        with:
          name: history
          path: history.html
      - run: >
          benchmark_track changes --db "$STORE/history.db" --fail-within 10 --format markdown
          >>"$GITHUB_STEP_SUMMARY"
