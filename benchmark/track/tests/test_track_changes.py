"""benchmark_track changes. The rates of finding steps are in test_steps.c."""
import unittest

from track_support import HistoryTest, checked, device, figure, outcome


class Changes(HistoryTest):
    def test_a_slowdown_is_recent_until_it_ages_or_is_undone(self):
        self.record_series([figure("a", seconds) for seconds in [1] * 6 + [1.25] * 6])
        self.assertRegex(self.changes(), r"a +slower +\+25\.0% +c5 +c6 +0\.100 GB/s +0\.0800 GB/s")
        self.assertRegex(self.changes("--format", "markdown"), r"\| a \| \*\*slower\*\* \|")
        self.assertRegex(self.track("history", "--db", "h.db"), r"█{6}▇{6} +slower \+25.0% at c6")
        self.changes("--fail-within", 6, status=1)
        self.changes("--fail-within", 5)
        self.assertIn("0 changes", self.changes("--threshold", 30, "--fail-within", 6))
        self.record_series([figure("a", 1)] * 6, first=12)
        text = self.changes("--fail-within", 99)
        self.assertRegex(text, r"faster +-20\.0% +c11 +c12 .*\na +slower .*undone")

    def test_one_outlier_is_not_a_step(self):
        self.record_series([figure("a", seconds) for seconds in [1, 1, 1, 1, 3, 1, 1, 1, 1, 3]])
        self.assertIn("0 changes in 1 series", self.changes("--fail-within", 10))

    def test_a_change_of_work_is_not_a_step(self):
        self.record_series([figure("a", 1, work="x")] * 5 + [figure("a", 2, work="y")] * 5)
        text = self.changes("--fail-within", 10)
        self.assertRegex(text, r"a +case changed +c4 +c5")
        self.assertNotIn("slower", text)

    def test_two_releases_with_several_runs_each(self):
        for version, seconds in [("3.1", 1), ("5.0", 2)]:
            for repeat in range(4):
                self.record(f"v{version}", [figure("a", seconds * (1 + repeat / 100))],
                            devices=[device(driver_version=version)])
        self.assertRegex(self.changes(), r"slower +\+100.0% +v3.1 +v5.0 .*driver 3.1 to 5.0")

    def test_failures(self):
        statuses = ["pass", "skip", "fail", "crash", "skip", "expected_fail", "unexpected_pass"]
        self.record_series([outcome("a", status, message="why") for status in statuses])
        text = self.changes("--fail-within", 10)
        self.assertRegex(text, r"ceased to fail +c5 +c6\na +began to fail +c0 +c2 .*fail: why")
        self.record("c7", [outcome("a", "timeout")])
        self.record("c7", [outcome("a", "pass")])
        self.assertRegex(self.changes("--fail-within", 1, status=1), r"began to fail +c6 +c7")
        self.record("c8", [outcome("a", "expected_fail")])
        self.assertRegex(self.changes("--fail-within", 10), r"began to fail +c6 +c7")

    def test_a_known_fault_does_not_hide_a_later_crash(self):
        self.record_series([outcome("a", status) for status in ["expected_fail"] * 2 + ["crash"]])
        self.assertRegex(self.changes("--fail-within", 1, status=1), r"began to fail +c1 +c2")

    def test_a_pass_that_becomes_a_skip(self):
        self.record_series([outcome("a", "skip"), outcome("a", "pass"),
                            outcome("a", "skip", host_skip=True)])
        self.assertIn("0 changes", self.changes("--fail-within", 9))
        self.record_series([outcome("a", "skip", message="no images")] * 2, first=3)
        self.assertRegex(self.changes("--fail-within", 9, status=1),
                         r"began to skip +c1 +c3 +skip: no images")
        self.record("c5", [outcome("a", "pass")])
        self.assertRegex(self.changes("--fail-within", 9), r"ceased to skip +c4 +c5")

    def test_a_check_that_is_no_longer_made(self):
        whole = checked("a", "expected_fail", nan="expected_fail", r="pass")
        for after in (checked("a", "expected_fail", nan="expected_fail", r="skip"),
                      checked("a", "expected_fail", nan="expected_fail"), outcome("a", "skip")):
            with self.subTest(after):
                (self.folder / "h.db").unlink(missing_ok=True)
                self.record_series([whole, after, outcome("a", "expected_fail"), after])
                self.assertRegex(self.changes("--fail-within", 9, status=1),
                                 r"(?s)began to skip +c0 +c1 .*1 change in")
                self.record("c4", [whole])
                self.assertRegex(self.changes("--fail-within", 9), r"ceased to skip +c3 +c4")

    def test_fewer_checks_that_are_not_the_drivers_doing(self):
        cut_short = checked("a", "crash", r="pass", **{"": "crash"})
        too_large = checked("a", "pass", r="pass", rgba="skip")
        too_large["checks"][1]["host_skip"] = True
        self.record_series([checked("a", "pass", r="pass", rgba="pass"), cut_short, too_large])
        self.record("c3", [checked("a", "pass", r="pass")], version="next")
        self.assertNotIn("to skip", self.changes("--fail-within", 9))

    def record_comparisons(self, *results):
        """Each with the one before it."""
        self.record("c0", results[:1])
        for index in range(1, len(results)):
            self.track("compare", self.write_run("old.json", [results[index - 1]]),
                       self.write_run("new.json", [results[index]]), "--json", "c.json",
                       status=int(results[index - 1] != results[index]))
            self.track("record", "--db", "h.db", "--commit", f"c{index}", "c.json")

    def test_a_failure_that_a_comparison_tolerates_is_no_known_fault(self):
        self.record_comparisons(*[outcome("a", status) for status in ("pass", "fail", "fail")])
        self.changes("--fail-within", 9, status=1)

    def test_a_new_known_fault_in_a_comparison_is_no_skip(self):
        self.record_comparisons(outcome("a", "pass"), outcome("a", "expected_fail"))
        self.assertNotIn("to skip", self.changes("--fail-within", 9))

    def test_a_gross_step_in_few_runs(self):
        for seconds in 1, 1.3, 0.9:
            self.record("c1", [figure("a", seconds)])
        self.record("c2", [figure("a", 12)])
        self.assertIn("too few runs", self.changes())
        for seconds in 9, 10:
            self.record("c2", [figure("a", seconds)])
        text = self.changes("--fail-within", 1, status=1)
        self.assertRegex(text, r"slower +\+900.0% +c1 +c2")
        self.assertNotIn("too few", text)

    def test_a_step_in_doubt_gives_the_whole_range(self):
        self.record_series([figure("a", seconds) for seconds in [1] * 8 + [1.2] + [1.5] * 8])
        self.assertRegex(self.changes(), r"slower +\+50.0% +c7 +c9 .*most likely at c[89]")

    def record_verdict(self, commit, verdict, change, baseline):
        result = figure("a", 1 + change, verdict=verdict, change=change, baseline_value=0.1,
                        change_low=change - 0.01, change_high=change + 0.01)
        self.record(commit, [result], baseline={"driver": {"build": baseline}})

    def test_verdicts_against_the_commit_before(self):
        self.record_verdict("c1", "slower", 0.25, "c0")
        self.record_verdict("c2", "same", 0, "c1")
        self.record_verdict("c3", "faster", -0.05, "c2")
        self.assertRegex(self.changes("--fail-within", 9, status=1),
                         r"slower +\+25.0% +\(baseline\) +c1 +0.100 GB/s +0.0800 GB/s")
        self.assertRegex(self.track("history", "--db", "h.db", "-c", "a"), r"c2 .*same \+0.0%")
        self.record_verdict("c4", "faster", -0.2, "c3")
        self.assertIn("undone", self.changes("--fail-within", 9))

    def test_verdicts_against_a_pinned_baseline(self):
        for commit, change in ("c1", 0.1), ("c2", 0.11), ("c3", 0.5):
            self.record_verdict(commit, "slower", change, "pinned")
        self.assertRegex(self.changes("--fail-within", 9, status=1), r"(?s) c3 .* c1 .*2 changes")
        self.record_verdict("c4", "same", 0, "pinned")
        self.changes("--fail-within", 9)

    def test_a_later_commit_undoes_a_verdict_that_one_run_of_two_gave(self):
        for commit, verdict in ("c1", "slower"), ("c1", "same"), ("c2", "same"):
            self.record_verdict(commit, verdict, 0.1 * (verdict == "slower"), "pinned")
        self.assertIn("undone", self.changes("--fail-within", 9))

    def record_runs(self, commit, results, *options):
        for index in range(6):
            self.record(commit, results, *options, id=str(index))

    def test_commits_of_one_date_undo_nothing(self):
        good = [figure("a", 1), outcome("b", "pass")]
        self.record_runs("old", good, "--date", 100)
        self.record_runs("later", [figure("a", 1.5), outcome("b", "fail")], "--date", 200)
        self.record_runs("earlier", good, "--date", 200)
        text = self.changes("--fail-within", 9, status=1)
        self.assertIn("2 for the worse", text)
        self.assertIn("share a date", text)
        self.record_runs("mended", good, "--date", 300)
        self.changes("--fail-within", 9)

    def test_a_case_that_left_the_suite_fails_no_more(self):
        self.record("c0", [outcome("left", "fail"), outcome("nightly", "fail")])
        for index in range(1, 14):
            self.record(f"c{index}", [outcome("nightly", "fail") if index == 6 else figure("a", 1)])
        self.assertIn("no longer run", self.changes("-c", "left", "--fail-within", 99))
        self.changes("-c", "nightly", "--fail-within", 99, status=1)

    def test_markdown_fits_a_pull_request(self):
        self.record("c1", [outcome(f"a/{i}", "fail", message="x" * 99) for i in range(1000)])
        text = self.changes("--format", "markdown")
        self.assertLess(len(text), 65536)
        self.assertRegex(text, r"left out.*\s+1000 changes")

    def test_selection(self):
        names = ["add/4", "add/4.build", "add/40", "adder", "copy"]
        self.record("c1", [outcome(name, "pass") for name in names])
        for pattern, chosen in [("add", names[:3]), ("benchmark_add/4", names[:2]),
                                ("ADD*", names[:4])]:
            text = self.track("history", "--db", "h.db", "-c", pattern)
            self.assertEqual([line for line in text.splitlines() if line in names], chosen)
        self.assertIn("'ad'", self.changes("-c", "copy", "-c", "ad", status=2))
        self.assertIn("branch", self.changes("--branch", "nope", status=2))


if __name__ == "__main__":
    unittest.main()
