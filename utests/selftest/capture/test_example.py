"""The path at the end of docs/capture.md, with the faulty driver as the one under test."""

import support
from support import BUILD


@support.needs_pocl
@support.needs("cc")
class Example(support.RunnerTest):
    runner = [BUILD / "utest_run", "--cases", "cases"]

    def test_from_the_application_to_a_reproducer(self):
        text = self.execute(BUILD / "case_capture", "-o", "cases", "--per-kernel", 1, "--",
                            BUILD / "selftest_example_application")
        self.assert_holds(text, "saved 2 cases from 11 launches", "2 of 2 cases replay")
        self.assert_holds((self.folder / "cases/relax.1.case").read_text(), "application 10 ")
        text = self.printed("rotate_group", *support.with_faults("skip_work"), "--dump",
                            "failures", status=1)
        self.assert_holds(text, "It was run, and reproduces the failure")


if __name__ == "__main__":
    support.main()
