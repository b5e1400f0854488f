"""No shipped benchmark gives a figure for work that the driver has not done."""

import support


@support.needs_pocl
class SkippedWork(support.RunnerTest):
    # Some releases of PoCL lack half, the collectives or command buffers, and a listed variant that
    # skips fails the run.
    runner = [support.BUILD / "benchmark_run", "-x", "*/host*", "-x", "peak_compute/fp16",
              "-x", "codegen_collectives/*_group", "-x", "overhead_command_buffer/replayed_*"]

    def test_every_device_benchmark_fails(self):
        names = self.listed("-l")
        # A failure that is expected is not tried a second time, and a pass fails the run.
        expected = self.write("all.txt", "".join(f"{name},Fail\n" for name in names))
        # A worker would be replaced after each failure, and would start the compiler again.
        run = self.run_cases(*support.with_faults("skip_work"), "--expect", expected,
                             "--in-process")
        self.assertEqual(run.names, names)
        self.assertEqual([result["name"] for result in run.results if "value" in result], [])
        self.assertEqual(run.statuses["vector_add/4096"], "expected_fail")


@support.needs_pocl
class OptionalFeatures(support.RunnerTest):
    """.ci/driver runs these on the drivers that have every feature."""

    runner = [support.BUILD / "benchmark_run", "--expect", "none", "--max-time", "0.01"]

    def assert_caught(self, name, *faults):
        sound = self.run_cases(name, *support.with_faults("none"))[name]
        if sound["status"] == "skip":
            self.skipTest(sound["message"])
        for fault in faults:
            with self.subTest(fault):
                result = self.run_cases(name, *support.with_faults(fault), status=1)[name]
                self.assertEqual((result["status"], result.get("value")), ("fail", None))
                self.assert_holds(result["message"], "expected", "actual")

    def test_command_buffer(self):
        self.assert_caught("overhead_command_buffer/replayed_64", "skip_work", "skip_work_after=1")

    def test_build_from_spirv(self):
        self.assert_caught("build_cold/small_spirv", "skip_work", "spirv_first_module_reused")


if __name__ == "__main__":
    support.main()
