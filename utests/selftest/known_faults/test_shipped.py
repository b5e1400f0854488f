"""The shipped lists against the real suite: what they excuse, and what they do not."""

import fnmatch

import support
from test_known_faults import DEQP_LINE

SHIPPED = sorted((support.SOURCE / "utests/expectations").glob("*-fails.txt"))


class Suite(support.RunnerTest):
    runner = [support.BUILD / "utest_run"]


class Files(Suite):
    def test_each_line_names_a_variant_once_in_deqp_runners_words(self):
        variants = set(self.listed("-la") + self.execute(
            support.BUILD / "benchmark_run", "-la").splitlines())
        cases = {variant.split("/")[0] + "/*" for variant in variants}
        self.assertTrue(SHIPPED)
        for path in SHIPPED:
            with self.subTest(path.name):
                names = [DEQP_LINE.fullmatch(line)[1] for line in path.read_text().splitlines()
                         if line and not line.startswith("#")]
                self.assertEqual(len(names), len(set(names)))
                self.assertEqual({name.split(":")[0] for name in names} - variants - cases, set())
                self.assertIn("image_read/*", names)

    def test_no_pattern_excuses_ordinary_inputs_along_with_an_edge(self):
        for path in SHIPPED:
            for line in path.read_text().splitlines():
                if line.startswith("builtin_") and ":" in line:
                    check = line.split(":")[1].split(",")[0]
                    self.assertFalse(all(fnmatch.fnmatch(f"float4.{kind}", check)
                                         for kind in ("ordinary", "nan")), line)


@support.needs_pocl
class SecondFaults(Suite):
    # Each has a known fault in every release of PoCL that is shipped.
    SAMPLE = ["builtin_exact/fract_private_float", "builtin_arithmetic/ldexp_float",
              "image_texel/r_int", "image_border/r_integer"]

    def statuses(self, *arguments, status):
        run = self.run_cases(*arguments, status=status)
        if not run.about.get("expectations"):
            self.skipTest("no faults are listed for this PoCL")
        return run.statuses

    def test_known_faults_alone_do_not_fail(self):
        statuses = self.statuses(*self.SAMPLE, *support.with_faults("none"), status=0)
        self.assertIn("expected_fail", statuses.values())

    def test_dropped_work_fails_each(self):
        self.assertEqual(self.statuses(*self.SAMPLE, *support.with_faults("skip_work"), status=1),
                         dict.fromkeys(self.SAMPLE, "fail"))

    def test_another_function_or_a_failed_build_fails(self):
        for flag in "-D_cl_fract=_cl_modf", "-D_cl_fract=missing":
            with self.subTest(flag):
                self.assertEqual(self.statuses(
                    self.SAMPLE[0], *support.with_faults("none"), "--env",
                    f"POCL_EXTRA_BUILD_FLAGS={flag}", status=1), {self.SAMPLE[0]: "fail"})

    def test_lost_images_fail(self):
        self.assertIn("a lost feature", self.printed(
            "image_read/2d", *support.with_faults("images_lost"), status=1))


@support.needs_pocl
class EmbeddedDevice(Suite):
    def assert_no_new_failure(self, faults, *selection):
        """Its skips are features that PoCL's own list has, so the exit status says nothing."""
        process = self.start([*self.runner, *selection, *support.with_faults(faults),
                              "--json", "results.json"])
        text = process.communicate(timeout=support.PATIENCE)[0]
        statuses = set(support.Run(self.folder / "results.json").statuses.values())
        self.assertFalse(statuses & {"fail", "crash", "timeout"}, text[-8000:])
        self.assertLessEqual({"pass", "skip"}, statuses)

    def test_sample_passes_or_skips(self):
        self.assert_no_new_failure("embedded,no_3d_images", "--shard", "1/60")

    def test_without_a_compiler(self):
        self.assert_no_new_failure("embedded,no_compiler", "--shard", "1/4")


if __name__ == "__main__":
    support.main()
