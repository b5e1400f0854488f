"""The driver that ran is the driver that is named, and its kernel cache is its own."""

import os
from pathlib import Path

import support
from supervised_support import FAULTY_SOURCES, SupervisedTest
from support import BUILD, FAULTY_DRIVER, Run


@support.needs_pocl
class IdentityTest(SupervisedTest):
    def copy_driver(self, name):
        return self.write(name, FAULTY_DRIVER.read_bytes())

    def loaded(self, *arguments, **options):
        run = self.run_cases("plain", *arguments, **options)
        self.assertIn(f"from {run.about['devices'][0]['library']}", run.text)
        return Path(run.about["devices"][0]["library"]).resolve()


class Identity(IdentityTest):
    def test_library_removed_or_replaced(self):
        half_written = self.write("libhalf.so", FAULTY_DRIVER.read_bytes()[:5000])
        for replacement in "", self.copy_driver("libnewer.so"), half_written:
            with self.subTest(replacement):
                library = self.copy_driver("libdriver.so")
                (self.folder / "changed").unlink(missing_ok=True)
                run = self.run_cases("change_driver", "plain", "--driver", library, status=2,
                                     environment={"SELFTEST_LIBRARY": str(library),
                                                  "SELFTEST_REPLACEMENT": str(replacement)})
                self.assertIn("libdriver.so was removed or replaced", run.text)
                self.assertEqual((run.results, run.about["complete"]), ([], False))

    def test_bare_name_means_the_build_beside_the_file(self):
        installed = self.copy_driver("installed/libdriver.so")
        system = {"LD_LIBRARY_PATH": str(installed.parent)}
        for icd, library in (("build/driver.icd", "build/libdriver.so"),
                             ("prefix/etc/OpenCL/vendors/driver.icd", "prefix/lib/libdriver.so")):
            icd = self.write(icd, "libdriver.so\n")
            self.assertEqual(self.loaded("--driver", icd, environment=system), installed.resolve())
            built = self.copy_driver(library)
            self.assertEqual(self.loaded("--driver", icd, environment=system), built.resolve())

    def test_library_path_holds_in_process(self):
        built = self.copy_driver("build/libdriver.so")
        self.assertEqual(self.loaded("--driver", self.write("driver.icd", "libdriver.so\n"),
                                     "--in-process", "--env", f"LD_LIBRARY_PATH={built.parent}"),
                         built.resolve())

    def test_platforms_stand_in_the_order_of_their_files(self):
        oclgrind = sorted(Path("/usr/lib").glob("oclgrind/liboclgrind-rt-icd.so"))
        if not oclgrind:
            self.skipTest("needs Oclgrind as a second driver")
        libraries = {"Portable": "libpocl.so.2", "Oclgrind": oclgrind[0]}
        for first, second in ("Portable", "Oclgrind"), ("Oclgrind", "Portable"):
            self.write("both/a.icd", f"{libraries[first]}\n")
            self.write("both/b.icd", f"{libraries[second]}\n")
            run = self.run_cases("plain", "--driver", "both", "--device", "all")
            self.assertEqual([device["platform"][:8] for device in run.about["devices"]],
                             [first, second])

    def test_every_runner_gives_one_build_hash(self):
        builds = {self.run_cases("plain").about["driver"]["build"]}
        for runner in "utest_run", "benchmark_run":
            # A shard past the end runs nothing.
            self.execute(BUILD / runner, "vector_add", "--shard", "1000/1000", "--json", "run.json")
            builds.add(Run(self.folder / "run.json").about["driver"]["build"])
        self.assertEqual(len(builds), 1)

    def test_shards_built_in_different_folders_have_one_code_hash(self):
        drivers = []
        for folder, flag in ("a", "-O0"), ("longer", "-O0"), ("other", "-O1"):
            for file in "icd.c", "fault.h":
                self.write(f"{folder}/{file}", (FAULTY_SOURCES / file).read_text())
            library = self.compile_library(f"{folder}/libdriver.so", "-g", flag, "-D_GNU_SOURCE",
                                           self.folder / folder / "icd.c", "-ldl")
            run = self.run_cases("plain", "--shard", "1/1", "--driver", library)
            drivers.append(run.about["driver"])
        self.assertNotEqual(drivers[0]["build"], drivers[1]["build"])
        self.assertEqual(drivers[0]["code"], drivers[1]["code"])
        self.assertNotEqual(drivers[0]["code"], drivers[2]["code"])

    def test_shards_record_what_their_expectations_say(self):
        def hash_of(name, text):
            run = self.run_cases("plain", "--expect", self.write(name, text))
            return run.about["expectations_hash"]
        first = hash_of("a/fails.txt", "fail,Fail\n")
        self.assertEqual(first, hash_of("b/fails.txt", "# Elsewhere\r\nfail,Fail\r\n"))
        self.assertNotEqual(first, hash_of("a/fails.txt", "fail,Crash\n"))

    def test_inherited_variables_are_recorded_and_reproduced(self):
        variables = {"OPENCL_LAYERS": "", "AMD_LOG_LEVEL": "0", "NEOReadDebugKeys": "1",
                     "CLVK_LOG": "two words", "NIR_DEBUG": "it's"}
        run = self.run_cases("fail", status=1, environment={**variables, "UNRELATED": "secret"})
        self.assertNotIn("secret", str(run.about))
        self.execute("sh", "-c", run["fail"]["command"] + " --json again.json", status=1)
        for about in run.about, Run(self.folder / "again.json").about:
            self.assertLessEqual(variables.items(), about["driver"]["environment"].items())


class Caches(IdentityTest):
    def setUp(self):
        super().setUp()
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.environment.pop("POCL_CACHE_DIR", None)
        self.environment.pop("AMD_COMGR_CACHE_DIR", None)

    def cache(self, *arguments, **options):
        output = self.run_cases("show_cache", *arguments, **options)["show_cache"]["output"]
        for_pocl, for_amd = output.splitlines()[:2]
        self.assertEqual(for_pocl, for_amd)
        return Path(for_pocl)

    def test_home_that_cannot_be_written(self):
        del self.environment["XDG_CACHE_HOME"]
        # Even root can make no folder in a file.
        text = self.printed("plain", environment={"HOME": str(self.write("home", ""))})
        self.assertEqual(text.count("kernels are compiled afresh"), 1)

    def test_replaced_bitcode_or_an_inherited_switch_gives_another_cache(self):
        driver = self.copy_driver("prefix/lib/libpocl-wrapper.so")
        bitcode = self.write("prefix/share/pocl/kernel-host.bc", "old")
        first = self.cache("--driver", driver)
        self.assertEqual(first, self.cache("--driver", driver))
        self.assertNotEqual(first, self.cache("--driver", driver, environment={"IGC_Pass": "0"}))
        bitcode.write_text("newer")
        self.assertNotEqual(first, self.cache("--driver", driver))

    def test_replaced_late_library_empties_the_cache(self):
        compiler = self.compile_library("libcompiler.so", self.write("empty.c", "int nothing;\n"))
        os.utime(compiler, (1e9, 1e9))
        arguments = [*support.with_faults("late_compiler"),
                     "--env", f"FAULTY_DRIVER_COMPILER={compiler}"]
        binary = self.cache(*arguments) / "old_binary"
        binary.touch()
        self.cache(*arguments)
        self.assertTrue(binary.exists())
        self.write("rebuilt", compiler.read_bytes()).replace(compiler)
        self.cache(*arguments)
        self.assertFalse(binary.exists())


if __name__ == "__main__":
    support.main()
