"""A listed fault covers its own checks and nothing else, and a skip that is not listed is red."""

import re
from pathlib import Path
from xml.etree import ElementTree

import support

NAN_IS_KNOWN = "# format: 2\n\n# A NaN is lost.\nscripted/one:nan,Fail\n"
# What deqp-runner's reader takes; it also refuses a name that stands twice.
DEQP_LINE = re.compile(r"([^,]+),(Pass|Fail|Skip|Crash|Flake|Timeout)(,.*)?")


class Scripted(support.RunnerTest):
    runner = [support.BUILD / "selftest_known_run"]

    def play(self, script, *arguments, known=None, status=0):
        listed = ["--expect", self.write("known.txt", known)] if known is not None else []
        return self.run_cases(*arguments, *listed, status=status, environment={"SCRIPT": script})

    def one(self, script, known, status):
        return self.play(script, "scripted/one", known=known, status=status).results[0]


class Covering(Scripted):
    def test_listed_check_is_known_and_described(self):
        run = self.play("one:nan=fail", "scripted/one", known=NAN_IS_KNOWN)
        self.assertEqual(run.statuses, {"scripted/one": "expected_fail"})
        self.assertIn("A NaN is lost.", run.text)

    def test_second_fault_under_a_known_one_fails(self):
        for second in "ordinary=fail", "ordinary=crash", "=fail":
            with self.subTest(second):
                result = self.one(f"one:nan=fail one:{second}", NAN_IS_KNOWN, 1)
                self.assertEqual(result["status"], second.split("=")[1])
                self.assertNotIn("check nan", result["message"])

    def test_known_crash_hides_no_later_check(self):
        known = "scripted/one:nan,Crash"
        self.one("one:nan=crash", known, 0)
        result = self.one("one:nan=crash one:ordinary=fail", known, 1)
        self.assertIn("check ordinary", result["message"])

    def test_known_fault_hides_no_overrun_in_an_earlier_check(self):
        for overrun in "host_overrun", "device_overrun":
            with self.subTest(overrun):
                result = self.one(f"one:nan={overrun} one:ordinary=fail",
                                  "scripted/one:ordinary,Fail", 1)
                self.assertRegex(result["message"], "check nan: .*past")

    def test_known_fault_hides_no_overrun_of_an_output_from_outside_the_checks(self):
        for ending in "fail", "crash":
            with self.subTest(ending):
                result = self.one(f"one:=output one:huge_2=outer_overrun one:ordinary={ending}",
                                  "scripted/one:ordinary,Fail,Crash", 1)
                self.assertRegex(result["message"], "check huge_2: .*past")

    def test_check_may_end_while_the_queue_waits_for_a_user_event(self):
        self.one("one:=output one:=gate", None, 0)

    def test_known_fault_hides_no_crash_that_comes_once(self):
        result = self.one("one:nan=first_crash one:nan=fail", NAN_IS_KNOWN, 1)
        self.assertEqual(result["status"], "crash")

    def test_glob_hides_no_sanitizer_report(self):
        for script in "one:huge_2=report one:huge_2=fail", "one:huge_2=report one:huge_4=fail":
            with self.subTest(script):
                result = self.one(script, "scripted/one:huge_*,Fail", 1)
                self.assertIn("check huge_2.checker: a sanitizer reported", result["message"])
                self.one(script, "scripted/one:huge_*,Fail\nscripted/one:*.checker,Fail", 0)

    def test_measured_work_whose_checks_all_fail_has_been_checked(self):
        failures = "one:nan=fail one:huge_2=fail one:huge_4=fail one:ordinary=fail"
        self.one(f"one:=measure {failures}", "scripted/one:*,Fail", 0)

    def test_listed_flake_is_described(self):
        run = self.play("one:nan=fail", "scripted/one", known=NAN_IS_KNOWN.replace("Fail", "Flake"))
        self.assertEqual(run["scripted/one"]["fault"], "A NaN is lost.")
        self.assertIn("A NaN is lost.", run.text)

    def test_line_with_a_check_serves_in_a_skips_or_flakes_file(self):
        moved = self.write("moved.txt", "scripted/one:huge_*,Fail")
        run = self.play("", "--skips", moved)
        self.assertEqual(list(run.statuses.values()), ["skip", "pass", "pass", "pass"])
        self.play("one:huge_4=fail", "scripted/one", "--flakes", moved)
        self.play("one:nan=fail", "scripted/one", "--flakes", moved, status=1)

    def test_glob_needs_only_one_of_its_checks_to_fail(self):
        self.one("one:huge_4=fail", "scripted/one:huge_*,Fail", 0)
        self.one("one:huge_4=fail one:nan=fail", "scripted/one:huge_*,Fail", 1)
        self.one("one:=fail", "scripted/one:*,Fail", 1)

    def test_two_statuses_on_one_line(self):
        self.one("one:nan=crash", NAN_IS_KNOWN, 1)
        for ending in "fail", "crash":
            self.one(f"one:nan={ending}", "scripted/one:nan,Fail,Crash", 0)

    def test_bare_name_covers_the_checks_only_in_an_older_file(self):
        self.one("one:nan=fail", "scripted/one,Fail", 0)
        self.one("one:nan=fail", "# format: 2\nscripted/one,Fail", 1)
        self.one("one:=fail", "# format: 2\nscripted/one,Fail", 0)

    def test_one_fixed_fault_of_two_is_noticed(self):
        result = self.one("one:nan=fail", NAN_IS_KNOWN + "scripted/one:huge_*,Fail", 1)
        self.assertEqual(result["status"], "unexpected_pass")

    def test_files_add_up(self):
        self.play("one:nan=fail two:nan=fail", "scripted", "--expect",
                  self.write("more.txt", "scripted/two:nan,Fail"), known=NAN_IS_KNOWN)

    def test_flake_pattern_may_name_a_check(self):
        flakes = ["--flakes", self.write("flakes.txt", r"\Ascripted/[^\s]+:[[:alpha:]_\d]+2\z")]
        self.play("one:huge_2=fail", "scripted/one", *flakes)
        self.play("one:huge_4=fail", "scripted/one", *flakes, status=1)

    def test_line_from_a_fails_file_names_one_variant_in_a_skips_file(self):
        skips = self.write("skips.txt", "scripted/one,Fail\nscripted/t,Fail")
        run = self.play("", "--skips", skips)
        self.assertEqual([name for name, status in run.statuses.items() if status == "skip"],
                         ["scripted/one"])

    def test_junit_labels_a_known_fault(self):
        self.play("one:nan=fail", "scripted/one", "--junit", "out.xml", known=NAN_IS_KNOWN)
        skipped = ElementTree.parse(self.folder / "out.xml").find(".//skipped")
        self.assertEqual(skipped.attrib["message"], "known fault: A NaN is lost.")

    def test_newer_format_is_refused(self):
        self.assert_refused(["--expect", self.write("new.txt", "# format: 3\n")], "new.txt:1:")


class LostFeatures(Scripted):
    def test_skip_of_what_ran_is_red(self):
        for known in "scripted/one,Pass", "scripted/*,Pass", NAN_IS_KNOWN:
            with self.subTest(known):
                result = self.one("one:=skip", known, 1)
                self.assertTrue(result["regressed"])
                self.assertIn("needs a feature; a lost feature", result["message"])

    def test_skip_of_one_check_is_red(self):
        self.assertIn("check nan", self.one("one:nan=skip", "scripted/*,Pass", 1)["message"])

    def test_summary_counts_it_and_a_command_repeats_it(self):
        text = self.play("one:nan=skip two:=skip", known="scripted/*,Pass", status=1).text
        self.assertIn("3 passed, 0 failed, 1 skipped (2 regressed)", text)
        self.assertRegex(text, "reproduce: .* -c scripted/two")

    def test_other_skips_are_not(self):
        self.one("one:=skip", "scripted/*,Pass\nscripted/one,Skip", 0)
        self.one("one:=skip", "another/*,Pass", 0)
        self.one("one:=machine", "scripted/*,Pass", 0)
        self.play("", "--skips", self.write("skips.txt", "one"), known="scripted/*,Pass")

    def test_junit_counts_it_as_a_failure(self):
        self.play("one:=skip", "--junit", "out.xml", known="scripted/*,Pass", status=1)
        suite = ElementTree.parse(self.folder / "out.xml").getroot()[0]
        self.assertEqual(suite.get("failures"), "1")

    def test_junit_says_that_a_run_ended_early(self):
        self.play("one:=fail", "--junit", "out.xml", "--fail-fast", "-j", "1", status=1)
        error = ElementTree.parse(self.folder / "out.xml").find(".//error[@type='incomplete']")
        self.assertIn("3 of 4 were not run", error.get("message"))

    @support.needs_pocl
    def test_driver_that_stops_reporting_images(self):
        command = [support.BUILD / "utest_run", "-c", "read_image_float/131x17"]
        self.execute(*command, *support.with_faults("none"), "--write-expectations", "known.txt")
        self.assertIn("a lost feature", self.execute(
            *command, *support.with_faults("images_lost"), "--expect", "known.txt", status=1))

    @support.needs_pocl
    def test_limit_of_a_cards_memory_counts_in_comparisons_alone(self):
        card, script = support.with_faults("own_memory"), "one:=huge two:nan=huge"
        self.play("", *card)
        (self.folder / "results.json").rename(self.folder / "before.json")
        compare = [support.BUILD / "benchmark_track", "compare", "before.json", "results.json"]
        self.play(script, *card, "--write-expectations", "new.txt", known="scripted/*,Pass")
        self.assertNotIn("Skip", (self.folder / "new.txt").read_text())
        self.assertIn("2 newly broken", self.execute(*compare, status=1))
        # A CPU device's limits follow the host's memory.
        self.assertTrue(self.play(script, *support.with_faults("none")).results[0]["host_skip"])


class Writing(Scripted):
    def rewrite(self, script, *arguments, status=1):
        self.play(script, *arguments, "--write-expectations", "known.txt", status=status)
        return self.entries()

    def entries(self):
        lines = (self.folder / "known.txt").read_text().splitlines()
        entries = [line for line in lines if line and not line.startswith("#")]
        names = [DEQP_LINE.fullmatch(line)[1] for line in entries]
        self.assertEqual(len(names), len(set(names)))
        return entries

    def test_written_file_accepts_that_run_and_no_other(self):
        script = "one:nan=fail one:huge_2=crash two:=fail three:=skip four:=machine"
        self.assertEqual(self.rewrite(script), [
            "scripted/one:huge_2,Crash", "scripted/one:nan,Fail", "scripted/two,Fail",
            "scripted/three,Skip", "scripted/*,Pass"])
        text = (self.folder / "known.txt").read_text()
        self.assertIn("# Skipped: needs a feature\nscripted/three,Skip", text)
        self.assertNotIn("Warning", self.play(script, known=text).text)
        self.rewrite(script)
        self.assertEqual((self.folder / "known.txt").read_text(), text)
        self.play(script + " one:ordinary=fail", known=text, status=1)
        self.play(script + " four:=skip", known=text, status=1)

    def test_older_lines_are_narrowed_in_place_and_the_rest_kept(self):
        self.write("known.txt", "# why\nscripted/one,Fail\nscripted/one,Crash\nscripted/two,Fail\n"
                   "scripted/three,Fail\nscripted/four:huge_*,Fail\n")
        self.rewrite("one:nan=fail four:huge_2=fail", "-x", "scripted/two")
        self.assertTrue((self.folder / "known.txt").read_text().startswith(
            "# why\nscripted/one:nan,Fail\nscripted/two,Fail\nscripted/four:huge_*,Fail\n\n"
            "# format: 2\n"))

    def test_listed_flake_that_skips_stands_on_one_line(self):
        self.write("known.txt", "scripted/one:nan,Flake\nscripted/two,Flake\n")
        script = "one:nan=skip two:=skip"
        for _ in range(2):
            self.assertEqual(self.rewrite(script, status=0), [
                "scripted/one:nan,Flake,Skip", "scripted/two,Flake,Skip", "scripted/*,Pass"])
        self.play(script, "--expect", "known.txt")
        self.assertEqual(self.rewrite("", status=0),
                         ["scripted/one:nan,Flake", "scripted/two,Flake", "scripted/*,Pass"])

    def test_shards_share_one_file(self):
        script = {"SCRIPT": "one:=fail two:=fail three:=fail four:=fail"}
        command = [*self.runner, "--write-expectations", "known.txt", "--shard"]
        shards = [self.start([*command, f"{k}/4"], script) for k in range(1, 5)]
        for shard in shards:
            shard.communicate(timeout=support.PATIENCE)
        self.assertEqual(len(self.entries()), 5)

    def test_file_that_the_first_release_wrote(self):
        released = Path(__file__).with_name("released") / "written-fails.txt"
        self.assertIn("2 known faults", self.execute(
            support.BUILD / "selftest_run", "failing/bytes", "fatal/abort", "--expect", released))


class Reading(Scripted):
    SCRIPT = "one:nan=fail two:ordinary=fail three:=crash"

    def test_quiet_run_shows_only_failures_and_the_summary(self):
        text = self.play(self.SCRIPT, "-q", known=NAN_IS_KNOWN, status=1).text
        self.assertEqual(re.findall(r"(?m)^(\S+) +\[", text), ["scripted/two", "scripted/three"])
        summary = text[text.index("A NaN is lost."):]
        self.assertLess(summary.index("scripted/three"), summary.index("scripted/two"))

    def test_rerun_takes_what_failed_with_its_seed(self):
        self.play(self.SCRIPT, "--seed", "7", known=NAN_IS_KNOWN, status=1)
        (self.folder / "results.json").rename(self.folder / "first.json")
        run = self.play("", "--rerun", "first.json")
        self.assertEqual((run.names, run.about["seed"]), (["scripted/two", "scripted/three"], 7))
        self.assertIn("Nothing failed", self.printed("--rerun", "results.json"))
        self.assert_refused(["--rerun", "first.json", "--json", "first.json"], "--rerun")


@support.needs_pocl
class Releases(Scripted):
    def test_nearest_earlier_release_applies(self):
        driver = support.with_faults("release=101")
        run = self.play("one:nan=fail three:nan=fail", *driver, status=1)
        self.assertEqual(list(run.statuses.values()),
                         ["expected_fail", "unexpected_pass", "fail", "pass"])
        self.assert_holds(run.text, "nearest earlier release, 100.0",
                          "A NaN must survive, but becomes 42.")
        self.play("one:nan=fail", *driver)
        self.play("one:ordinary=fail", *support.with_faults("release=99"))

    def test_fault_is_not_fixed_while_one_of_its_lines_holds(self):
        run = self.play("one:huge_2=fail", "scripted/one", "--expect", "made-up-100.0")
        self.assertEqual(run.statuses, {"scripted/one": "expected_fail"})

    def test_later_release_does_not(self):
        self.play("one:nan=fail", *support.with_faults("release=1"), status=1)

    def test_shipped_file_by_name(self):
        (self.folder / "Made-Up-100.0").mkdir()  # as the driver's source folder may be named
        run = self.play("one:nan=fail", "--expect", "Made-Up-100.0")
        self.assertIn("Warning: the header of", run.text)
        self.assert_refused(["--expect", "made-up-1"], "made-up-1 is neither", "made-up-90.0")


if __name__ == "__main__":
    support.main()
