"""Figures and verdicts. Each figure is dictated, or differs by far more than any load explains."""

import re
import signal
import time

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

    def test_recorder_stops_when_a_case_reads_the_clock(self):
        for ending, is_recorded in ("bad_call", True), ("bad_call_on_the_clock", False):
            text = self.printed("self_timed/rate", "--env", f"SELFTEST_ENDING={ending}", status=1)
            self.assertEqual("latest call: clFinish" in text, is_recorded)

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


@support.needs_pocl
class Drift(BenchmarkTest):
    def test_device_that_throttles(self):
        run = self.run_cases("squares", *with_faults("throttle=30"))
        self.assertRegex(run.text, "squares/256 .*the rate drifted: the last workers")
        self.assertIn("drift in time", run.text)
        self.assertGreater(run["squares/256"]["drift"], 1)


class Progress(BenchmarkTest):
    def test_line_of_a_settled_variant_has_its_verdict(self):
        text = self.printed("self_timed/time", "--baseline-env", "SELFTEST_COLOUR=red")
        self.assertRegex(text, r"self_timed/time .*\[Time: [+-]?0.0%, same\] +\[SUCCESS\]")

    def assert_result_precedes_last_worker(self, *arguments):
        # One file takes the runner's lines and the cases' traces, in the order of their writing.
        path = self.folder / "trace"
        with path.open("a") as shared:
            self.assertEqual(self.start([*self.runner, *arguments], stdout=shared)
                             .wait(support.PATIENCE), 0)
        text = path.read_text()
        self.assertRegex(text[text.index("[SUCCESS]"):], re.compile(r"^\d+ \w* \d+$", re.M), text)

    def test_figure_is_printed_as_it_settles(self):
        self.assert_result_precedes_last_worker("self_timed/time", "sleeper")

    def test_verdict_is_printed_as_it_settles(self):
        self.assert_result_precedes_last_worker("self_timed/rate", "self_timed/time",
                                                "--baseline-env", "SELFTEST_COLOUR=red")


class Ceilings(BenchmarkTest):
    def test_own_runner_has_the_shipped_ceilings(self):
        result = self.run_cases("sleeper", environment={"SELFTEST_CEILING": "peak_compute/fp32"})
        self.assertEqual(result["sleeper"]["ceiling"], "peak_compute/fp32")
        self.assertTrue(0 < result["sleeper"]["ceiling_share"] < 1)
        self.assertNotIn("peak_", self.printed("-la"))

    def test_misspelt_ceiling(self):
        self.assert_refused(["sleeper"], "sleeper", "peak_compute/fp33",
                            environment={"SELFTEST_CEILING": "peak_compute/fp33"})


class ShippedBenchmarks(support.RunnerTest):
    runner = [BUILD / "benchmark_run"]

    def test_work_is_what_stored_histories_hold(self):
        # Version 0.1.0 wrote these, and they are the same on every device.
        stored = {"overhead_launch/latency": ("a69141836b720bfa", "overhead_launch/latency"),
                  "transfer_copy/whole_8KiB": ("d8c90a521ab68bae", "transfer_copy/whole_{kib}KiB"),
                  "codegen_filter/buffer_64x32": ("151a7b48f46b8137",
                                                  "codegen_filter/buffer_{width}x{height}")}
        run = self.run_cases("overhead_launch/latency", "transfer_copy/whole*",
                             "codegen_filter/buffer*", "--max-time", "0.01", "--param", "kib=8",
                             "--param", "width=64", "--param", "height=32")
        self.assertEqual({result["name"]: (result["work"], result["family"])
                          for result in run.results}, stored)


class Resume(BenchmarkTest):
    def runs_saved(self, *arguments):
        """Kills a run in its second round. How many of the first run's workers count after that?"""
        arguments = ("self_timed/time", "stuck_in_second_round", *arguments)
        process = self.start([*self.runner, *arguments, "--json", "results.json"])
        support.wait_until(lambda: "stuck" in self.traced_words())
        process.kill()
        process.communicate()
        (self.folder / "trace").unlink()
        run = self.run_cases(*arguments, "--resume", status=1)
        self.assertEqual(run["stuck_in_second_round"]["status"], "crash")
        return len(run["self_timed/time"]["samples"]) - self.traced_words().count("")

    def test_one_driver(self):
        self.assertEqual(self.runs_saved(), 2)

    def test_comparison(self):
        self.assertEqual(self.runs_saved("--baseline-env", "SELFTEST_COLOUR=red"), 2)


class TimedComparison(BenchmarkTest):
    def assert_slower(self, result, least_ratio):
        self.assertEqual(result["verdict"], "slower")
        self.assertGreater(1 + result["change"], least_ratio)
        ratio = result["value"] / result["baseline_value"]
        in_time = ratio if result["unit"] == "us" else 1 / ratio
        self.assertAlmostEqual(in_time / (1 + result["change"]), 1, places=5)
        self.assertTrue(result["change_low"] <= result["change"] <= result["change_high"])
        self.assertTrue(result["value_low"] <= result["value"] <= result["value_high"])

    def test_less_work_in_less_time_can_be_slower(self):
        run = self.run_cases("sleeper", "--baseline-env", "SELFTEST_MILLISECONDS=8",
                             "--baseline-env", "SELFTEST_WORK=64", status=1)
        self.assert_slower(run["sleeper"], 4)
        self.assertNotIn("verdict", run["sleeper.sleep"])

    def test_gross_slowdown_outlasts_the_time_limit(self):
        run = self.run_cases("sleeper", "--env", "SELFTEST_MILLISECONDS=60", "--baseline-env",
                             "SELFTEST_MILLISECONDS=2", "--max-time", "0.01", status=1)
        self.assert_slower(run["sleeper"], 4)
        self.assert_slower(run["sleeper.sleep"], 4)

    @support.needs_pocl
    def test_stall_in_each_launch_is_sampled_once_a_worker(self):
        run = self.run_cases("squares", *with_faults("stall=0.3"), "--baseline-env",
                             "FAULTY_DRIVER=stall=0", "--max-time", "0.01", status=1)
        self.assert_slower(run["squares/256"], 10)
        self.assertEqual({len(samples) for samples in run["squares/256"]["samples"]}, {1})

    def test_stall_that_spares_most_samples(self):
        run = self.run_cases("sleeper", "--env", "SELFTEST_STALL_EVERY=3", "--baseline-env",
                             "SELFTEST_COLOUR=red", "--threshold", "50", status=1)
        self.assert_slower(run["sleeper"], 1.5)

    def test_lost_check_is_a_regression(self):
        run = self.run_cases("sleeper", "--env", "SELFTEST_LACKS_OPTION=1", "--baseline-env",
                             "SELFTEST_COLOUR=red", "--threshold", "900", "--max-time", "0.01",
                             status=1)
        self.assertTrue(run["sleeper"]["regressed"])
        self.assert_holds(run["sleeper"]["message"], "optional", "only on the baseline")

    def test_time_in_a_stop_is_not_spent(self):
        allowed = 6
        process = self.start([*self.runner, "self_timed/time", "--baseline-env",
                              "SELFTEST_COLOUR=red", "--max-time", allowed])
        support.wait_until(self.trace)
        process.send_signal(signal.SIGSTOP)
        before = len(self.trace())
        time.sleep(allowed)
        process.send_signal(signal.SIGCONT)
        process.communicate()
        # The pair in progress finishes either way.
        self.assertGreater(len(self.trace()), before + 2)


class LongIteration(BenchmarkTest):
    def compare(self, *arguments, status=0):
        return self.run_cases("long_sleeper", "--env", "SELFTEST_COLOUR=tested", "--baseline-env",
                              "SELFTEST_COLOUR=baseline", *arguments, status=status).results[0]

    def iterations(self, side):
        """How many each of that side's workers ran."""
        return [int(word.split(":")[1]) for word in self.traced_words() if word.startswith(side)]

    def test_wrong_output_is_caught_in_a_later_pair(self):
        result = self.compare("--threshold", "200", "--env", "SELFTEST_FORGETS=1", status=1)
        self.assertEqual((result["status"], result.get("value")), ("fail", None))
        # The baseline has no second attempt, so this shows which pair failed.
        self.assertEqual(len(self.iterations("baseline")), 2)

    def test_cold_start_on_one_side_is_not_timed(self):
        result = self.compare("--threshold", "100", "--env", "SELFTEST_COLD_MILLISECONDS=300")
        self.assertNotEqual(result["verdict"], "slower")
        for side, samples in ("tested", "samples"), ("baseline", "baseline_samples"):
            self.assertEqual(self.iterations(side),
                             [len(of_worker) + 1 for of_worker in result[samples]])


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
        self.assertRegex(self.text, r"self_timed/rate .*\[FAILED\] slower")

    def test_one_crash_of_the_baseline_does_not_hide_a_slowdown(self):
        result = self.compare("rate", 50, "--baseline-env",
                              "SELFTEST_ENDING=crash_in_second_worker", status=1)
        self.assertEqual(result["verdict"], "slower")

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
                result = self.compare("rate", 1, "--baseline-env", f"SELFTEST_ENDING={ending}",
                                      status=0 if ending == "skip" else 2)
                self.assertIn("Nothing was compared", self.text)
                self.assertEqual((result["status"], result.get("verdict")), ("pass", None))
                self.assert_holds(result["message"], "baseline", phrase)

    def test_nothing_is_compared_where_both_sides_end_alike(self):
        for ending, status in ("skip", 0), ("fail", 2):
            with self.subTest(ending):
                self.compare("rate", 100, "--env", f"SELFTEST_ENDING={ending}",
                             "--baseline-env", f"SELFTEST_ENDING={ending}", status=status)
                self.assertIn("Nothing was compared", self.text)

    def test_one_verdict_is_enough(self):
        self.compare("rate", 100, "sleeper", "--baseline-env", "SELFTEST_ENDING=fail",
                     "--threshold", "900", "--max-time", "0.01")

    def test_lost_feature_is_a_regression(self):
        result = self.compare("rate", 100, "--env", "SELFTEST_ENDING=skip", status=1)
        self.assertEqual((result["status"], result["regressed"]), ("skip", True))
        self.assert_holds(self.text, "told to skip", "passes on the baseline")

    def test_skip_for_want_of_host_memory_is_no_regression(self):
        result = self.compare("rate", 100, "--env", "SELFTEST_ENDING=host_skip")
        self.assertEqual((result["status"], result.get("regressed")), ("skip", None))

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
