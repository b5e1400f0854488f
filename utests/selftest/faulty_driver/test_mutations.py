"""The suite catches each fault that is planted in the faulty driver.

A line in mutations/ names a fault, and one case that passes without it and fails with it. Where the
system's PoCL lacks the feature, a third word names the driver of .ci/driver that runs the line.

A fault that changes a program's source costs most of a second, because PoCL reads its library of
built-ins again in each process that compiles. The lines whose third word is "together" therefore
share one process. Each of them must change something that none of the others' cases uses.
"""

import os
import unittest
from pathlib import Path

from support import BUILD, RunnerTest, main, needs_pocl, with_faults

ROWS = [line.split() for path in sorted(Path(__file__).with_name("mutations").iterdir())
        for line in path.read_text().splitlines() if line and not line.startswith("#")]
DRIVER = os.environ.get("MUTATIONS_DRIVER", "").split()
APART = {fault: case for fault, case, *rest in ROWS if rest == DRIVER}
TOGETHER = {fault: case for fault, case, *rest in ROWS if rest == ["together"] and not DRIVER}
# For any other fault, a failed build means that the fault itself was planted wrongly.
CAUGHT_BY_BUILD_STATUS = {"long_options_cut", "source_lengths_ignored", "werror_dropped"}


@needs_pocl
class Mutations(RunnerTest):
    runner = [BUILD / "utest_run"]

    def test_every_case_passes_without_its_fault(self):
        cases = {case for case in (*APART.values(), *TOGETHER.values())
                 if not case.startswith("semaphore_")}
        run = self.run_cases(*with_faults("none"), "--expect", "none", *cases)
        self.assertEqual(run.statuses, dict.fromkeys(cases, "pass"))

    def test_the_semaphore_cases_pass_on_the_layer_that_adds_semaphores(self):
        run = self.run_cases(*with_faults("semaphores"), "--expect", "none", "semaphore_*",
                             "-x", "semaphore_query/device_list")
        self.assertEqual(set(run.statuses.values()), {"pass"})

    def assert_caught(self, case_for_fault, *options):
        cases = case_for_fault.values()
        # An expected failure is not run a second time, and a crash does not count as one.
        expected = self.write("expected.txt",
                              "".join(f"{case},Fail\n{case}:*,Skip\n" for case in cases))
        run = self.run_cases(*with_faults(",".join(case_for_fault)), "--expect", expected,
                             *options, *cases)
        self.assertEqual(run.statuses, dict.fromkeys(cases, "expected_fail"))
        for fault in case_for_fault.keys() - CAUGHT_BY_BUILD_STATUS:
            self.assertNotIn("CL_BUILD_PROGRAM_FAILURE", run[case_for_fault[fault]]["message"])

    def test_every_fault_is_caught(self):
        for fault, case in APART.items():
            with self.subTest(fault=fault, case=case):
                self.assert_caught({fault: case})

    @unittest.skipUnless(TOGETHER, "they run on the system's PoCL")
    def test_the_faults_that_go_together_are_caught(self):
        self.assertEqual(len(set(TOGETHER.values())), len(TOGETHER), "two have the same case")
        # A worker would be replaced after each failure.
        self.assert_caught(TOGETHER, "--in-process")

    @unittest.skipIf(DRIVER, "it runs on the system's PoCL")
    def test_a_release_that_hangs_does_not_cost_the_time_out(self):
        name = "runtime_release/sampler"
        expected = self.write("expected.txt", f"{name}:destroyed,Timeout\n")
        run = self.run_cases(*with_faults("hang_once_on_release"), "--expect", expected, name)
        self.assertEqual(run.statuses, {name: "expected_fail"})
        self.assertRegex(run[name]["message"], "the case saw the driver hang.* clReleaseContext")
        self.assertNotIn("--timeout", run[name]["message"])


if __name__ == "__main__":
    main()
