"""What run.sh does about missing packages, with stand-ins for apt-get and sudo."""

import os
import shutil

import support
from support import SOURCE

BASICS = ["dirname", "readlink", "ls", "id", "env", "cat"]


class StartUp(support.RunnerTest):
    runner = [SOURCE / "run.sh"]

    def setUp(self):
        super().setUp()
        for program in BASICS:
            self.stand_in(program, f'exec {shutil.which(program)} "$@"')
        self.environment["PATH"] = str(self.folder / "bin")
        self.environment.pop("CC", None)

    def stand_in(self, program, script):
        self.write(f"bin/{program}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def test_names_what_is_missing_where_there_is_no_apt(self):
        self.assert_refused(["test"], "a C compiler", "CMake", "Jansson", "SQLite", "Python 3")

    def test_asks_apt_only_for_what_is_missing(self):
        for program in "cc", "make", "pkg-config":
            self.stand_in(program, "exit 0")
        self.stand_in("sudo", 'exec "$@"')
        self.stand_in("apt-get", 'echo "$@" >>asked; exit 100')
        self.assert_refused(["benchmark", "--driver", "some.icd"], "apt-get install cmake\n")
        self.assertRegex((self.folder / "asked").read_text(), r"install( -\S+)* cmake\n$")

    def test_a_failed_install_of_the_spirv_tools_stops_nothing(self):
        for program in "sed", "sort", "mkdir", "nproc":
            self.stand_in(program, f'exec {shutil.which(program)} "$@"')
        for program in "cc", "make", "pkg-config", "cmake", "clang-14", "clang-15":
            self.stand_in(program, "exit 0")
        self.stand_in("sudo", 'exec "$@"')
        self.stand_in("apt-cache", "for n in 14 15 19; do echo llvm-spirv-$n; done")
        self.stand_in("apt-get", 'echo "$@" >>asked; exit 100')
        for name in "run.sh", "cmake/packages.sh":
            self.write(name, (SOURCE / name).read_text()).chmod(0o755)
        self.write("build/benchmark_run", "#!/bin/sh\necho ran\n").chmod(0o755)
        command = [self.folder / "run.sh", "benchmark", "--driver", "some.icd", "--via"]

        self.assertIn("ran\n", self.execute(*command, "binary"))
        self.assertFalse((self.folder / "asked").exists())
        self.assertIn("ran\n", self.execute(*command, "spirv"))
        self.assertIn(" spirv-tools clang-15 llvm-spirv-15\n", (self.folder / "asked").read_text())

    def test_build_makes_the_four_programs_and_says_when_that_is_slow(self):
        for program in "mkdir", "nproc":
            self.stand_in(program, f'exec {shutil.which(program)} "$@"')
        for program in "cc", "make", "pkg-config":
            self.stand_in(program, "exit 0")
        self.stand_in("cmake", 'echo "$@" >>asked')
        self.environment["OCL_ICD_VENDORS"] = "some.icd"
        for name in "run.sh", "cmake/packages.sh":
            self.write(name, (SOURCE / name).read_text()).chmod(0o755)
        self.write("build/Makefile", "")
        programs = "utest_run", "benchmark_run", "benchmark_track", "case_capture"

        self.assertIn("Building in", self.execute(self.folder / "run.sh", "build"))
        self.assertIn("--target " + " ".join(programs), (self.folder / "asked").read_text())
        for program in programs:
            self.write(f"build/{program}", "")
        self.assertNotIn("Building in", self.execute(self.folder / "run.sh", "build"))

    def test_usage(self):
        self.assert_refused([], "./run.sh benchmark")
        self.assertIn("./run.sh test", self.printed("--help"))

    def test_in_source_build_is_refused(self):
        self.environment["PATH"] = os.environ["PATH"]
        shutil.copy(SOURCE / "CMakeLists.txt", self.folder)
        kept = self.write("CTestTestfile.cmake", "kept")
        self.assertIn("cmake -B build", self.execute("cmake", ".", status=1))
        self.assertEqual(kept.read_text(), "kept")


if __name__ == "__main__":
    support.main()
