"""benchmark_track record and history."""
import json
import re
import resource
import signal
import subprocess
import unittest

from track_support import HOSTILE, TRACK, HistoryTest, device, figure, outcome


class Record(HistoryTest):
    def test_recording_twice_adds_nothing(self):
        self.record("c1", [figure("a", 1)])
        run = self.read_json("run.json")
        saved_again = "\ufeff" + json.dumps(run, indent=2, sort_keys=True)
        (self.folder / "again.json").write_text(saved_again)
        self.assertIn("already", self.track("record", "--db", "h.db", "--commit", "c1\r\n",
                                            "again.json"))
        self.record("c1", [figure("a", 1.01)])
        self.record("c2", [figure("a", 1)])
        self.assertEqual(self.commits(), ["c1", "c1", "c2"])

    def test_order_of_commits(self):
        for commit, date in [("c2", 200), ("c3", 300), ("c1", 100)]:
            self.record(commit, [figure("a", 100 / date)], "--date", date)
        self.assertEqual(json.loads(self.sql("SELECT latest FROM series")[0][0])["value"], 0.3)
        self.record("c4", [figure("a", 1)])
        self.record("c2", [figure("a", 2)])
        self.assertEqual(self.commits(), ["c1", "c2", "c2", "c3", "c4"])

    def test_positions_order_commits_of_one_date(self):
        for position in 2, 3, 1:
            self.record(f"c{position}", [figure("a", position)], "--date", 9,
                        "--position", position)
        self.assertEqual(self.commits(), ["c1", "c2", "c3"])
        self.assertEqual(json.loads(self.sql("SELECT latest FROM series")[0][0])["seconds"], 3)

    def test_says_that_a_run_ended_early(self):
        self.assertIn("ended early", self.record("c1", [figure("a", 1)], complete=False))

    def test_what_keeps_series_apart(self):
        usual = {"host": {"name": "box"}, "devices": [device()], "runner": "benchmark_run"}
        self.record("c1", [figure("a", 1)], **usual)
        upgraded = device(name="Card, renamed", driver_version="2.0")
        self.record("c2", [figure("a", 1)], **usual | {"devices": [upgraded]})
        self.record("c3", [figure("a", 1)], "--machine", "box", **usual | {"host": {"name": "ci"}})
        self.assertEqual(self.sql("SELECT count(*) FROM series"), [(1,)])
        for key, other in [("host", {"name": "ci"}), ("devices", [device("Other")]),
                           ("devices", [device(platform="Other")]), ("runner", "utest_run")]:
            self.record("c4", [figure("a", 1)], **{**usual, key: other})
        self.record("c4", [figure("a", 1)], "--branch", "topic", **usual)
        self.record("c5", [figure("a", 1), figure("a", 1, device=1)],
                    **usual | {"devices": [device(), device()]})
        self.assertEqual(self.sql("SELECT count(*) FROM series"), [(7,)])
        topic = self.track("history", "--db", "h.db", "--branch", "topic", "-c", "a")
        self.assertEqual(re.findall(r"^c\d", topic, re.M), ["c4"])

    def test_parallel_jobs_create_and_fill_one_file(self):
        run = self.write_run("run.json", [figure(f"a/{i}", 1) for i in range(100)])
        jobs = [subprocess.Popen([TRACK, "record", "--db", "h.db", "--commit", f"c{i % 8}", run],
                                 cwd=self.folder, stdout=subprocess.DEVNULL) for i in range(16)]
        self.assertEqual([job.wait() for job in jobs], [0] * 16)
        self.assertEqual(sorted(self.commits("a/99")), [f"c{i}" for i in range(8)])

    def test_a_pager_does_not_hold_up_recording(self):
        self.record("c1", [figure(f"a/{i}", 1) for i in range(3000)])
        with subprocess.Popen([TRACK, "history", "--db", "h.db", "-c", "a"], cwd=self.folder,
                              stdout=subprocess.PIPE) as reader:
            assert reader.stdout and reader.stdout.read(1)
            self.sql("BEGIN EXCLUSIVE")
            self.assertIsNone(reader.poll())

    def record_until_the_file_may_not_grow(self, handler, status):
        def limit():
            signal.signal(signal.SIGXFSZ, handler)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

        self.record("c1", [figure("a", 1)])
        before = (self.folder / "h.db").read_bytes()
        run = self.write_run("big.json", [figure(f"a/{i}", 1) for i in range(3000)])
        said = self.track("record", "--db", "h.db", "--commit", "c2", run, status=status,
                          preexec_fn=limit)
        self.assertEqual(self.commits(), ["c1"])
        self.assertEqual((self.folder / "h.db").read_bytes(), before)
        return said

    def test_a_kill_in_the_middle_of_writing_loses_nothing(self):
        self.record_until_the_file_may_not_grow(signal.SIG_DFL, -signal.SIGXFSZ)

    def test_a_full_disk_loses_nothing(self):
        self.assertRegex(self.record_until_the_file_may_not_grow(signal.SIG_IGN, 2), "h.db: .*disk")

    def assert_refused_untouched(self, cause):
        before = (self.folder / "h.db").read_bytes()
        for command in [["record", "--commit", "c9", "run.json"], ["changes"], ["history"],
                        ["report", "-o", "r.html"]]:
            self.assertRegex(self.track(*command, "--db", "h.db", status=2), f"h.db: .*{cause}")
        self.assertEqual((self.folder / "h.db").read_bytes(), before)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["h.db", "run.json"])

    def test_other_files_are_refused_untouched(self):
        self.record("c1", [figure("a", 1)])
        good = (self.folder / "h.db").read_bytes()
        self.sql("PRAGMA user_version = 99")
        self.assert_refused_untouched("newer")
        self.sql("PRAGMA application_id = 0")
        self.assert_refused_untouched("another program")
        for content, cause in [(good[:8192], "truncated"), (good[:-100], "truncated"),
                               (b"some notes\n", "not a Clafoutis history")]:
            (self.folder / "h.db").write_bytes(content)
            self.assert_refused_untouched(cause)

    def test_reading_creates_no_file(self):
        self.assertRegex(self.changes(status=2), "h.db: .*No such file")
        self.assertFalse((self.folder / "h.db").exists())

    def test_text_stays_text(self):
        self.record(HOSTILE, [outcome(HOSTILE, "fail", message="\x1b[2J")], "--branch", HOSTILE)
        text = self.changes("--branch", HOSTILE)
        self.assertEqual(text.count(HOSTILE), 3)
        self.assertNotIn("\x1b", text)

    def test_deleting_a_run_takes_it_back(self):
        self.record_series([figure("a", 1)] * 3)
        self.sql("DELETE FROM runs WHERE commit_id IN (SELECT id FROM commits WHERE name = 'c1')")
        self.record("c3", [figure("a", 1)])
        self.sql("DELETE FROM runs WHERE commit_id IN (SELECT id FROM commits WHERE name = 'c3')")
        self.record("c4", [figure("a", 1)])
        self.assertEqual(self.commits(), ["c0", "c2", "c4"])


if __name__ == "__main__":
    unittest.main()
