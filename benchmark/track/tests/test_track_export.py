"""benchmark_track export: each format has what its reader requires."""
import csv
import io
import json
import re
import unittest

from track_support import HOSTILE, TrackTest, device, figure, outcome, sampled

RESULTS = [
    sampled("sampled", 0.002, spread=0.01, value_low=49, value_high=51),
    figure("bare", 0.5),
    outcome("time", "pass", value=3, unit="ms"),
    outcome("own_rate", "pass", value=4, unit="FPS", clock="case", samples=[[4], [5], [2]]),
    outcome(HOSTILE, "fail", message='one, "two"\nthree'),
]
NAMES = ["sampled", "bare", "time", "own_rate"]


class Export(TrackTest):
    def export(self, name, results=RESULTS, **about):
        return self.track("export", "--format", name, self.write_run("run.json", results, **about))

    def test_csv(self):
        rows = list(csv.DictReader(io.StringIO(self.export("csv", devices=[device("A, B")]))))
        self.assertEqual([row["name"] for row in rows], NAMES + ["'" + HOSTILE])
        self.assertEqual([rows[1][key] for key in ("value", "unit", "seconds", "change", "device")],
                         ["0.2", "GB/s", "0.5", "", "A, B"])
        self.assertEqual(rows[-1]["message"], 'one, "two"\nthree')

    def test_markdown(self):
        text = self.export("markdown")
        self.assertRegex(text, r"\| sampled \|.* 50\.0 GB/s \|")
        self.assertLess(text.index("**fail**"), text.index("sampled"))
        self.assertNotRegex(text, r"[^\\]<")

    def test_markdown_groups_by_standing_and_cause(self):
        text = self.export("markdown", [
            *(outcome(f"image_a/{i}", "fail",
                      message=f"check {'rgb'[i % 3]}: a.c:{i}: f({i}, -1e-{i}) gave 0x{i}f")
              for i in range(9)),
            outcome("image_a/odd", "fail", message="a.c:1: CL_INVALID_VALUE", fault="Listed"),
            outcome("b/1", "crash", area="buffer", message="killed"),
            *(outcome(f"image_k/{i}", "expected_fail", message="xy"[i], fault="Rounds wrongly")
              for i in range(2)),
            outcome("b/2", "unexpected_pass", area="buffer", fault="Leaks"),
            *(outcome(f"b/{i}", "skip", area="buffer", message=f"no fp{bits}")
              for i, bits in enumerate([16, 64, 64], 3)),
            outcome("b/6", "pass", area="buffer", message="no images", regressed=True),
        ]).replace("\\", "").replace("*", "")
        self.assertIn("| buffer | 2 |  | 1 | 3 |\n| image | 10 | 2 |  |  |", text)
        self.assertEqual(re.findall(r"^### \w+|(?<=^\| )\d+ \| \w+ \| [^|]*(?= \|)", text, re.M), [
            "### New", "1 | crash | killed", "9 | fail | check r: a.c:0: f(0, -1e-0) gave 0x0f",
            "1 | fail | a.c:1: CL_INVALID_VALUE", "1 | skip | no images",
            "### Fixed", "1 | pass | Leaks", "### Known", "2 | fail | Rounds wrongly",
            "### Skipped", "2 | skip | no fp64", "1 | skip | no fp16"])
        self.assertIn("image_a/5, and 3 more", text)

    def test_markdown_says_that_a_run_ended_early(self):
        self.assertRegex(self.export("markdown", complete=False, ended_early="Got SIGTERM."),
                         r"(?s)^\s*\*\*The run ended early.*Got SIGTERM")

    def test_markdown_shows_why_a_run_ended_as_text(self):
        text = self.export("markdown", complete=False, ended_early="<img src=x> [a](b)")
        self.assertNotRegex(text, r"(?<!\\)(<img|\[a\])")

    def test_markdown_fits_a_pull_request(self):
        many = [figure(f"a/é{i}", 1 + i, params={"n": 1}, counts="xy"[i % 2]) for i in range(10000)]
        many += [outcome(f"b/{i}", "fail", message=f"{i:b}".translate({48: "_", 49: "|"}) * 99)
                 for i in range(300)]
        self.write_run("old.json", many[:10000])
        texts = [self.export("markdown", many),
                 self.track("compare", "old.json", "run.json", "--format", "markdown", status=1)]
        for text in texts:
            self.assertLess(len(text.encode()), 65536)
            self.assertRegex(text, r"(?s)New: 300.*more causes.*a/é1 .*left out.*10000 passed")
        self.assertRegex(texts[0], r"a/é0 .*fastest.*\n.*a/é1 .* 2\.00x")

    def test_google_benchmark(self):
        exported = json.loads(self.export("google-benchmark"))
        self.assertEqual(exported["context"]["json_schema_version"], 1)
        times = {}
        for run in exported["benchmarks"]:
            self.assertEqual((run["time_unit"], run["run_type"], run["cpu_time"]),
                             ("ns", "iteration", run["real_time"]))
            times.setdefault(run["name"], []).append(run["real_time"])
        self.assertEqual(times, {"sampled": [1.96e6, 1.98e6, 2e6, 2.02e6, 2.04e6], "bare": [5e8],
                                 "time": [3e6], "own_rate": [2.5e8, 2e8, 5e8]})

    def test_github_action_benchmark(self):
        entries = json.loads(self.export("github-action-benchmark"))
        self.assertEqual(entries[0], {"name": "sampled", "unit": "us", "value": 2000,
                                      "range": "± 40", "extra": "50.0 GB/s"})
        self.assertEqual([(entry["value"], entry["unit"]) for entry in entries[1:]],
                         [(5e5, "us"), (3000, "us"), (0.25, "1/(FPS)")])

    def test_bencher(self):
        measures = json.loads(self.export("bencher-v0"))
        self.assertEqual(json.loads(self.export("bencher")),
                         {name: [{"measures": each}] for name, each in measures.items()})
        self.assertEqual(measures, {
            "sampled": {"latency": {"value": 2e6, "lower_value": 1.96e6, "upper_value": 2.04e6},
                        "rate-gb-per-s": {"value": 50, "lower_value": 49, "upper_value": 51}},
            "bare": {"latency": {"value": 5e8}, "rate-gb-per-s": {"value": 0.2}},
            "time": {"latency": {"value": 3e6}},
            "own_rate": {"rate-fps": {"value": 4}}})

    def test_each_device_has_its_own_name(self):
        text = self.export("bencher", [figure("a", 1, device=index) for index in (0, 1, 1)],
                           devices=[device(), device()])
        self.assertEqual(list(json.loads(text)), ["a [Card, Platform]", "a [Card #2, Platform]"])


if __name__ == "__main__":
    unittest.main()
