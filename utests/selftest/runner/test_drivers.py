"""Choosing the driver and the device, and what is said when there is none."""

import shutil

import support
from support import FAULTY_DRIVER, with_faults


class NoDriver(support.RunnerTest):
    def test_none_installed(self):
        self.assert_refused(["traced"], "no OpenCL driver", "pocl-opencl-icd", "--driver",
                            environment={"OCL_ICD_VENDORS": str(self.folder)})

    def test_bad_driver(self):
        for path, phrase in [
            ("absent.icd", "No such file"),
            (self.folder, "no .icd file"),
            (self.write("files/empty.icd", ""), "one line"),
            (self.write("files/dangling.icd", "libnowhere.so\n"), "libnowhere.so"),
            (self.write("files/cut_short.so", b"\x7fELF"), "OpenCL driver"),
        ]:
            with self.subTest(path):
                self.assert_refused(["traced", "--driver", path], f"--driver {path}", phrase)


@support.needs_pocl
class Drivers(support.RunnerTest):
    def test_library_file_or_folder(self):
        icd = self.write("with space/faulty.icd", f"\ufeff{FAULTY_DRIVER}\r\n\r\n")
        for path in FAULTY_DRIVER, icd, icd.parent:
            with self.subTest(path):
                self.printed("squares", "--driver", path, "--env", "FAULTY_DRIVER=skip_work",
                             status=1)

    def test_platform_without_devices(self):
        self.assert_refused(["traced", *with_faults("no_devices")], "no devices", "--driver")

    def test_a_child_of_the_calling_shell_is_spared(self):
        text = self.execute("bash", "-c", 'exec "$0" environment > >(sleep 1; cat)', self.runner[0])
        self.assertIn("Summary: 1 passed", text)

    def test_rebuilt_driver_gets_a_new_cache(self):
        copy = self.folder / "libcopy.so"
        caches = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        self.environment.pop("POCL_CACHE_DIR", None)
        shutil.copy(FAULTY_DRIVER, copy)
        for addition, count in (b"", 1), (b"", 1), (b"more", 2):
            with open(copy, "ab") as library:
                library.write(addition)
            self.printed("environment", "--driver", copy, environment=caches)
            self.assertEqual(len(list(self.folder.glob("cache/clafoutis/[0-9a-f]*"))), count)
        self.printed("environment", "--driver", copy, "--env", "A_PASS=off", environment=caches)
        self.assertEqual(len(list(self.folder.glob("cache/clafoutis/[0-9a-f]*"))), 3)


@support.needs_pocl
class Devices(support.RunnerTest):
    runner = [*support.RunnerTest.runner, *with_faults("two_devices")]

    def chosen(self, *arguments, **environment):
        run = self.run_cases("environment", *arguments, environment=environment)
        return [run.about["devices"][result.get("device", 0)]["index"] for result in run.results]

    def test_list(self):
        self.assertRegex(self.printed("--list-devices"), r"0:0 +cpu .*\n *0:1 +cpu ")

    def test_by_option(self):
        self.assertEqual(self.chosen(), ["0:0"])
        self.assertEqual(self.chosen("--device", "CPU"), ["0:0"])
        self.assertEqual(self.chosen("--device", "0:1"), ["0:1"])
        self.assertEqual(self.chosen("--device", "all"), ["0:0", "0:1"])

    def test_by_part_of_a_name(self):
        second = self.run_cases("environment", "--device", "0:1").about["devices"][0]["name"]
        self.assertEqual(self.chosen("--device", second[:-1].upper()), ["0:1"])

    def test_by_environment(self):
        self.assertEqual(self.chosen(CL_PLATFORM_INDEX="0", CL_DEVICE_INDEX="1",
                                     CL_DEVICE_TYPE="CL_DEVICE_TYPE_CPU"), ["0:1"])
        self.assertEqual(self.chosen("--device", "0:0", CL_DEVICE_INDEX="1"), ["0:0"])

    def test_no_match_shows_the_choice(self):
        self.assert_refused(["traced", "--device", "gpu"], "'gpu'", "0:1")
        self.assert_refused(["traced"], "CL_DEVICE_TYPE", environment={"CL_DEVICE_TYPE": "gpu"})


if __name__ == "__main__":
    support.main()
