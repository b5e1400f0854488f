"""The suite catches each fault that is planted in the faulty driver.

A line in mutations/ names a fault, and one case that passes without it and fails with it. Where the
system's PoCL lacks the feature, a third word names the driver of .ci/driver that runs the line.
"""

import os
from pathlib import Path

from support import BUILD, RunnerTest, main, needs_pocl, with_faults

ROWS = [line.split() for path in sorted(Path(__file__).with_name("mutations").iterdir())
        for line in path.read_text().splitlines() if line and not line.startswith("#")]
CASE_FOR_FAULT = {fault: case for fault, case, *driver in ROWS
                  if driver == os.environ.get("MUTATIONS_DRIVER", "").split()}
# For any other fault, a failed build means that the fault itself was planted wrongly.
CAUGHT_BY_BUILD_STATUS = {"long_options_cut", "source_lengths_ignored", "werror_dropped"}


@needs_pocl
class Mutations(RunnerTest):
    runner = [BUILD / "utest_run"]

    def test_every_case_passes_without_its_fault(self):
        cases = {case for case in CASE_FOR_FAULT.values() if not case.startswith("semaphore_")}
        run = self.run_cases(*with_faults("none"), "--expect", "none", *cases)
        self.assertEqual(run.statuses, dict.fromkeys(cases, "pass"))

    def test_the_semaphore_cases_pass_on_the_layer_that_adds_semaphores(self):
        run = self.run_cases(*with_faults("semaphores"), "--expect", "none", "semaphore_*",
                             "-x", "semaphore_query/device_list")
        self.assertEqual(set(run.statuses.values()), {"pass"})

    def test_every_fault_is_caught(self):
        for fault, case in CASE_FOR_FAULT.items():
            with self.subTest(fault=fault, case=case):
                # An expected failure is not run a second time, and a crash does not count as one.
                expected = self.write("expected.txt", f"{case},Fail\n{case}:*,Skip\n")
                run = self.run_cases(*with_faults(fault), "--expect", expected, case)
                self.assertEqual(run.statuses, {case: "expected_fail"})
                if fault not in CAUGHT_BY_BUILD_STATUS:
                    self.assertNotIn("CL_BUILD_PROGRAM_FAILURE", run[case]["message"])


if __name__ == "__main__":
    main()
