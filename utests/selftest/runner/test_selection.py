"""Listing and choosing cases, and refusing a bad command line."""

import support
from support import BUILD

LETTERS = [f"traced/{letter}" for letter in "abcdefghijkl"]


class Listing(support.RunnerTest):
    def test_sets(self):
        default = self.listed("-l")
        self.assertEqual([name for name in default if name.startswith("traced")], LETTERS)
        self.assertEqual(self.listed("--list"), default)
        self.assertEqual(set(self.listed("-la")), {*default, "traced/slow", "traced/issue"})
        self.assertEqual(self.listed("-li"), ["traced/issue"])

    def test_needs_no_driver(self):
        nowhere = {"OCL_ICD_VENDORS": str(self.folder)}
        self.assertIn("traced/a", self.listed("-l", environment=nowhere))

    def test_describe(self):
        self.assertIn("sized\t1\tRecords its parameters.", self.listed("--describe"))

    def test_fifty_thousand_variants(self):
        many = {"SELFTEST_VARIANTS": "50000"}
        self.assertEqual(len(self.listed("-l", "numerous", environment=many)), 50000)
        self.assertEqual(self.run_cases("numerous/49999", environment=many).statuses,
                         {"numerous/49999": "pass"})

    def test_shipped_names(self):
        for runner in "utest_run", "benchmark_run":
            names = self.execute(BUILD / runner, "-la").splitlines()
            self.assertEqual(len(names), len(set(names)))
            self.assertIn("vector_add", {name.split("/")[0] for name in names})
            for name in names:
                self.assertRegex(name, r"^\w+(/[\w-]+)?$")


class Choosing(support.RunnerTest):
    def test_forms_of_a_name(self):
        for arguments, expected in [
            (["-c", "traced/b"], ["traced/b"]),
            (["--casename", "traced/b"], ["traced/b"]),
            (["traced/b", "-c", "traced/a", "traced/b"], ["traced/a", "traced/b"]),
            (["-c", "traced/a,traced/c"], ["traced/a", "traced/c"]),
            (["trace*/[a-c]", "-x", "traced/b"], ["traced/a", "traced/c"]),
            (["benchmark_traced/a"], ["traced/a"]),
            (["traced"], [*LETTERS, "traced/slow", "traced/issue"]),
            (["-n", "traced"], LETTERS),
            (["traced*"], LETTERS),
            (["-a", "traced*"], [*LETTERS, "traced/slow", "traced/issue"]),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.listed("-l", *arguments), expected)

    def test_only_the_selection_runs(self):
        run = self.run_cases("traced/[a-c]", "-x", "traced/b")
        self.assertEqual(run.names, ["traced/a", "traced/c"])
        self.assertEqual(self.traced_words(), ["a", "c"])

    def test_unknown_name_suggests_the_nearest(self):
        self.assert_refused(["-c", "tarced"], "'tarced'", ": traced")
        self.assert_refused(["traced/a", "sized/3x6"], "sized/3x5")
        self.assert_refused(["-x", "nothing*"], "'nothing*'")
        self.assert_refused(["traced", "-x", "traced"], "empty")

    def test_param_changes_the_work_and_the_name(self):
        run = self.run_cases("sized", "--param", "height=700")
        self.assertEqual(run.statuses, {"sized/3x700": "pass"})
        self.assertEqual(self.traced_words(), ["3x700"])

    def test_bad_param(self):
        for param in "width", "width=", "width=0", "width=-1", "width=1.5", "width=" + "9" * 30:
            with self.subTest(param):
                self.assert_refused(["sized", "--param", param], "--param")
        self.assert_refused(["sized", "--param", "depth=2"], "'depth'", "width")

    def test_bad_options(self):
        for arguments in [["--no-such-flag"], ["-j", "0"], ["-j", "many"], ["--timeout", "-1"],
                          ["--timeout", "nan"], ["--seed", "x"], ["--repeat", "0"], ["--env", "X"],
                          ["--shard", "3"], ["--shard", "0/2"], ["--shard", "3/2"], ["--resume"],
                          ["--wrap", "a | b"], ["--baseline-env", "A=1"], ["--json"]]:
            with self.subTest(arguments):
                self.assert_refused(["traced", *arguments], arguments[0])

    def test_help(self):
        self.assert_holds(self.printed("--help"), "--casename", "--shard", "Exit status")
        self.assertIn("--baseline-driver", self.execute(BUILD / "benchmark_run", "--help"))


class Order(support.RunnerTest):
    def test_shards_are_even_disjoint_and_complete(self):
        whole = self.listed("-l")
        shards = [self.listed("-l", "--shard", f"{index}/5") for index in range(1, 6)]
        self.assertCountEqual(sum(shards, []), whole)
        self.assertLessEqual(max(map(len, shards)) - min(map(len, shards)), 1)

    def test_shard_runs_what_it_lists(self):
        run = self.run_cases("traced*", "--shard", "2/3", "--shuffle", "--seed", "9")
        self.assertCountEqual(run.names, self.listed("-l", "traced*", "--shard", "2/3"))
        self.assertEqual((run.about["shard"]["index"], run.about["shard"]["count"]), (2, 3))

    def test_empty_shard_still_writes_results(self):
        self.assertEqual(self.run_cases("traced/a", "--shard", "2/2").results, [])

    def test_repeat(self):
        self.assertEqual(len(self.run_cases("traced/[ab]", "--repeat", "3").results), 6)
        self.assertEqual(self.traced_words(), ["a", "b"] * 3)

    def test_shuffle_follows_the_seed(self):
        for seed in "5", "5", "6":
            self.printed("traced*", "--shuffle", "--seed", seed)
        first, again, other = (self.traced_words()[at:at + 12] for at in (0, 12, 24))
        self.assertEqual(first, again)
        self.assertCountEqual(first, other)
        self.assertNotIn(first, [other, sorted(first)])

    def test_input_depends_on_seed_and_name_alone(self):
        self.printed("traced/[ab]")
        self.printed("traced/b")
        self.printed("traced/b", "--seed", "2")
        of_a, of_b, alone, reseeded = (number for _, _, number in self.trace())
        self.assertEqual(of_b, alone)
        self.assertNotIn(of_b, [of_a, reseeded])

    def test_jobs_run_each_variant_once_in_several_workers(self):
        self.assertEqual(self.run_cases("traced*", "-j", "3").names, LETTERS)
        self.assertCountEqual(self.traced_words(), "abcdefghijkl")
        self.assertEqual(len({process for process, _, _ in self.trace()}), 3)

    def test_fail_fast(self):
        run = self.run_cases("failing/bytes", "traced", "--fail-fast", status=1)
        self.assertEqual((run.names, run.about["complete"]), (["failing/bytes"], False))
        self.assertEqual(self.trace(), [])


if __name__ == "__main__":
    support.main()
