"""A short, seeded run of each fuzz target."""

import os
import subprocess

import support
from support import BUILD, SOURCE


@support.needs("clang")
class Parsers(support.RunnerTest):
    def test_no_input_breaks_a_parser(self):
        probe = ["clang", "-fsanitize=fuzzer,address", "-fopenmp", "-o", self.folder / "probe",
                 self.write("probe.c", "int LLVMFuzzerTestOneInput() { return 0; }")]
        if subprocess.run(probe, capture_output=True).returncode:
            self.skipTest("Clang's sanitizer or OpenMP runtime is not installed")
        build = BUILD / "fuzz"
        self.execute("cmake", "-S", SOURCE, "-B", build, "-DCMAKE_C_COMPILER=clang",
                     "-DCMAKE_BUILD_TYPE=Debug", "-DCLAFOUTIS_FUZZ=ON")
        self.execute("cmake", "--build", build, "-t", "fuzzers", "-j", os.cpu_count())
        for seeds in (SOURCE / "utests/selftest/fuzz/seeds").iterdir():
            with self.subTest(seeds.name):
                corpus = self.folder / seeds.name
                corpus.mkdir()
                text = self.execute(build / f"fuzz_{seeds.name}", "-seed=1", "-runs=20000",
                                    "-close_fd_mask=3", corpus, seeds, errors="replace")
                self.assertIn("Done 20000 runs", text)


if __name__ == "__main__":
    support.main()
