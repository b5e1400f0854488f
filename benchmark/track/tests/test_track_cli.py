"""Usage, and files that are not what they should be."""
import subprocess
import unittest

from track_support import TRACK, TrackTest, figure

COMMANDS = "compare record history changes bisect report export merge".split()
READERS = [["compare", "good.json"], ["record", "--db", "h.db", "--commit", "a"],
           ["report", "-o", "out"], ["export", "--format", "csv"], ["merge", "-o", "out"]]


class Usage(TrackTest):
    def test_help(self):
        overview = self.track("--help")
        for command in COMMANDS:
            self.assertIn(f"\n  {command} ", overview)
            text = self.track(command, "--help")
            self.assertIn(f"Usage: benchmark_track {command} ", text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80, text)

    def test_mistakes(self):
        run = self.write_run("a.json", [figure("a", 1)])
        mistakes = [
            ([], "Usage"),
            (["recrod"], "did you mean 'record'"),
            (["record", "--db", "h.db", run], "needs --commit"),
            (["record", "--db", "h.db", "--commit", " ", run], "--commit is blank"),
            (["record", "--db", "h.db", "--commit", "a", "--date", "today", run], "'today'"),
            (["compare", run], "missing"),
            (["compare", run, run, "third"], "'third'"),
            (["compare", "--threshold", "5x", run, run], "'5x'"),
            (["compare", "--nope", run, run], "--nope"),
            (["changes"], "needs --db"),
            (["export", "--format", "xml", run], "google-benchmark"),
            (["report", "-o", "x.html"], "either --db"),
            (["report", run, "-o", run], "is an input"),
            (["report", run, "-o", "no/such/x.html"], "no/such/x.html"),
        ]
        for arguments, message in mistakes:
            with self.subTest(arguments):
                self.assertIn(message, self.track(*arguments, status=2))
        self.assertEqual([path.name for path in self.folder.iterdir()], [run])

    def test_bad_results_files(self):
        self.write_run("good.json", [figure("a", 1)])
        (self.folder / "cut.json").write_text((self.folder / "good.json").read_text()[:40])
        (self.folder / "foreign.json").write_text('{"benchmarks": []}')
        (self.folder / "newer.json").write_text('{"schema": 2, "results": []}')
        with open(self.folder / "huge.json", "wb") as huge:
            huge.truncate(1 << 30)
        causes = {"cut.json": "truncated", "foreign.json": "not a Clafoutis", "newer.json": "newer",
                  "huge.json": "too large", "absent.json": "No such file"}
        for reader in READERS:
            for name, cause in causes.items():
                with self.subTest(reader=reader, name=name):
                    self.assertRegex(self.track(*reader, name, status=2), f"{name}: .*{cause}")
        self.assertFalse((self.folder / "out").exists() or (self.folder / "h.db").exists())

    def test_full_output(self):
        run = self.write_run("a.json", [figure("a", 1)])
        with open("/dev/full", "w") as full:
            done = subprocess.run([TRACK, "compare", run, run], cwd=self.folder, stdout=full,
                                  stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)

    def test_links_no_opencl(self):
        libraries = subprocess.check_output(["ldd", TRACK], text=True)
        self.assertIn("jansson", libraries)
        self.assertNotIn("OpenCL", libraries)


if __name__ == "__main__":
    unittest.main()
