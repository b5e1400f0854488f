"""What the end-to-end tests of benchmark_track share."""
import contextlib
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BUILD

TRACK = BUILD / "benchmark_track"
HOSTILE = "=</script><img src=x onerror=alert(1)>\"'|*`;DROP TABLE runs;--"


def figure(name, seconds, **more):
    """A result with no more than a reader may count on."""
    return {"name": name, "status": "pass", "value": 0.1 / seconds, "unit": "GB/s",
            "seconds": seconds, **more}


def sampled(name, seconds, spread=0.002, **more):
    samples = [[seconds * (1 + spread * step)] * 3 for step in (-2, -1, 0, 1, 2)]
    return figure(name, seconds, samples=samples, **more)


def outcome(name, status, **more):
    return {"name": name, "status": status, **more}


def checked(name, status, **checks):
    """A result with named checks, each given as its status."""
    return outcome(name, status, checks=[{"name": check, "status": value}
                                         for check, value in checks.items()])


def device(hardware="Card", **more):
    return {"name": hardware, "hardware": hardware, "type": "gpu", "platform": "Platform",
            "driver_version": "1.0", **more}


class TrackTest(unittest.TestCase):
    """Each test works in an empty folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def track(self, *arguments, status=0, **options):
        """Returns standard output, or standard error if it could not run."""
        if status == 2:
            # A fatal error frees nothing.
            options["env"] = {**options.get("env", os.environ), "ASAN_OPTIONS": "detect_leaks=0"}
        done = subprocess.run([TRACK, *map(str, arguments)], cwd=self.folder, text=True,
                              capture_output=True, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def write_run(self, name, results, **about):
        (self.folder / name).write_text(json.dumps({"schema": 1, **about, "results": results}))
        return name

    def read_json(self, name):
        return json.loads((self.folder / name).read_text())

    def record(self, commit, results, *options, **about):
        run = self.write_run("run.json", results, **about)
        return self.track("record", "--db", "h.db", "--commit", commit, *options, run)


class HistoryTest(TrackTest):
    def sql(self, statement):
        with contextlib.closing(sqlite3.connect(self.folder / "h.db", isolation_level=None)) as db:
            return db.execute(statement).fetchall()

    def commits(self, name="a"):
        return re.findall(r"^c\d+", self.track("history", "--db", "h.db", "-c", name), re.M)

    def changes(self, *options, status=0):
        return self.track("changes", "--db", "h.db", *options, status=status)

    def record_series(self, results, first=0):
        for index, result in enumerate(results, first):
            self.record(f"c{index}", [result])
