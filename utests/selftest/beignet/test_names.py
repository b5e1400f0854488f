"""Cases written for Beignet, in C and in C++."""

import support


class BeignetTest(support.RunnerTest):
    runner = [support.BUILD / "beignet_run"]


class FromC(BeignetTest):
    def test_every_sound_case_passes(self):
        run = self.run_cases("legacy_*")
        self.assertEqual(set(run.statuses.values()), {"pass"})
        self.assertEqual(run["legacy_ulps"]["output"], "limit 4\n")

    def test_relaxed_limits(self):
        run = self.run_cases("legacy_ulps", environment={"OCL_STRICT_CONFORMANCE": "0"})
        self.assertEqual(run["legacy_ulps"]["output"], "limit 8192\n")

    def test_early_return_is_a_skip(self):
        for result in self.run_cases("capability_*").results:
            self.assertEqual(result["status"], "pass" if "output" in result else "skip")

    @support.needs_pocl
    def test_capabilities_of_pocl(self):
        run = self.run_cases("capability_double", "capability_subgroups_short",
                             *support.with_faults("none"))
        self.assertEqual(list(run.statuses.values()), ["pass", "skip"])
        self.assertIn("cl_intel_subgroups", run.results[1]["message"])
        run = self.run_cases("legacy_subgroups", *support.with_faults("none"))
        self.assertEqual(run.statuses, {"benchmark_legacy_subgroups": "skip"})


class FromCpp(BeignetTest):
    def setUp(self):
        super().setUp()
        if "legacy_create" not in self.listed("-l"):
            self.skipTest("built without a C++ compiler")

    def test_destructors_run_however_a_case_ends(self):
        run = self.run_cases("-a", "ends_*", "-x", "ends_unseen", status=1)
        for name, status, phrase in [("ends_by_assertion", "fail", "not ninety-nine"),
                                     ("ends_inside_helper", "fail", "no_such_kernel.cl"),
                                     ("ends_by_error", "fail", "CL_OUT_OF_RESOURCES"),
                                     ("ends_by_exception", "fail", "uncaught exception: vector"),
                                     ("ends_by_skip", "skip", "9.9")]:
            self.assertEqual((run[name]["status"], run[name]["output"]),
                             (status, "destructor ran\n"))
            self.assertIn(phrase, run[name]["message"])
        self.assertRegex(run["ends_by_assertion"]["message"], r"habits\.cpp:\d+")

    def test_swallowed_failure_still_fails(self):
        self.assertEqual(self.run_cases("ends_unseen", status=1).statuses, {"ends_unseen": "fail"})

    def test_known_issue(self):
        self.assertEqual(self.listed("-li"), ["ends_by_error"])

    def test_rand_is_seeded_for_each_case(self):
        first, second = self.run_cases("legacy_random", "--repeat", "2").results
        other = self.run_cases("legacy_random", "--seed", "2").results[0]
        self.assertEqual(first["output"], second["output"])
        self.assertNotEqual(first["output"], other["output"])

    def test_benchmark(self):
        self.assertRegex(self.printed("-c", "benchmark_legacy_scale"), r"\[Result: 8(\.0+)? GB/S\]")

    def test_benchmark_that_fails_or_skips(self):
        run = self.run_cases("benchmark_unfit", "benchmark_wrong", status=1)
        self.assertEqual(run.statuses, {"benchmark_unfit": "skip", "benchmark_wrong": "fail"})
        self.assertIn("a wrong result", run["benchmark_wrong"]["message"])

    def test_only_names_choose_the_kind_of_run(self):
        self.assertIn("legacy_create", self.listed("-l", "--junit", "benchmark_wrong.xml"))
        self.assertEqual(self.listed("-l", "--casename=benchmark_wrong"), ["benchmark_wrong"])


if __name__ == "__main__":
    support.main()
