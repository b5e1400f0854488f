"""benchmark_track export: each format has what its reader requires."""
import csv
import io
import json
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
        self.assertEqual(json.loads(self.export("bencher")), {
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
