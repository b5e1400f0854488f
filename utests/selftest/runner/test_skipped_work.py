"""No shipped benchmark gives a figure for work that the driver has not done."""

import support


@support.needs_pocl
class SkippedWork(support.RunnerTest):
    # Some releases of PoCL lack half or the collectives, and a listed variant that skips fails the
    # run. The faulty driver does not drop the work of a command buffer.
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


if __name__ == "__main__":
    support.main()
