"""What the recorder knows of a worker that has crashed or hung."""

import support
from support import BUILD, needs_pocl, with_faults


@needs_pocl
class CallInProgress(support.RunnerTest):
    runner = [BUILD / "utest_run", "--expect", "none"]

    def test_crash_names_the_call_its_kernel_and_its_sizes(self):
        run = self.run_cases("vector_add/4096", *with_faults("crash_on_launch"), status=1)
        self.assertRegex(run["vector_add/4096"]["message"],
                         r'clEnqueueNDRangeKernel\(queue, kernel "vector_add\w*", '
                         r'1, NULL, \(size_t\[\]\)\{\d+\}')


if __name__ == "__main__":
    support.main()
