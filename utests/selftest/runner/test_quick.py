"""--quick: what it chooses, and how it goes with the other options."""

import support
from support import BUILD, SOURCE

QUICK = [f"traced/{letter}" for letter in "abdk"]


class Choosing(support.RunnerTest):
    def test_a_case_without_a_row_is_in_the_set(self):
        others = self.listed("-l", "-x", "traced", "-x", "sized")
        self.assertEqual(sorted(self.listed("-l", "--quick")), sorted(others + QUICK))

    def test_a_name_means_its_part_of_the_set_or_else_all_that_it_usually_means(self):
        for arguments, expected in [
            (["traced"], QUICK),
            (["-n", "traced"], QUICK),
            (["traced/[b-e]"], ["traced/b", "traced/d"]),
            (["traced", "-x", "traced/[ac]"], QUICK[1:]),
            (["traced/[ef]"], ["traced/e", "traced/f"]),
            (["traced/slow", "traced/c", "traced/[de]"], ["traced/c", "traced/d", "traced/slow"]),
            (["sized", "traced"], ["sized/3x5", *QUICK]),
            (["traced", "--shard", "2/2"], QUICK[2:]),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.listed("-l", "--quick", *arguments), expected)

    def test_saved_cases_are_all_in_the_set(self):
        saved = [BUILD / "utest_run", "-l", "--cases", SOURCE / "docs/examples/cases"]
        self.assertEqual(self.execute(*saved, "--quick"), self.execute(*saved))

    def test_refusals(self):
        for other in ["-a"], ["-la"], ["-li"], ["--fuzz", 1]:
            self.assert_refused(["--quick", *other], "--quick is a part of the default set")
        self.assert_refused(["--quick", "traced/[cd]", "-x", "traced/d"], "the quick set has none")
        self.assertIn("--quick", self.execute(BUILD / "benchmark_run", "--quick", status=2))

    def test_a_stale_row_is_refused(self):
        for case, variants, named in [("trace", "", "trace/*"), ("traced", "a z*", "traced/z*"),
                                      ("traced", "* !z", "traced/z"),
                                      ("traced", "slow", "traced/slow")]:
            row = {"SELFTEST_QUICK_CASE": case, "SELFTEST_QUICK_VARIANTS": variants}
            self.assert_refused(["--quick", "-l"], f"OCL_QUICK_SET has {named},", environment=row)

    def test_the_shipped_set_has_no_stale_row_and_no_area_is_missing(self):
        quick, default = (set(self.execute(BUILD / "utest_run", "-l", *more).splitlines())
                          for more in (["--quick"], []))
        self.assertEqual(quick - default, set())
        self.assertLess(len(quick), len(default))
        for area in SOURCE.glob("utests/cases/*/"):
            if area.is_dir():
                self.assertTrue(any(name.startswith(area.name) for name in quick), area)


class Running(support.RunnerTest):
    def test_the_summary_says_that_it_was_the_quick_set(self):
        run = self.run_cases("--quick", "-n", "traced")
        self.assertEqual(run.names, QUICK)
        self.assertIn("This was the quick set; a run without --quick adds 8 more.", run.text)

    def test_expectations_of_the_other_variants_are_kept_and_not_judged(self):
        known = self.write("known.txt", "traced/c,Fail\ntraced/e,Skip\n")
        self.printed("--quick", "traced", "--expect", known, "--write-expectations", known)
        self.assert_holds(known.read_text(), "traced/c,Fail", "traced/e,Skip")

    def test_a_rerun_leaves_out_no_failure(self):
        known = self.write("known.txt", "traced/a,Fail\ntraced/c,Fail\n")
        self.printed("traced/[a-d]", "--expect", known, "--json", "old.json", status=1)
        self.assertEqual(self.run_cases("--quick", "--rerun", "old.json").names,
                         ["traced/a", "traced/c"])


if __name__ == "__main__":
    support.main()
