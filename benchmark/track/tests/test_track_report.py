"""benchmark_track report, as headless Chromium shows it."""
import sys
import unittest

from browser import CHROMIUM, Browser
from support import SKIPPED
from track_support import HOSTILE, TrackTest, device, figure, outcome, sampled

RUN = [
    *(sampled(f"add/{method}_{n}", seconds * n, family=f"add/{method}_{{n}}", params={"n": n})
      for method, seconds in [("scalar", 4e-6), ("tuned", 1e-6)] for n in (1000, 8000, 64000)),
    outcome("broken/" + "long_" * 30, "fail", message=HOSTILE, output="printed " + HOSTILE,
            command="utest_run -c broken"),
    figure("add/phases", 1, params={"n": 1000}, details={"unranked": True}),
    outcome(HOSTILE, "skip"),
]


class Report(TrackTest):
    browser: Browser

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def show(self, *source):
        """Also checks what holds for every page."""
        page = self.folder / "report.html"
        self.track("report", *source, "-o", page)
        backgrounds = []
        for width, scheme in [(360, "dark"), (1200, "light")]:
            self.browser.open(page, width=width, scheme=scheme)
            self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
            self.assertEqual(self.browser.seen("Log.entryAdded"), [])
            requests = self.browser.seen("Network.requestWillBeSent")
            self.assertEqual([each["request"]["url"] for each in requests], [page.as_uri()])
            used_width = self.browser.evaluate("document.documentElement.scrollWidth")
            self.assertLessEqual(used_width, width)
            backgrounds.append(self.browser.evaluate("getComputedStyle(document.body).background"))
        self.assertNotEqual(*backgrounds)
        self.assertEqual(self.browser.texts("img"), [])
        self.assertNotRegex(" ".join(self.browser.texts("header, main")), "undefined|NaN|null")

    def test_run(self):
        self.show(self.write_run("run.json", RUN, devices=[device(HOSTILE)]))
        texts = self.browser.texts
        self.assertEqual(texts("h2")[0], "Failures")
        self.assertEqual(texts("#worse pre"), ["printed " + HOSTILE, "utest_run -c broken"])
        self.assertEqual(texts(".methods:first-child .bars span"),
                         ["tuned_1000", "100 GB/s", "fastest", "scalar_1000", "25 GB/s", "4×"])
        self.assertEqual(len(texts(".sizes circle")), 6)
        self.browser.point_at(".sizes circle")
        self.assertIn("add/scalar_1000", texts("#tooltip")[0])

        self.browser.type_into("#filter", "TUNED 8000")
        self.assertEqual(texts(".name"), ["add/tuned_8000"])
        self.browser.type_into("#filter", "nothing like it")
        self.assertEqual(texts("h2"), ["No result matches."])

    def test_comparison(self):
        self.write_run("old.json", [figure(name, 1) for name in "abcde"])
        self.write_run("new.json", list(map(figure, "abcd", [0.4, 2, 3, 1])))
        self.track("compare", "old.json", "new.json", "--json", "c.json", status=1)
        self.show("c.json")
        texts = self.browser.texts
        self.assertEqual(texts("h2")[:2], ["What got worse", "Comparison"])
        self.assertEqual(texts("#worse .badge"), ["slower +200.0%", "slower +100.0%"])
        self.assertEqual(texts("#comparison .name"), ["d", "a", "e"])
        self.assertEqual(len(texts(".whisker")), 4)

    def test_history(self):
        for index in range(14):
            slow = figure("slow", 1 if index < 7 else 1.5, value_low=0.06, value_high=0.11)
            crashed = outcome("broken", "crash", output="core")
            broken = figure("broken", 1) if index < 12 else crashed
            self.record(f"c{index}", [figure("flat", 1), slow, broken, outcome("test", "pass")])
        self.show("--db", "h.db")
        texts = self.browser.texts
        self.assertEqual(texts("h2")[:2], ["What got worse", "Trends"])
        self.assertEqual(texts("#worse .badge"), ["began to fail", "slower +50.0%"])
        self.assertEqual(texts("#worse code"), ["c11", "c12", "c6", "c7"])
        self.assertEqual(texts("#worse pre"), ["core"])
        self.assertEqual(texts(".trend h3"), ["slow", "broken", "flat"])
        self.assertEqual([len(texts(f".trend .{part}")) for part in ("band", "event", "shade")],
                         [3, 2, 1])
        self.browser.point_at(".trend .event")
        self.assertRegex(texts("#tooltip")[0], r"^c7.*0.0667 GB/s \(0.06 to 0.11\)slower \+50.0%")

    def test_thousands_of_results_come_a_page_at_a_time(self):
        self.show(self.write_run("run.json", [outcome(f"t/{i}", "pass") for i in range(3000)]))
        self.assertEqual(len(self.browser.texts(".row")), 50)
        self.browser.evaluate("document.querySelector('button').click()")
        self.assertEqual(self.browser.texts(".name")[-1], "t/549")
        self.browser.type_into("#filter", "t/2999")
        self.assertEqual(self.browser.texts(".name"), ["t/2999"])


if __name__ == "__main__":
    if not CHROMIUM:
        print("Skipped: chromium is not on PATH")
        sys.exit(SKIPPED)
    unittest.main()
