"""Axes, guarded outputs, ownership and programs, as a case meets them."""

import support


class Api(support.RunnerTest):
    runner = [support.BUILD / "selftest_api_run"]

    def test_axes_make_the_names(self):
        self.assertEqual(self.listed("-l", "axes"), [
            "axes/cherry_3_4_5", "axes/cherry_16_4_5", "axes/cherry_dried_3_4_5",
            "axes/cherry_dried_16_4_5", "axes/7_of_pear"])

    def test_axes_reach_the_case(self):
        run = self.run_cases("axes", "-v", status=1)
        self.assertEqual(run["axes/cherry_dried_16_4_5"]["output"], "cherry 0 16")
        self.assertIn("no axis named 'misspelt'", run["axes/7_of_pear"]["message"])

    def test_overrun_fails_however_the_output_is_read(self):
        run = self.run_cases("overrun", status=1)
        for way in "mapped", "read", "svm":
            if run.statuses[f"overrun/{way}_0"] != "skip":
                self.assertEqual(run.statuses[f"overrun/{way}_0"], "pass")
                self.assertIn("up to 12 bytes past", run[f"overrun/{way}_3"]["message"])

    def test_benchmark_that_checks_nothing_has_no_figure(self):
        run = self.run_cases("unchecked", status=1)
        self.assertIn("never reads its output", run["unchecked/never_read"]["message"])
        self.assertIn("checks nothing", run["unchecked/never_asserted"]["message"])
        self.assertIn("61 of 61 wrong", run["unchecked/first_time_only"]["message"])
        self.assertFalse(any("value" in result for result in run.results))

    def test_input_with_a_released_outputs_handle_is_not_poisoned(self):
        self.assertIn("value", self.run_cases("reused_handle", "--max-time", "0.2").results[0])

    def test_any_object_is_released_latest_first(self):
        self.assertEqual(self.run_cases("owning", "-v")["owning"]["output"],
                         "freed second\nreleased first\ndestroyed buffer\n")

    def test_output_comes_back_after_a_failure_during_its_capture(self):
        text = self.printed("capturing", "--in-process", status=1)
        self.assertEqual(text.count("before\nafter\n"), 2)
        self.assertNotIn("during\n", text)
        self.assertIn("1 passed, 1 failed", text)

    def test_program_from_spirv(self):
        result = self.run_cases("spirv")["spirv"]
        if result["status"] == "skip":
            self.skipTest(result["message"])
        self.assertEqual(result["status"], "pass")

    @support.needs_pocl
    def test_half_written_size_fails(self):
        run = self.run_cases("overrun/read_0", *support.with_faults("size_half_written"), status=1)
        self.assertIn("wrote 4 of the 8 bytes", run.results[0]["message"])


if __name__ == "__main__":
    support.main()
