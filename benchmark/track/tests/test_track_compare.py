"""benchmark_track compare. Its error rates are in test_drift.c."""
import unittest

from track_support import TrackTest, checked, device, figure, outcome, sampled


class CompareTest(TrackTest):
    def compare(self, old, new, *options, status=0, old_about=None, new_about=None):
        self.write_run("old.json", old, **(old_about or {}))
        self.write_run("new.json", new, **(new_about or old_about or {}))
        self.text = self.track("compare", "old.json", "new.json", "--json", "c.json", *options,
                               status=status)
        self.results = self.read_json("c.json")["results"]
        return {result["name"]: result.get("verdict") for result in self.results}


class Figures(CompareTest):
    def test_files_without_samples(self):
        old = [figure(name, 1) for name in "abc"]
        verdicts = self.compare(old, [figure("a", 2), figure("b", 1.2), figure("c", 0.5)], status=1)
        self.assertEqual(verdicts, {"a": "slower", "b": "unsure", "c": "faster"})
        self.assertAlmostEqual(self.results[0]["change"], 1)
        self.assertAlmostEqual(self.results[0]["baseline_value"], 0.1)
        self.assertRegex(self.text, r"\na .*\+100\.0%.*slower")

    def test_samples_decide_how_small_a_change_shows(self):
        old = [sampled("calm", 1), sampled("noisy", 1, spread=0.1), sampled("steady", 1)]
        new = [sampled("calm", 1.2), sampled("noisy", 1.2, spread=0.1), sampled("steady", 1)]
        about = {"devices": [device()]}
        self.assertEqual(self.compare(old, new, status=1, old_about=about),
                         {"calm": "slower", "noisy": "unsure", "steady": "same"})
        self.assertEqual(self.compare(old, new, "--threshold", 25, old_about=about)["calm"],
                         "same")

    def test_a_run_that_ended_early_does_not_pass(self):
        self.compare([figure("a", 1), figure("b", 1)], [figure("a", 1)], status=2,
                     new_about={"complete": False})
        self.assertIn("new.json: the run ended early", self.text)

    def test_a_device_that_vanished_keeps_its_results(self):
        self.compare([figure("a", 1), figure("a", 1, device=1)], [figure("a", 1)],
                     old_about={"devices": [device(), device("Lost")]},
                     new_about={"devices": [device()]})
        gone = self.results[1]
        self.assertIn("vanished", gone["message"])
        self.assertEqual(self.read_json("c.json")["devices"][gone["device"]]["name"], "Lost")

    def test_a_wake_up_can_double_a_short_iteration_on_a_cpu(self):
        old = [sampled("short", 22e-6), sampled("long", 150e-6)]
        new = [sampled("short", 47e-6), sampled("long", 300e-6)]
        verdicts = self.compare(old, new, status=1, old_about={"devices": [device(type="cpu")]})
        self.assertEqual(verdicts, {"short": "unsure", "long": "slower"})

    def test_a_cpu_is_allowed_more_drift(self):
        runs, cpu = ([sampled("a", 1)], [sampled("a", 1.5)]), {"devices": [device(type="cpu")]}
        self.assertEqual(self.compare(*runs, old_about=cpu), {"a": "unsure"})
        self.assertEqual(self.compare(*runs, "--drift", 20, old_about=cpu, status=1),
                         {"a": "slower"})

    def test_the_fastest_samples_must_agree(self):
        disturbed = figure("a", 3, samples=[[1, 3, 3]] * 5)
        self.assertEqual(self.compare([sampled("a", 1)], [disturbed]), {"a": "unsure"})

    def test_microseconds_come_and_go(self):
        old, new = ([sampled("a", 1e-6 * factor), sampled("b.p", 2e-5 * factor, phase="p"),
                     sampled("c", 2e-5 * factor)] for factor in (1, 2.5))
        self.assertEqual(self.compare(old, new, status=1),
                         {"a": "unsure", "b.p": "unsure", "c": "slower"})

    def test_a_slower_or_busier_machine_is_not_the_driver(self):
        calm = {"cores": 2, "load_before": 0.1, "reference": {"compute": 1, "memory": 1}}
        for key, value in [("reference", {"compute": 1.2}), ("reference", {"memory": 2.2}),
                           ("load_before", 9), ("cpu", "another")]:
            with self.subTest(value):
                changed = {**calm, key: value}
                verdicts = self.compare([sampled("a", 1)], [sampled("a", 1.2)],
                                        old_about={"devices": [device()], "host": calm},
                                        new_about={"devices": [device()], "host": changed})
                self.assertEqual(verdicts, {"a": "unsure"})

    def test_a_swamped_machine_that_moves_both_ways_gives_no_verdict(self):
        old, about = [figure("a", 1), figure("b", 1)], {"host": {"cores": 2, "load_after": 20}}
        self.assertEqual(self.compare(old, [figure("a", 2), figure("b", 0.1)], old_about=about),
                         {"a": "unsure", "b": "unsure"})
        self.assertEqual(self.compare(old, [figure("a", 2), old[1]], old_about=about, status=1),
                         {"a": "slower", "b": "unsure"})

    def test_a_time_is_better_when_lower(self):
        old, new = (outcome("a", "pass", value=v, unit=u) for v, u in [(900, "us"), (1.8, "ms")])
        self.assertEqual(self.compare([old], [new], status=1), {"a": "slower"})
        self.assertAlmostEqual(self.results[0]["baseline_value"], 0.9)

    def test_no_verdict_for_other_work(self):
        self.assertEqual(self.compare([figure("a", 1, work="1")], [figure("a", 3, work="2")]),
                         {"a": None})
        self.assertIn("work differs", self.text)

    def test_the_verdict_is_about_the_rate_where_the_work_follows_the_device(self):
        old = outcome("a", "pass", value=70, unit="GFLOP/s", seconds=1.0, work="2 units")
        new = outcome("a", "pass", value=35, unit="GFLOP/s", seconds=0.75, work="1 unit")
        verdicts = self.compare([old], [new], status=1,
                                old_about={"devices": [device(compute_units=2)]},
                                new_about={"devices": [device(compute_units=1)]})
        self.assertEqual(verdicts, {"a": "slower"})
        self.assertRegex(self.text, r"70\.0 GFLOP/s +35\.0 GFLOP/s +\+100\.0%")

    def test_a_gross_slowdown_is_never_unsure(self):
        stalled = figure("a", 2, samples=[[0.001, 2, 2]] * 5)
        self.assertEqual(self.compare([sampled("a", 0.001)], [stalled], status=1), {"a": "slower"})
        self.assertGreater(self.results[0]["change_low"], 0)

    def test_devices_are_matched_by_hardware(self):
        self.compare([figure("a", 1, device=0), figure("a", 9, device=1)],
                     [figure("a", 9, device=0), figure("a", 1, device=1)],
                     old_about={"devices": [device("One"), device("Two")]},
                     new_about={"devices": [device("Two", name="Two, renamed"), device("One")]})
        self.assertEqual([result["change"] for result in self.results], [0, 0])

    def test_lists_what_appeared_vanished_or_changed_status(self):
        old = [outcome(name, "pass") for name in ("steady", "gone", "broken", "dropped")]
        new = [outcome("steady", "pass"), outcome("fresh", "pass"), outcome("dropped", "skip"),
               outcome("broken", "crash", message="SIGSEGV"), outcome("mended", "pass")]
        self.compare(old + [outcome("mended", "fail")], new, status=1)
        for line in ["gone .*vanished", "fresh .*appeared",
                     r"New: 2\n.*was pass, now crash: SIGSEGV\s+broken\n.*now skip\s+dropped",
                     r"Fixed: 1\n.*was fail, now pass\s+mended", "2 newly broken, 1 fixed"]:
            self.assertRegex(self.text, line)
        self.assertNotIn("steady", self.text)

    def test_repeats_are_one_result(self):
        new = [figure("a", seconds) for seconds in (9, 1, 1)]
        new += [outcome("b", "pass"), outcome("b", "fail")]
        self.compare([figure("a", 1), outcome("b", "pass")], new, status=1)
        self.assertEqual([(r["status"], r.get("change")) for r in self.results],
                         [("pass", 0), ("fail", None)])

    def test_markdown_is_what_export_gives(self):
        self.compare([figure("a", 1)], [figure("a", 2)], "--format", "markdown", status=1)
        self.assertRegex(self.text, r"\n\| a \|.*\*\*slower\*\*")
        self.assertEqual(self.track("export", "--format", "markdown", "c.json"), self.text)


class NewlyBroken(CompareTest):
    def test_statuses(self):
        for was, now, status in [
            ("pass", "expected_fail", 1), ("pass", "skip", 1), ("pass", "flake", 1),
            ("unexpected_pass", "expected_fail", 1), ("skip", "fail", 1), ("fail", "crash", 1),
            ("flake", "fail", 1), ("crash", "fail", 0), ("expected_fail", "fail", 0),
            ("skip", "expected_fail", 0), ("fail", "skip", 0), ("fail", "unexpected_pass", 0),
        ]:
            with self.subTest(was=was, now=now):
                self.compare([outcome("a", was)], [outcome("a", now)], status=status)

    def test_a_run_against_itself(self):
        statuses = "pass fail crash timeout skip expected_fail unexpected_pass flake".split()
        run = [outcome(status, status) for status in statuses]
        run += [checked("checks", "fail", a="pass", b="fail", c="crash", d="skip"),
                outcome("lost", "skip", regressed=True), figure("paired", 1, verdict="slower")]
        self.compare(run, run, old_about={"expectations": ["x-fails.txt"]})
        self.assertIn("0 newly broken", self.text)

    def test_what_is_not_the_drivers_doing(self):
        self.compare([outcome(name, "pass") for name in "ab"],
                     [outcome("a", "skip", host_skip=True), outcome("b", "flake", tolerated=True)])

    def test_a_check_beside_a_known_fault(self):
        old = [checked("a", "expected_fail", nan="expected_fail", plain="pass")]
        for status in "fail", "expected_fail", "skip":
            with self.subTest(status):
                new = [checked("a", "expected_fail", nan="expected_fail", plain=status)]
                self.compare(old, new, status=1)
                self.assertIn(f"check plain: was pass, now {status}", self.text)
        self.compare(old, [checked("a", "fail", nan="fail", plain="pass")],
                     new_about={"expectations": ["x-fails.txt"]})

    def test_the_same_faults_under_other_expectations(self):
        known = [{"name": name, "status": "expected_fail", "observed": name}
                 for name in ("fail", "crash")]
        self.compare([outcome("a", "expected_fail", observed="fail", checks=known)],
                     [checked("a", "crash", fail="fail", crash="crash")])

    def test_a_check_that_is_no_longer_made(self):
        runs = [checked("a", "pass", r="pass", rgba="pass")], [checked("a", "pass", rgba="pass")]
        self.compare(*runs, status=1)
        self.assertIn("check r: was pass, now not made", self.text)
        self.compare(*runs, old_about={"version": "1"}, new_about={"version": "2"})

    def test_without_checks_the_expectations_tell_a_new_fault(self):
        self.compare([outcome("a", "expected_fail")], [checked("a", "fail", b="fail")], status=1,
                     new_about={"expectations": ["x-fails.txt"]})

    def test_runs_that_cannot_be_compared(self):
        run = [outcome("a", "pass")]
        self.write_run("old.json", run, runner="utest_run", devices=[device("One")])
        for results, about, cause in [
            ([], {}, "new.json: it holds no results"),
            ([outcome("b", "pass")], {}, "no result in common"),
            (run, {"runner": "benchmark_run"}, "utest_run with a run of benchmark_run"),
            (run, {"devices": [device("Two")]}, "hardware: One and Two"),
        ]:
            self.write_run("new.json", results, **about)
            self.assertIn(cause, self.track("compare", "old.json", "new.json", status=2))


if __name__ == "__main__":
    unittest.main()
