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
