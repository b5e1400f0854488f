"""The SPIR-V cases are valid, and leave out only the instructions that are named here."""

import json
import os
import re
import shutil
import unittest
from pathlib import Path

from support import BUILD, RunnerTest, main, needs, needs_pocl

UTESTS = Path(__file__).resolve().parents[2]
GRAMMARS = Path("/usr/include/spirv/unified1")
CAPABILITIES = {"Kernel", "Addresses", "Linkage", "Groups", "Pipes", "DeviceEnqueue",
                "LiteralSampler", "ImageBasic", "GenericPointer"}
FIRST_EXTENSION_OPCODE = 4096
# A regular expression for each reason.
LEFT_OUT = {
    "pipes are sampled by compiler_via": "Op.*Pipe.*|Op.*ReserveId",
    "device-side enqueue is sampled by compiler_via":
        "OpEnqueue.*|OpGetKernel.*|Op(Retain|Release|CreateUser|IsValid|TypeDevice)Event|"
        "OpSetUserEventStatus|OpCaptureEventProfilingInfo|Op(GetDefault|Type)Queue|OpBuildNDRange",
    "they need mipmaps or multisampling": "OpImageQuery(Levels|Samples)",
    "they need a sampled image type, or atomics on images, which OpenCL lacks":
        "OpImageFetch|OpImageTexelPointer",
    "the specification keeps it for shaders, though the grammar may not": "OpQuantizeToF16",
}


def instructions(grammar):
    return json.loads((GRAMMARS / grammar).read_text())["instructions"]


class Grammar(unittest.TestCase):
    @unittest.skipUnless(GRAMMARS.is_dir(), "needs spirv-headers")
    def test_each_instruction_has_a_row_or_a_reason(self):
        names = {each["opname"] for each in instructions("spirv.core.grammar.json")
                 if each["opcode"] < FIRST_EXTENSION_OPCODE
                 and CAPABILITIES & set(each.get("capabilities", ["Kernel"]))}
        names |= {each["opname"] for each in instructions("extinst.opencl.std.100.grammar.json")}
        text = "".join(path.read_text() for pattern in ["cases/spirv/*.c", "lib/spirv_*.c"]
                       for path in UTESTS.glob(pattern))
        text = re.sub(r"/\*.*?\*/|placements\[\] = .*?;", "", text, flags=re.DOTALL)
        excused = {name for name in names if re.fullmatch("|".join(LEFT_OUT.values()), name)}
        self.assertEqual(names - set(re.findall(r"\w+", text)), excused)


@needs_pocl
class Tools(RunnerTest):
    runner = [BUILD / "utest_run", "--expect", "none"]

    @needs("spirv-as", "spirv-val")
    def test_every_module_is_valid(self):
        if "pass" in self.run_cases("spirv_program/version_1_0").statuses.values():
            self.skipTest("this PoCL takes SPIR-V, and would take long to build every module")
        run = self.run_cases("spirv_*")
        self.assertEqual([name for name in run.statuses
                          if "no fault of the driver" in run[name].get("message", "")], [])

    def message_with_path(self, path):
        run = self.run_cases("spirv_std/cos", "--env", f"PATH={path}")
        self.assertEqual(run.statuses, {"spirv_std/cos": "skip"})
        return run["spirv_std/cos"]["message"]

    def test_a_missing_tool_is_a_skip_that_says_what_to_install(self):
        self.assert_holds(self.message_with_path("/nonexistent"), "install spirv-tools")

    def test_a_tool_that_fails_is_no_fault_of_the_driver(self):
        for tool in ["spirv-as", "spirv-val"]:
            os.symlink(str(shutil.which("false")), self.folder / tool)
        self.assert_holds(self.message_with_path(self.folder), "spirv-as failed", "no fault")


if __name__ == "__main__":
    main()
