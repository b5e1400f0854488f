# For a driver's repository. Its runners have Clafoutis installed, and `ci/build.sh SOURCE OUT`
# builds OUT/libmy.so. One machine has a single runner, tagged `benchmark`, and does nothing else.
stages: [build, test, report, speed]

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

# Every shard must test one build, and builds made in different folders are not the same.
build:
  stage: build
  script:
    - ci/build.sh . out
  artifacts:
    paths: [out/]

test:
  stage: test
  parallel: 4
  script:
    - utest_run --driver out/libmy.so -j 8 --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --expect ci/my-fails.txt --json "shard-$CI_NODE_INDEX.json" --junit junit.xml
  artifacts:
    when: always
    paths: [shard-*.json]
    reports:
      junit: junit.xml

report:
  stage: report
  when: always
  script:
    - benchmark_track merge -o all.json shard-*.json
    - benchmark_track report all.json -o report.html
  artifacts:
    paths: [all.json, report.html]

# Fails only for a benchmark that is slower, or wrong. Its stage follows the shards, in case they
# share its hardware, and the resource group keeps it from overlapping with itself.
speed:
  stage: speed
  tags: [benchmark]
  resource_group: benchmark
  dependencies: [build]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - git fetch origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - mkdir base && git archive FETCH_HEAD | tar -x -C base
    - ci/build.sh base out-base
    - benchmark_run --driver out/libmy.so --baseline-driver out-base/libmy.so
      -c vector_add -c read_image_float -c 'overhead_*' --max-time 600 --junit junit.xml
  artifacts:
    when: always
    reports:
      junit: junit.xml

# Pairs each commit of the default branch with one reference build, which stays on the machine, as
# the history does. After status 1, for a slower or failing case, `changes` decides whether that is
# news.
history:
  stage: speed
  tags: [benchmark]
  resource_group: benchmark
  dependencies: [build]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    STORE: /var/lib/clafoutis
    GIT_DEPTH: "0"
  script:
    - benchmark_run --driver out/libmy.so --baseline-driver "$STORE/reference/libmy.so"
      -c vector_add/15000576 -c read_image_float/128x128 --max-time 1800
      --json run.json || [ $? = 1 ]
    - benchmark_track record --db "$STORE/history.db" --commit "$CI_COMMIT_SHA"
      --branch "$CI_COMMIT_BRANCH" --machine benchmark --date "$(git show -s --format=%ct)"
      --position "$(git rev-list --count HEAD)" run.json
    - benchmark_track report --db "$STORE/history.db" -o history.html
    - benchmark_track changes --db "$STORE/history.db" --fail-within 10
  artifacts:
    when: always
    paths: [history.html]
