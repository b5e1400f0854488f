"""The supervisor's side of named checks."""

import os
import signal

import support
from supervised_support import SupervisedTest, checks_of


class Checks(SupervisedTest):
    def result_of(self, variant, *arguments, status=1, **options):
        run = self.run_cases(f"checks/{variant}", *arguments, status=status, **options)
        self.text = run.text
        return run.results[0]

    def test_a_fresh_worker_goes_on_after_a_crash(self):
        result = self.result_of("crashes")
        self.assertEqual(checks_of(result), {
            "before": "pass", "wrong": "fail", "outer.crash": "crash", "outer": "pass",
            "exit": "crash", "absent": "skip", "after": "pass"})
        self.assertEqual((result["status"], result["area"]), ("crash", "checks"))
        self.assertIn("before", result["checks"])
        self.assert_holds(self.text, "check outer.crash: killed by signal 6", "check wrong:",
                          "check exit: called exit(0)", "last words")
        self.assertEqual(self.traced_words(), ["before", "after"] * 2)

    def test_only_a_few_hangs_are_waited_for(self):
        result = self.result_of("hangs", "--timeout", "1.5")
        if "before" not in checks_of(result):
            self.skipTest("the machine is too busy to start a worker in time")
        self.assertLessEqual(len(checks_of(result)), 5)
        self.assertEqual([checks_of(result)[name] for name in ("before", "hang0", "")],
                         ["pass", "timeout", "timeout"])

    def test_failure_on_another_thread_ends_only_its_check(self):
        self.assertEqual(checks_of(self.result_of("thread")), {"thread": "fail", "after": "pass"})

    def test_flake_is_of_one_check(self):
        result = self.result_of("flaky")
        self.assertEqual(checks_of(result), {"steady": "pass", "once": "flake"})
        self.assertEqual((result["status"], result["observed"]), ("flake", "fail"))

    def test_flake_beside_a_failure(self):
        result = self.result_of("flaky", "--env", "SELFTEST_STEADY=no")
        self.assertEqual(checks_of(result), {"steady": "fail", "once": "flake"})
        self.assertEqual(result["status"], "fail")

    def test_failure_outside_has_the_empty_name(self):
        for arguments in [], ["--in-process"]:
            self.assertEqual(checks_of(self.result_of("outside", *arguments)),
                             {"inside": "pass", "": "fail"})

    def test_console_is_brief_and_the_file_is_whole(self):
        for arguments in [], ["--in-process"]:
            result = self.result_of("many_failures", *arguments)
            self.assertEqual(list(checks_of(result).values()), ["fail"] * 30)
            self.assertIn("and 24 more checks", self.text)

    def test_skip_for_the_host_is_marked(self):
        result = self.result_of("all_skipped", status=0)
        self.assertEqual((result["status"], result["host_skip"]), ("skip", True))
        self.assertTrue(result["checks"][0]["host_skip"])

    def test_blame_sees_past_a_check_that_always_fails(self):
        run = self.run_cases("checks/culprit", "checks/victim", status=1)
        self.assertEqual(checks_of(run["checks/culprit"]), {"own": "pass", "": "fail"})
        self.assertEqual(checks_of(run["checks/victim"]),
                         {"always": "fail", "after_damage": "pass"})

    def test_resume_keeps_the_checks(self):
        cases = ["checks/outside", "stall"]
        process = self.start([*self.runner, *cases, "--json", "results.json"])
        support.wait_until(lambda: "hanging" in self.traced_words())
        os.kill(process.pid, signal.SIGKILL)
        process.communicate()
        run = self.run_cases(*cases, "--resume", status=1)
        self.assertEqual(checks_of(run["checks/outside"]), {"inside": "pass", "": "fail"})
        self.assertEqual(self.traced_words().count("inside"), 2)


if __name__ == "__main__":
    support.main()
