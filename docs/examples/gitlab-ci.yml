# For a driver's repository. Its runners have Clafoutis installed, and `ci/build.sh SOURCE OUT`
# builds OUT/libmy.so.
stages: [test, report]

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

test:
  stage: test
  parallel: 4
  script:
    - ci/build.sh . out
    - utest_run --driver out/libmy.so -j "$(nproc)" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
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

# Fails only for a benchmark that is slower, or wrong.
speed:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - git fetch origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - mkdir base && git archive FETCH_HEAD | tar -x -C base
    - ci/build.sh . out && ci/build.sh base out-base
    - benchmark_run --driver out/libmy.so --baseline-driver out-base/libmy.so
      -c vector_add -c read_image_float -c 'overhead_*' --max-time 600 --junit junit.xml
  artifacts:
    when: always
    reports:
      junit: junit.xml
