"""--fuzz goes on after failures, shrinks and merges them, and each can be run again by name."""

import re
import signal

from support import BUILD, Run, RunnerTest, main, wait_until

# The time is never up: these runs end at their first finding.
UNTIL_FOUND = ["--fuzz", "600", "--fail-fast", "--seed", "7"]


def findings(run):
    return [result for result in run.results if not result["name"].endswith("-onward")]


def traits(result):
    return re.search(r"it has: ([^;\n]*)", result["message"]).group(1)


class Fuzz(RunnerTest):
    runner = [BUILD / "selftest_fuzz_run", "--expect", "none"]

    def plant(self, faults):
        self.environment["SELFTEST_FAULTS"] = faults

    def test_a_right_driver_passes_and_leaves_nothing(self):
        run = self.run_cases("--fuzz", "0.3", "--seed", "7", "--junit", "results.xml")
        self.assertEqual(run.statuses, {"letters/list_7000001-onward": "pass"})
        self.assertRegex(run.results[0]["message"], r"seeds: [1-9]\d* passed, 0 failed")
        self.assertIn("list_7000001-onward", (self.folder / "results.xml").read_text())
        self.assertFalse((self.folder / "clafoutis-findings").exists())

    def test_each_run_and_each_shard_has_seeds_of_its_own(self):
        fresh = {self.run_cases("--fuzz", "0.01").names[0] for _ in range(3)}
        self.assertGreater(len(fresh), 1)
        shard = self.run_cases("--fuzz", "0.01", "--seed", "7", "--shard", "2/3")
        self.assertEqual(shard.names, ["letters/list_7000002-onward"])

    def test_a_finding_is_shrunk_and_runs_again_by_name(self):
        for fault, status, smallest in [("wrong", "fail", "a b|c d"), ("crash", "crash", "e f")]:
            with self.subTest(fault):
                self.plant(fault)
                [found] = findings(self.run_cases(*UNTIL_FOUND, status=1))
                self.assertEqual(found["status"], status)
                self.assertRegex(traits(found), f"^({smallest})$")
                self.assertIn(f"-c {found['name']}", found["command"])
                self.assertTrue(list(self.folder.glob("clafoutis-findings/*/report.md")))
                again = self.run_cases("-c", found["name"], "--seed", "3", status=1)
                self.assertEqual(again.statuses, {found["name"]: status})
                self.plant("")
                self.printed("-c", found["name"])

    def test_a_hang_is_a_finding_and_is_shrunk(self):
        self.plant("hang")
        [found] = findings(self.run_cases(*UNTIL_FOUND, "--timeout", "1", status=1))
        self.assertEqual((found["status"], traits(found)), ("timeout", "g"))
        self.assertTrue(list(self.folder.glob("clafoutis-findings/*/repro.c")))

    def test_it_goes_on_after_failures_and_merges_like_causes(self):
        self.plant("wrong crash")
        # However slow the machine, four seeds start: of these, two crash and one is wrong.
        run = self.run_cases("--fuzz", "0.5", "--seed", "2", "-j4", "--dump", "found", status=1)
        causes = [traits(result) for result in findings(run) if "it has" in result["message"]]
        self.assertEqual(len(causes), len(set(causes)))
        self.assertEqual({result["status"] for result in findings(run)}, {"fail", "crash"})
        self.assertEqual(len(list((self.folder / "found").iterdir())), len(findings(run)))
        self.assertRegex(run.text, r"\d+ more (of like cause|failed in the same way)")

    def test_a_failure_with_fewer_traits_or_many_more_is_a_finding_of_its_own(self):
        self.plant("sets")
        process = self.start([*self.runner, "--fuzz", "600", "--seed", "7", "-j1",
                              "--json", "cut.json"])
        wait_until(lambda: len(list(self.folder.glob("clafoutis-findings/*/report.md"))) == 3)
        process.send_signal(signal.SIGINT)
        process.communicate()
        found = findings(Run(self.folder / "cut.json"))
        self.assertCountEqual([set(traits(result).split()) for result in found],
                              [set("ab"), set("a"), set("abcde")])

    def test_a_failure_that_does_not_come_again_is_a_flake(self):
        self.plant("flake")
        [found] = findings(self.run_cases(*UNTIL_FOUND, status=1))
        self.assertEqual(found["status"], "flake")

    def test_one_race_is_one_finding_whatever_its_details(self):
        self.plant("race")
        [found] = findings(self.run_cases("--fuzz", "0.2", "--seed", "7", "-j4", status=1))
        self.assertRegex(found["message"], r"\d+ more (of like cause|failed in the same way)")

    def test_a_generator_that_cannot_run_is_a_skip(self):
        self.plant("skip")
        [result] = self.run_cases("--fuzz", "600").results
        self.assertEqual(result["status"], "skip")

    def test_a_skips_file_keeps_a_generator_from_running(self):
        self.plant("crash")
        self.write("skips.txt", "letters/.*\n")
        run = self.run_cases("--fuzz", "600", "--seed", "7", "--skips", "skips.txt")
        self.assertEqual(run.statuses, {"letters/list_7000001-onward": "skip"})

    def test_ctrl_c_keeps_the_findings_and_marks_the_run_as_cut_short(self):
        self.plant("wrong")
        process = self.start([*self.runner, "--fuzz", "600", "--json", "cut.json"])
        wait_until(lambda: list(self.folder.glob("clafoutis-findings/*/report.md")))
        process.send_signal(signal.SIGINT)
        self.assertIn("Interrupted", process.communicate()[0])
        run = Run(self.folder / "cut.json")
        self.assertTrue(findings(run))
        self.assertFalse(run.about["complete"])

    def test_a_build_is_slow_only_for_its_size_and_twice_over(self):
        run = self.run_cases("slow_compiler", status=1)
        failed = [name for name, status in run.statuses.items() if status != "pass"]
        self.assertEqual(failed, ["slow_compiler/slow_on_one_kernel"])
        self.assertIn("took 9.0 s", run[failed[0]]["message"])

    def test_mistakes_are_named(self):
        self.assert_refused(["--fuzz", "soon"], "--fuzz")
        self.assert_refused(["--fuzz", "1", "--in-process"], "--in-process")
        self.assert_refused(["--fuzz", "1", "letters/plain"], "has a generator")
        for name in ["0", "x", "1-only-", "1-only-5-3", "1-only-1_99999999999", "9" * 20]:
            self.assert_refused([f"letters/list_{name}"], "nothing matches")


if __name__ == "__main__":
    main()
