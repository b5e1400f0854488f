"""Cases written for Beignet, in C and in C++."""

import support

# What each case asks for, in order.
EXTENSIONS = {
    "capability_double": ["cl_khr_fp64"],
    "capability_half": ["cl_khr_fp16"],
    "capability_subgroups": ["cl_intel_subgroups"],
    "capability_subgroups_short": ["cl_intel_subgroups", "cl_intel_subgroups_short"],
    "capability_reqd_subgroup": ["cl_intel_subgroups", "cl_intel_required_subgroup_size"],
    "capability_media_block_io": ["cl_intel_subgroups", "cl_intel_media_block_io"],
    "capability_motion_estimation": ["cl_intel_motion_estimation"],
    "capability_avc_motion_estimation": ["cl_intel_device_side_avc_motion_estimation"],
    "benchmark_capability": ["cl_intel_motion_estimation"],
    "sub_group_query": ["cl_intel_subgroups"],
}


class BeignetTest(support.RunnerTest):
    runner = [support.BUILD / "beignet_run"]


class FromC(BeignetTest):
    def test_every_sound_case_passes(self):
        run = self.run_cases("legacy_*")
        self.assertEqual(set(run.statuses.values()), {"pass"})
        self.assertEqual(run["legacy_ulps"]["output"], "limit 4\n")

    def test_relaxed_limits(self):
        run = self.run_cases("legacy_ulps", environment={"OCL_STRICT_CONFORMANCE": "0"})
        self.assertEqual(run["legacy_ulps"]["output"], "limit 10000\n")

    def test_early_return_is_a_skip(self):
        for result in self.run_cases("capability_*").results:
            self.assertEqual(result["status"], "pass" if "output" in result else "skip")

    def test_capabilities_follow_the_extensions(self):
        run = self.run_cases("print_extensions", "capability_*", "sub_group_query")
        results = run.results + self.run_cases("benchmark_capability").results
        results = {result["name"]: result for result in results}
        offered = run["print_extensions"]["output"].split()
        for name, needed in EXTENSIONS.items():
            with self.subTest(name):
                missing = [extension for extension in needed if extension not in offered]
                self.assertEqual(results[name]["status"], "skip" if missing else "pass")
                self.assert_holds(results[name].get("message", ""), *missing[:1])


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
