"""No output destroys another file, outlives its run, or hides that the run ended early."""

import os
import signal

import support
from supervised_support import SupervisedTest
from support import BUILD, Run


class Outputs(SupervisedTest):
    def test_output_that_names_an_input(self):
        known = self.write("known.txt", "fail,Fail\n")
        os.symlink(known, self.folder / "link")
        for source in "--expect", "--skips", "--flakes":
            for output in "--json", "--junit":
                self.assert_refused(["plain", source, known, output, "link"], source, output)
        self.assertEqual(known.read_text(), "fail,Fail\n")

    def test_two_outputs_with_one_name(self):
        for arguments in (["--json", "new", "--junit", "./new"],
                          ["--junit", "new", "--write-expectations", self.folder / "new"],
                          ["--json", "new", "--junit", "new.journal"],
                          ["--json", "-", "--junit", "/dev/stdout"]):
            self.assert_refused(["plain", *arguments], "is named for both")

    def test_full_disk_for_one_loses_no_other(self):
        text = self.printed("fail", "--json", "/dev/full", "--junit", "junit.xml",
                            "--write-expectations", "known.txt", status=2)
        self.assertIn("No space left", text)
        self.assertIn("as its name says", (self.folder / "junit.xml").read_text())
        self.assertIn("fail,Fail", (self.folder / "known.txt").read_text())

    def test_exit_2_moves_an_earlier_run_aside(self):
        outputs = ["--json", "results.json", "--junit", "junit.xml"]
        for mistake in ["no_such_case"], ["--no-such-flag"], ["plain", "--driver", "absent.icd"]:
            self.printed("plain", *outputs)
            earlier = (self.folder / "results.json").read_text()
            self.assert_refused([*mistake, *outputs], "results.json.stale")
            self.assertEqual((self.folder / "results.json.stale").read_text(), earlier)
            self.assertFalse((self.folder / "results.json").exists())
            self.assertFalse((self.folder / "junit.xml").exists())

    def test_exit_2_leaves_other_files_alone(self):
        notes = self.write("notes.json", '{"mine": 1}')
        self.assert_refused(["no_such_case", "--json", notes])
        self.assertTrue(notes.exists())
        self.run_cases("fail", status=1)
        self.assert_refused(["--rerun", "results.json", "--json", "results.json"], "--rerun")
        self.assertTrue((self.folder / "results.json").exists())

    def test_kill_leaves_no_earlier_run_in_place(self):
        outputs = ["--json", "results.json", "--junit", "junit.xml"]
        self.printed("plain", *outputs)
        earlier = (self.folder / "results.json").read_text()
        for kills in 1, 2:
            process = self.start([*self.runner, "stall", *outputs])
            support.wait_until(lambda: self.traced_words().count("hanging") == kills)
            process.kill()
            process.communicate()
            run = Run(self.folder / "results.json")
            self.assertEqual((run.about["complete"], run.results), (False, []))
            self.assertIn('type="incomplete"', (self.folder / "junit.xml").read_text())
            self.assertEqual((self.folder / "results.json.stale").read_text(), earlier)
        self.printed("plain", *outputs)
        self.assertEqual(list(self.folder.glob("*.stale")), [])

    def test_interruption_shows_in_every_output(self):
        process = self.start([*self.runner, "plain", "stall", "--json", "results.json",
                              "--junit", "junit.xml"])
        support.wait_until(lambda: "hanging" in self.traced_words())
        process.send_signal(signal.SIGTERM)
        console = process.communicate()[0]
        markdown = self.execute(BUILD / "benchmark_track", "export", "--format", "markdown",
                                "results.json")
        for text in (console, markdown, Run(self.folder / "results.json").about["ended_early"],
                     (self.folder / "junit.xml").read_text()):
            self.assertIn("Interrupted: 1 of 2 were not run", text)

    def test_escape_from_a_bad_file_stays_text(self):
        for contents in ('{"schema": \x1b[2J}',
                         '{"schema": 1, "results": [{"name": "\\u001b[2J"}]}'):
            text = self.execute(BUILD / "benchmark_track", "export", "--format", "csv",
                                self.write("bad.json", contents), status=2)
            self.assertIn("\\x1b", text)
            self.assertNotIn("\x1b", text)

    def test_merge_keeps_members_that_it_does_not_know(self):
        text = """{"schema": 1, "site": {"rack": [1, 2]}, "host": {"name": "", "gpu": 0},
                   "devices": [{"name": "d", "slot": null}],
                   "results": [{"name": "a", "status": "pass", "details": {"mine": 1}}]}"""
        self.execute(BUILD / "benchmark_track", "merge", "-o", "all.json",
                     self.write("a.json", text))
        before, after = Run(self.folder / "a.json"), Run(self.folder / "all.json")
        for member in "site", "host", "devices":
            self.assertEqual(before.about[member], after.about[member])
        self.assertEqual(after["a"]["details"], {"mine": 1})


if __name__ == "__main__":
    support.main()
