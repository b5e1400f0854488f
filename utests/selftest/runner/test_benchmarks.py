"""Figures and verdicts. The figures are dictated, so nothing here depends on the clock."""

import support
from support import BUILD, with_faults


class BenchmarkTest(support.RunnerTest):
    runner = [*support.RunnerTest.runner, "--benchmarks"]


class Figures(BenchmarkTest):
    def test_figure_is_bytes_over_the_median_time(self):
        run = self.run_cases("squares")
        result = run["squares/256"]
        self.assertRegex(run.text, r"squares/256 +\[Result: [\d.]+ GB/s\] +\[SUCCESS\]")
        self.assertAlmostEqual(result["value"] * result["seconds"] * 1e9, 1024, delta=0.1)
        self.assertEqual(result["clock"], "host")
        self.assertGreater(len(result["samples"]), 1)
        samples = sum(result["samples"], [])
        self.assertTrue(min(samples) <= result["seconds"] <= max(samples))

    def test_case_that_times_itself(self):
        result = self.run_cases("self_timed/rate", "--env", "SELFTEST_FIGURE=12.5").results[0]
        self.assertEqual((result["value"], result["unit"], result["clock"]), (12.5, "GB/s", "case"))
        self.assertGreater(len({process for process, _, _ in self.trace()}), 1)

    def assert_no_figure(self, *arguments):
        run = self.run_cases(*arguments, status=1)
        self.assertEqual(run.results[0]["status"], "fail")
        self.assertNotIn("value", run.results[0])
        self.assertNotIn("[Result:", run.text)

    def test_nonsense_is_no_figure(self):
        for figure in "nan", "inf", "-1":
            with self.subTest(figure):
                self.assert_no_figure("self_timed/rate", "--env", f"SELFTEST_FIGURE={figure}")
        self.assert_no_figure("unmeasured")

    @support.needs_pocl
    def test_work_dropped_after_the_warm_up_is_no_figure(self):
        self.assert_no_figure("squares", *with_faults("skip_work_after=1"))

    def test_benchmarks_never_share_a_device(self):
        self.assert_refused(["squares", "-j", "2"], "-j")

    def test_own_runner_knows_a_benchmark_by_its_name(self):
        text = self.execute(BUILD / "selftest_run", "-c", "self_timed/time")
        self.assertIn("[Result: 100 ms]", text)


class Comparison(BenchmarkTest):
    def compare(self, variant, figure, *arguments, status=0):
        run = self.run_cases(f"self_timed/{variant}", "--env", f"SELFTEST_FIGURE={figure}",
                             "--baseline-env", "SELFTEST_FIGURE=100", *arguments, status=status)
        self.text = run.text
        return run.results[0]

    def test_lower_rate_is_slower(self):
        result = self.compare("rate", 50, status=1)
        self.assertEqual((result["verdict"], result["baseline_value"]), ("slower", 100))
        self.assertAlmostEqual(result["change"], 1)
        self.assertTrue(result["change_low"] <= result["change"] <= result["change_high"])
        self.assert_holds(self.text, "SELFTEST_FIGURE=50", "SELFTEST_FIGURE=100", "1 slower")

    def test_rate_that_is_spelt_like_a_time(self):
        self.assertEqual(self.compare("samples", 50, status=1)["verdict"], "slower")

    def test_command_of_a_verdict_repeats_the_comparison(self):
        command = self.compare("rate", 50, "--threshold", "7", status=1)["command"]
        self.assert_holds(self.execute("sh", "-c", command, status=1), "1 slower")
        self.assertIn("--threshold 7", command)

    def test_lower_time_is_faster(self):
        result = self.compare("time", 50)
        self.assertEqual(result["verdict"], "faster")
        self.assertAlmostEqual(result["change"], -0.5)

    def test_driver_against_itself(self):
        self.assertEqual(self.compare("rate", 100)["verdict"], "same")
        self.assertIn("same driver", self.text)

    def test_change_under_the_threshold(self):
        self.assertEqual(self.compare("time", 110, "--threshold", "25")["verdict"], "same")

    def test_baseline_without_a_figure_gives_no_verdict(self):
        for ending, phrase in ("crash", "SIGABRT"), ("skip", "told to"), ("fail", "told to"):
            with self.subTest(ending):
                result = self.compare("rate", 1, "--baseline-env", f"SELFTEST_ENDING={ending}")
                self.assertEqual((result["status"], result.get("verdict")), ("pass", None))
                self.assert_holds(result["message"], "baseline", phrase)

    def test_wrong_result_under_test_fails(self):
        result = self.compare("rate", 200, "--env", "SELFTEST_ENDING=fail", status=1)
        self.assertEqual((result["status"], result.get("verdict")), ("fail", None))

    def test_each_side_has_its_own_environment_and_processes(self):
        self.compare("rate", 200, "--env", "SELFTEST_COLOUR=red")
        sides = {process: word for process, word, _ in self.trace()}
        self.assertEqual(set(sides.values()), {"red", ""})
        self.assertTrue(all(sides[process] == word for process, word, _ in self.trace()))

    def test_bad_baseline_driver(self):
        self.assert_refused(["squares", "--baseline-driver", "absent.icd"],
                            "--baseline-driver absent.icd")


if __name__ == "__main__":
    support.main()
