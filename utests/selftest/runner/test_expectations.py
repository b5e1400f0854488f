"""Known faults, skips and flakes, in deqp-runner's files."""

import support

FAILING = ["failing/bytes", "fatal/abort"]
KNOWN = "failing/bytes,Fail\nfatal/abort,Crash\n"


class Expectations(support.RunnerTest):
    def expecting(self, contents):
        return ["--expect", self.write("known.txt", contents)]

    def test_known_faults_do_not_fail_the_run(self):
        run = self.run_cases(*FAILING, *self.expecting(KNOWN + "gone/long_ago,Fail\n"))
        self.assertEqual([(result["status"], result["observed"]) for result in run.results],
                         [("expected_fail", "fail"), ("expected_fail", "crash")])
        self.assertIn("2 known faults", run.text)

    def test_file_as_people_save_it(self):
        messy = '\ufeff# why\r\n\r\n,\r\n  Failing/Bytes , fail \r\n"fatal/abort","CRASH",0.25'
        self.assertIn("2 known faults", self.printed(*FAILING, *self.expecting(messy)))

    def test_another_kind_of_failure_is_unexpected(self):
        run = self.run_cases("fatal/abort", *self.expecting("fatal/abort,Fail"), status=1)
        self.assertEqual(run.statuses, {"fatal/abort": "crash"})

    def test_unexpected_pass_fails_under_expect(self):
        run = self.run_cases("traced/a", *self.expecting("traced/a,Fail"), status=1)
        self.assertEqual(run.statuses, {"traced/a": "unexpected_pass"})

    @support.needs_pocl
    def test_file_for_the_driver_applies_by_default(self):
        cases, driver = ["failing/bytes", "traced/a"], support.with_faults("garbage_names")
        run = self.run_cases(*cases, *driver)
        self.assertEqual(list(run.statuses.values()), ["expected_fail", "unexpected_pass"])
        self.assertIn("garbage-fails.txt", run.text)
        for other in [*driver, "--expect", "none"], support.with_faults("none"):
            run = self.run_cases(*cases, *other, status=1)
            self.assertEqual(list(run.statuses.values()), ["fail", "pass"])

    def test_bad_line_is_named(self):
        for line in "traced/a", "traced/a,Broken", ",Fail", "traced/a Fail":
            with self.subTest(line):
                self.assert_refused(["traced", *self.expecting(f"# why\r\n\r\n{line}\r\n")],
                                    "known.txt:3:")

    def test_unreadable_file_is_named(self):
        for flag in "--expect", "--skips", "--flakes":
            self.assert_refused(["traced", flag, "absent.txt"], "absent.txt")
        self.assert_refused(["traced", *self.expecting(KNOWN.encode("utf-16"))], "known.txt")

    def test_written_expectations_make_the_run_pass(self):
        self.printed(*FAILING, "traced/a", "--write-expectations", "known.txt", status=1)
        self.assertIn("\n" + KNOWN, (self.folder / "known.txt").read_text())
        self.printed(*FAILING, "traced/a", "--expect", "known.txt")

    def test_rewriting_keeps_comments_and_cases_that_did_not_run(self):
        known = self.write("known.txt", "# why\ntraced/a,Fail\nfatal/abort,Crash\n")
        self.printed("failing/bytes", "traced/a", "--write-expectations", known, status=1)
        self.assertTrue(known.read_text().startswith(
            "# why\nfatal/abort,Crash\n\n# format: 2\n\nfailing/bytes,Fail\n\n"))


class SkipsAndFlakes(support.RunnerTest):
    def test_skips(self):
        first = self.write("first.txt", "\ufeff# why\r\n\r\n ^traced/[b-z]$ \r\n")
        second = self.write("second.txt", r"sized/\d+x(?:5|6)")
        run = self.run_cases("traced/[ab]", "sized", "--skips", first, "--skips", second)
        self.assertEqual(run.statuses,
                         {"sized/3x5": "skip", "traced/a": "pass", "traced/b": "skip"})
        self.assertEqual(self.traced_words(), ["a"])

    def test_bad_expression_is_named(self):
        for flag in "--skips", "--flakes":
            self.assert_refused(["traced", flag, self.write("bad.txt", "fine\n(open\n")],
                                "bad.txt:2:")

    def test_flake_fails_the_run_and_keeps_its_first_output(self):
        result = self.run_cases("environment", "flaky", status=1)["flaky"]
        self.assertEqual((result["status"], result["output"]), ("flake", "first attempt\n"))

    def test_listed_flake_is_tolerated(self):
        run = self.run_cases("flaky", "--flakes", self.write("flakes.txt", "fla.y\r\n"))
        self.assertEqual(run.statuses, {"flaky": "flake"})

    def test_flakes_cover_only_what_they_name(self):
        self.printed("flaky", "--flakes", self.write("flakes.txt", "traced"), status=1)


if __name__ == "__main__":
    support.main()
