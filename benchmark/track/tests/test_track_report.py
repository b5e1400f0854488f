"""benchmark_track report, as a headless browser shows it. The first argument names the browser."""
import sys
import unittest

from browser import Browser
from chromium import Chromium
from firefox import Firefox
from support import SKIPPED
from track_support import HOSTILE, TrackTest, checked, device, figure, outcome, sampled

RUN = [
    *(sampled(f"add/{method}_{n}", seconds * n, family=f"add/{method}_{{n}}", params={"n": n})
      for method, seconds in [("scalar", 4e-6), ("tuned", 1e-6)] for n in (1000, 8000, 64000)),
    outcome("broken/" + "long_" * 30, "fail", message=HOSTILE, output="printed " + HOSTILE,
            command="utest_run -c broken"),
    figure("add/phases", 1, params={"n": 1000}, details={"unranked": True}),
    outcome(HOSTILE, "skip"),
]
BIG_RUN = [
    *(outcome(f"image_copy/{i}", "fail", message=f"a.c:{i}: got CL_INVALID_VALUE at {i}")
      for i in range(90)),
    *(outcome(f"builtin_cos/{i}", "fail", message=f"cos({i}) is wrong") for i in range(23)),
    *(outcome(f"buffer_map/{i}", "crash", message="killed", command=f"utest_run -c buffer_map/{i}")
      for i in range(2)),
    *(checked(f"builtin_sin/{i}", "expected_fail", plain="pass", nan="expected_fail")
      | {"fault": "Loses the sign"} for i in range(3)),
    outcome("builtin_tan/0", "unexpected_pass", tolerated=True),
    *(outcome(f"image_fill/{i}", "skip", message="no images") for i in range(4)),
]


class Report(TrackTest):
    browser_class: type[Chromium] | type[Firefox]
    browser: Browser

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.browser_class()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.evaluate("window.errors"), [])
        self.assertEqual(self.texts("img"), [])
        self.assertNotRegex(" ".join(self.texts("header, main, dialog")),
                            r"undefined|NaN|null|\[object")

    def texts(self, selector):
        return self.browser.texts(selector)

    def show(self, *source):
        """Also checks what holds for every page."""
        self.track("report", *source, "-o", "report.html")
        self.url = (self.folder / "report.html").as_uri()
        for width in 360, 1200:
            self.browser.open(self.url, width)
            self.assertTrue(self.browser.node("html", "scrollWidth <= innerWidth"))
            if isinstance(self.browser, Chromium):
                self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
                self.assertEqual(self.browser.seen("Log.entryAdded"), [])
                requests = self.browser.seen("Network.requestWillBeSent")
                self.assertEqual([each["request"]["url"] for each in requests], [self.url])

    def matches(self, words):
        self.browser.type_into("#filter", words)
        return int(self.texts("#matches")[0].split()[0])

    def test_run(self):
        self.show(self.write_run("run.json", RUN, devices=[device(HOSTILE)], complete=False))
        self.assertEqual(self.texts("h2")[0], "New failures")
        self.assertIn("ended early", self.texts("header p")[0])
        self.browser.point("#worse .row summary", "click")
        self.assertEqual(self.texts("#worse pre"),
                         [HOSTILE, "printed " + HOSTILE, "utest_run -c broken"])
        self.assertEqual(self.texts(".methods:first-child .bars span"),
                         ["tuned_1000", "100 GB/s", "fastest",
                          "scalar_1000", "25 GB/s", "4× slower"])
        self.assertEqual(len(self.texts(".sizes circle")), 6)
        self.browser.point(".sizes circle")
        self.assertIn("add/scalar_1000", self.texts(".readout")[0])

        self.assertEqual(self.matches("TUNED 8000"), 1)
        self.assertEqual(self.texts(".name"), ["add/tuned_8000"])
        self.assertEqual(self.matches("nothing like it"), 0)
        self.assertEqual(self.texts("h2"), ["No result matches."])

    def test_follows_the_colour_scheme(self):
        if not isinstance(self.browser, Chromium):
            self.skipTest("only Chromium lets a test choose the scheme")
        self.show(self.write_run("run.json", RUN))
        backgrounds = []
        for scheme in "dark", "light":
            self.browser.use_scheme(scheme)
            backgrounds.append(self.browser.evaluate("getComputedStyle(document.body).background"))
        self.assertNotEqual(*backgrounds)

    def test_a_big_run_is_grouped(self):
        self.show(self.write_run("run.json", BIG_RUN))
        self.assertEqual(self.texts("#worse summary b"), ["2", "90", "23"])
        self.assertEqual(self.texts("#worse summary .badge"), ["crash", "fail", "fail"])
        self.assertEqual(self.texts("#areas tr:nth-child(3) > *"),
                         ["builtin", "23", "3", "1", "", ""])
        self.assertEqual(self.texts("#known summary > span"), ["Loses the signbuiltin"])
        self.assertEqual(self.texts("#skipped summary b"), ["4"])
        self.browser.point("#areas tr:nth-child(3) td a", "click")
        self.assertEqual(self.texts("#matches"), ["23 of 123 match"])

    def test_the_filter_finds_what_the_page_shows(self):
        self.show(self.write_run("run.json", BIG_RUN, devices=[device("Radeon")]))
        for words, count in [("failing", 115), ("fail", 115), ("cl_invalid", 90), ("sign", 3),
                             ("radeon crash", 2), ("known faults", 3), ("nan", 3)]:
            self.assertEqual(self.matches(words), count, words)

    def test_the_address_holds_the_filter_and_the_open_case(self):
        self.show(self.write_run("run.json", BIG_RUN))
        self.matches("crash")
        self.browser.point("#worse .name a", "click")
        self.assertEqual(self.texts("dialog[open] h2"), ["buffer_map/0"])
        link = self.browser.evaluate("location.href")
        self.browser.back()
        self.assertEqual(self.texts("dialog[open], #matches"), ["2 of 123 match"])
        self.browser.back()
        self.assertEqual(self.browser.node("#filter", "value"), "")
        self.assertEqual(self.texts("#worse summary b"), ["2", "90", "23"])

        self.browser.open(link)
        self.assertEqual(self.texts("#matches, dialog[open] h2"),
                         ["2 of 123 match", "buffer_map/0"])
        self.browser.press("Escape")
        self.assertEqual(self.browser.evaluate("location.hash"), "#filter=crash")

    def test_a_command_is_copied_by_keyboard(self):
        self.show(self.write_run("run.json", BIG_RUN))
        self.browser.open(self.url + "#case=buffer_map/1")
        self.browser.evaluate("addEventListener('copy', () => window.copied = `${getSelection()}`)")
        self.browser.press("Tab", "Enter")
        self.assertEqual(self.browser.evaluate("window.copied").strip(),
                         "utest_run -c buffer_map/1")
        self.assertEqual(self.texts(".command button"), ["Copied"])

    def test_sizes_are_labelled_in_their_unit(self):
        self.show(self.write_run("run.json", [
            figure(f"copy/whole_{kib}KiB", 1, family="copy/whole_{kib}KiB", params={"kib": kib})
            for kib in (4, 16384)]))
        self.assertEqual(self.texts(".sizes .caption, .legend"), ["GB/s against size", "● whole"])
        self.assertEqual(self.texts(".sizes text")[-2:], ["4 KiB", "16 MiB"])
        self.browser.node(".plot", "focus()")
        self.browser.press("ArrowRight")
        self.assertIn("at 16 MiB", self.texts(".readout")[0])

    def test_comparison(self):
        for name, results in [("old", [figure(name, 1) for name in "abcde"]),
                              ("new", list(map(figure, "abcd", [0.4, 2, 3, 1])))]:
            self.write_run(f"{name}.json", results, driver={"path": "my.so", "fingerprint": name})
        self.track("compare", "old.json", "new.json", "--json", "c.json", status=1)
        self.show("c.json")
        self.assertEqual(self.texts("dd")[:2], ["my.so, build new", "my.so, build old"])
        self.assertIn("Threshold10%", self.texts("dl")[0])
        self.assertEqual(self.texts("#worse .badge"), ["slower +200.0%", "slower +100.0%"])
        self.assertEqual(self.texts("#worse .row:last-child .axis text"), ["−66.7%", "0", "+200%"])
        self.assertEqual(self.texts("#comparison .name"), ["d", "a"])
        self.assertIn("vanished", self.texts("#skipped")[0])
        self.assertEqual(len(self.texts(".whisker")), 4)

    def show_history(self):
        for index in range(14):
            slow = figure("slow", 1 if index < 7 else 1.5, value_low=0.06, value_high=0.11)
            crashed = outcome("broken", "crash", output="core")
            broken = figure("broken", 1) if index < 12 else crashed
            left = [outcome("left", "fail")] if index < 2 else []
            self.record(f"c{index}", [figure("flat", 1), slow, broken, *left])
        self.show("--db", "h.db")

    def test_history(self):
        self.show_history()
        self.assertEqual(self.texts(".tiles a"),
                         ["1failing", "1slower", "2passing", "1no longer run"])
        self.assertEqual(self.texts("#worse .badge"), ["began to fail", "slower +50.0%"])
        self.assertEqual(self.texts("#worse code"), ["c11", "c12", "c6", "c7"])
        self.assertEqual(self.texts(".trend h3"), ["slow", "broken", "flat"])
        parts = [len(self.texts(f".trend .{part}")) for part in ("band", "event", "shade")]
        self.assertEqual(parts, [3, 2, 1])
        self.browser.point("#worse .row:last-child .name a", "click")
        self.assertEqual(self.texts("dialog[open] h2, dialog .badge"), ["slow", "slower +50.0%"])
        self.assertEqual(len(self.texts("dialog .curve")), 1)
        self.browser.press("Escape")
        self.assertEqual([self.matches(commit) for commit in ("c7", "c13")], [1, 4])

    def test_a_trend_is_read_by_mouse_keyboard_and_finger(self):
        self.show_history()
        at_the_step = r"^c7.*0.0667 GB/s \(0.06 to 0.11\)slower \+50.0%"
        self.browser.point(".trend .event")
        self.assertRegex(self.texts(".readout")[0], at_the_step)
        self.browser.point("h1")
        self.assertEqual(self.texts(".readout")[0], "")

        self.browser.node(".trend a", "focus()")
        self.browser.press("Tab", "ArrowLeft")
        self.assertEqual(self.texts(".readout code"), ["c6"])
        self.browser.press("End")
        self.assertEqual(self.texts(".readout code"), ["c13"])

        self.browser.point("h1", "tap")
        self.assertEqual(self.texts(".readout code"), [])
        self.browser.point(".trend .event", "tap")
        self.assertRegex(self.texts(".readout")[0], at_the_step)

    def test_a_step_in_doubt_shows_it(self):
        for index, seconds in enumerate([1] * 8 + [1.2] + [1.5] * 8):
            self.record(f"c{index}", [figure("a", seconds)])
        self.show("--db", "h.db")
        self.assertRegex(self.texts("#worse .row")[0],
                         "c7 → c9somewhere between; most likely c[89]")
        self.assertEqual(len(self.texts(".doubt")), 1)

    def test_thousands_of_results_come_a_page_at_a_time(self):
        self.show(self.write_run("run.json", [outcome(f"t/{i}", "pass") for i in range(3000)]))
        self.assertEqual(len(self.texts(".row")), 50)
        self.browser.point(".more", "click")
        self.assertEqual(self.texts(".name")[-1], "t/549")
        self.matches("t/2999")
        self.assertEqual(self.texts(".name"), ["t/2999"])


if __name__ == "__main__":
    chosen = sys.argv.pop(1)
    Report.browser_class = Chromium if chosen == "chromium" else Firefox
    if not Report.browser_class.program:
        print(f"Skipped: {chosen} is not on PATH")
        sys.exit(SKIPPED)
    unittest.main()
