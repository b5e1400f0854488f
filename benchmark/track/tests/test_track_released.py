"""What release 0.1.0 stored still opens, whole.

That release wrote the files in released/. Only the folders, the host's name and kernel, and an
unrelated variable were taken out of the results files, before it recorded them in history.db.
"""
import json
import shutil
import unittest
from pathlib import Path

from track_support import HistoryTest, figure

RUNS = ["utest_run.json", "benchmark_run.json", "paired.json", "comparison.json"]
TABLES = ["commits", "runs", "setups", "setup_runs", "series", "results"]


def without_blanks(value):
    """An empty list or object need not be written back."""
    if isinstance(value, dict):
        return {key: without_blanks(each) for key, each in value.items() if each not in ([], {})}
    return [without_blanks(each) for each in value] if isinstance(value, list) else value


class Released(HistoryTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).parent / "released", self.folder, dirs_exist_ok=True)
        self.history = (self.folder / "history.db").rename(self.folder / "h.db")

    def test_this_version_is_another(self):
        """Between equal versions, a check that a case no longer has is the driver's loss."""
        self.assertNotIn(self.read_json("utest_run.json")["version"],
                         self.track("--version").split())

    def test_results_files_are_read_whole(self):
        for name in RUNS:
            with self.subTest(name):
                original = self.read_json(name)
                copy = json.loads(self.track("merge", "-o", "-", name))
                # Merging gives these anew.
                for key in "id", "command":
                    del original[key]
                    copy.pop(key, None)
                self.assertEqual(without_blanks(copy), without_blanks(original))

    def test_every_command_takes_them(self):
        for name in RUNS:
            with self.subTest(name):
                self.assertIn("0 newly broken", self.track("compare", name, name))
                self.assertIn("Summary", self.track("export", "--format", "markdown", name))
                page = self.track("report", name, "-o", "-")
                self.assertEqual(page.count('data-kind="result"'),
                                 len(self.read_json(name)["results"]))

    def test_reading_a_history_changes_nothing(self):
        before = self.history.read_bytes()
        self.assertEqual(self.commits("overhead_launch/latency"), ["c1", "c2", "c2", "c3"])
        self.assertIn("0 changes in 26 series", self.changes("--fail-within", 9))
        self.assertEqual(self.track("report", "--db", "h.db", "-o", "-").count('"result">'), 26)
        self.assertEqual(self.history.read_bytes(), before)

    def test_recording_migrates_a_history_and_keeps_every_row(self):
        self.assertEqual(self.sql("PRAGMA user_version"), [(1,)])
        before = {table: self.sql(f"SELECT * FROM {table}") for table in TABLES}
        shown = self.track("history", "--db", "h.db", "-c", "*")
        self.assertIn("already recorded", self.track("record", "--db", "h.db", "--commit", "c1",
                                                     "--branch", "main", "utest_run.json"))
        self.assertEqual(self.sql("PRAGMA user_version"), [(2,)])
        for table, rows in before.items():
            after = self.sql(f"SELECT * FROM {table}")
            self.assertEqual([row[:len(rows[0])] for row in after], rows)
        self.assertEqual(self.track("history", "--db", "h.db", "-c", "*"), shown)

        self.record("c4", [figure("a", 1, verdict="slower", change=0.5)])
        self.assertIn("slower", self.changes("--fail-within", 1, status=1))


if __name__ == "__main__":
    unittest.main()
