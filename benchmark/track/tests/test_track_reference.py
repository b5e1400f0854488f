"""Histories of paired runs against a pinned reference. The rates are in test_ratios.c."""
import json
import re
import unittest

from track_support import HistoryTest, figure


def paired(ratio, machine=1.0, margin=0.01, **more):
    """A result whose time is `ratio` times the baseline's, on a machine of that slowness."""
    verdict = "slower" if ratio > 1.03 else "faster" if ratio < 0.97 else "same"
    return figure("a", ratio * machine, verdict="unsure" if margin > 0.03 else verdict,
                  change=ratio - 1, change_low=ratio / (1 + margin) - 1,
                  change_high=ratio * (1 + margin) - 1, baseline_value=0.1 / machine, **more)


class Reference(HistoryTest):
    def setUp(self):
        super().setUp()
        self.count = 0

    def add(self, results, baseline="pinned", **about):
        """A commit for each result. Without a baseline, they are single runs."""
        for result in results:
            against = {"baseline": {"driver": {"build": baseline}}} if baseline else {}
            self.record(f"c{self.count}", [result], driver={"build": f"b{self.count}"},
                        **against, **about)
            self.count += 1

    def test_the_ratio_is_followed_and_the_machine_is_not(self):
        self.add([paired(0.8)] * 4 + [paired(0.8, 1.5)] * 4)
        self.assertNotIn("slower", self.changes("--fail-within", 99))
        self.add([paired(0.84, 0.7)] * 4)
        self.assertRegex(self.changes("--fail-within", 99, status=1),
                         r"slower +\+5.0% +c7 +c8 +0.800 x reference +0.840 x reference .*pinned")
        self.assertRegex(self.track("history", "--db", "h.db"), r"0.840 x reference +█{12} ")
        self.assertIn("against the pinned", self.track("history", "--db", "h.db", "-c", "a"))
        page = self.track("report", "--db", "h.db", "-o", "-")
        trend = json.loads(re.findall(r'data-kind="result">(.*?)</script>', page, re.S)[0])["trend"]
        self.assertEqual((trend["is_ratio"], trend["values"]), (True, [0.8] * 8 + [0.84] * 4))

    def test_a_verdict_tells_at_once_and_gives_way_to_the_step(self):
        self.add([paired(1)] * 6 + [paired(1.1)])
        self.assertRegex(self.changes("--fail-within", 1, status=1), r"\(baseline\) +c6")
        self.add([paired(1.1)] * 4)
        self.assertRegex(self.changes("--fail-within", 9, status=1), r"(?s)c5 +c6 .*1 change in")
        self.add([paired(1.3)])
        self.assertRegex(self.changes("--fail-within", 1, status=1), r"\(baseline\) +c11")

    def test_another_reference_is_no_step(self):
        self.add([paired(1)] * 6)
        for _ in range(6):
            self.add([paired(1.3)], "another")
            self.assertRegex(self.changes("--fail-within", 99),
                             r"(?s)reference changed +c5 +c6 +\+30.0% against.*1 change in")
        self.add([paired(1.5)], "another")
        self.changes("--fail-within", 1, status=1)

    def test_a_slowdown_against_a_new_reference_from_this_history_counts(self):
        self.add([paired(1)] * 6)
        self.add([paired(1.3)], "b5")
        self.changes("--fail-within", 1, status=1)

    def test_single_runs_among_paired_ones_add_no_drift(self):
        self.add([figure("a", 1)] * 4 + [figure("a", 3)] * 4, None)
        for seconds in [1] * 5 + [9] * 5:
            self.add([figure("a", seconds)], None)
            self.add([paired(1, seconds)])
        self.assertNotRegex(self.changes(), r"slower +\S+ +c\d\d")
        self.assertRegex(self.changes(), r"slower +\+200.0% +c3 +c4 +0.100 GB/s")

    def test_a_moving_baseline_is_no_reference(self):
        for ratio in [1] * 5 + [1.02] * 5:
            self.add([paired(ratio, 1 / ratio)], f"b{self.count - 1}")
        self.assertIn("0 changes", self.changes("--threshold", 1))
        self.assertNotIn("reference", self.track("history", "--db", "h.db"))

    def test_a_stored_run_is_no_reference(self):
        self.add([paired(1)] * 6, paired=False)
        self.assertNotIn("reference", self.track("history", "--db", "h.db"))

    def test_unsure_results_count_for_what_their_intervals_allow(self):
        self.add([paired(1)] * 8 + [paired(1.2, margin=0.5)] * 4)
        self.assertRegex(self.changes(), "0 changes.*too wide")
        self.add([paired(1.2, margin=0.04)] * 5)
        self.assertRegex(self.changes(), r"slower +\+20.0% +c7 ")
        self.assertNotIn("too wide", self.changes())

    def test_a_change_of_work_is_no_step(self):
        self.add([paired(0.8, work="x")] * 5 + [paired(0.9, work="y")] * 5)
        text = self.changes("--fail-within", 99)
        self.assertRegex(text, r"case changed +c4 +c5")
        self.assertNotIn("slower", text)

    def test_bencher_gets_the_ratio(self):
        run = self.write_run("run.json", [paired(1.25)])
        measures = json.loads(self.track("export", "--format", "bencher-v0", run))["a"]
        self.assertEqual(measures["time-against-baseline"]["value"], 1.25)


if __name__ == "__main__":
    unittest.main()
