"""--at"""
import re
import unittest

import harness
from queries import access_in, ask, ask_json, program

FIRST_ARGUMENT = {"x86_64": "rdi", "aarch64": "x0", "ppc64le": "r3", "riscv64": "a0"}


def marked(result):
    return next(line for line in result.text.splitlines() if line.startswith("=>"))


def symbol_size(name):
    symbols = harness.run(harness.tool("nm"), "-S", program()).decode()
    return int(re.search(rf"(\w+) T {name}\n", symbols)[1], 16)


class At(unittest.TestCase):
    def test_instruction_source_and_registers(self):
        for arch in harness.ARCHES:
            with self.subTest(arch):
                offset = access_in("set_mm", "mm", arch=arch)["function_offset"]
                result = ask(f"--at=set_mm+{offset:#x}", arch=arch)
                self.assertEqual((result.status, result.stderr), (0, ""))
                self.assertIn("struct task +0x8 (mm)", marked(result))
                self.assertRegex(result.text, r"\(store_mm\)\n  inlined at .* \(set_mm\)")
                self.assertRegex(result.text, rf"\n  {FIRST_ARGUMENT[arch]} +struct task \* +t\n")
                self.assertNotIn("get_mm", result.text)

    def test_what_people_paste(self):
        place = f"get_mm+0x0/{symbol_size('get_mm'):#x}"
        expected = ask("--at=get_mm").text
        for text in (place, f"[ 1.5] RIP: 0010:{place} [case]", f"pc : {place}",
                     access_in("get_mm", "mm")["address"]):
            self.assertEqual(ask("--at", text).text, expected, text)

    def test_a_call_trace_line_shows_the_call(self):
        for arch in harness.ARCHES:
            with self.subTest(arch):
                [call] = ask_json("--function=run_task", "--access=call", arch=arch)
                [shown] = ask_json(f"--at=run_task+{call['function_offset']}", arch=arch)
                after = next(line["function_offset"] for line in shown["context"]
                             if line["function_offset"] > call["function_offset"])
                result = ask("--at", f"[ 1.5]  ? run_task+{after:#x}", arch=arch)
                self.assertIn("(run)", marked(result))
                self.assertIn("return address", result.text)
                self.assertIn(f"+{after:#x} ", marked(ask(f"--at=run_task+{after}", arch=arch)))

    def test_a_call_that_ends_its_function(self):
        elf = harness.build("_Noreturn void die(void); void quit(void) { die(); }")
        result = harness.typeann("--at", " quit+0x9/0x9", stdin=harness.objdump(elf))
        self.assertIn("call", marked(result))

    def test_an_object_file(self):
        self.assertIn("(se.runtime)", marked(ask("--at=get_runtime+0x0", kind="object")))

    def test_only_that_function_is_analysed(self):
        self.assertRegex(ask("--at=get_mm", "--stats").stderr, r" 1 +functions")

    def test_the_size_may_reach_to_the_next_symbol(self):
        self.assertEqual(ask("--at=get_mm+0x0/0x10").status, 0)

    def test_the_size_chooses_between_functions_of_one_name(self):
        units = tuple(f"struct s {{ long a, b, c[9]; }}; static long get(struct s *p) {{ {body}; }}"
                      f"void *get{number} = get;" for number, body in enumerate(
                          ["return p->a", "return p->b * p->c[1] * p->c[3] * p->c[5] * p->c[7]"]))
        text = harness.objdump(harness.build(units))
        self.assertEqual(harness.typeann("--at=get", stdin=text).text.count("\n=> "), 2)
        result = harness.typeann("--at=get+0x0/0x4", stdin=text)
        self.assertEqual((result.status, result.text.count("\n=> ")), (0, 1))
        self.assertIn("(a)", marked(result))

    def test_a_function_of_another_module_is_not_shown(self):
        listing = harness.objdump(harness.build(r"""
            __attribute__((section(".modinfo"))) const char about[] = "alias=a\0name=one_fs";
            long get(long *p) { return *p; }""", kind="object"))
        self.assertEqual(harness.typeann("--at=get+0x0 [one_fs]", stdin=listing).status, 0)
        result = harness.typeann("--at=get+0x0 [one]", stdin=listing)
        self.assertEqual((result.status, result.stdout), (1, b""))
        self.assertIn("in the module one;", result.stderr)

    def test_a_range_shows_what_the_whole_function_holds(self):
        access = access_in("set_mm", "mm")
        part = harness.objdump(program(), f"--start-address={access['address']}")
        holdings = [result.text.partition("Before it runs")[2] for result in
                    (ask("--at", access["address"]),
                     harness.typeann("--at", access["address"], stdin=part))]
        self.assertIn("struct task *", holdings[0])
        self.assertEqual(*holdings)

    def test_misses_are_explained(self):
        for text, status, complaint in [
            ("get_mm+0x0/0x77", 2, "another build"),
            ("get_mm+0x1", 2, "no instruction starts there"),
            ("get_mm+0x400", 2, "past the end"),
            ("Call Trace:", 2, "no location"),
            ("absent+0x4", 1, "no function absent"),
            ("ticks", 1, "no function ticks"),
            ("0x55d0c8a01139", 1, "FUNCTION+OFFSET"),
        ]:
            with self.subTest(text):
                result = ask("--at", text)
                self.assertEqual((result.status, result.stdout), (status, b""))
                self.assertIn(complaint, result.stderr)
        part = harness.objdump(program(), "--disassemble=set_mm")
        self.assertIn("--disassemble=get_mm", harness.typeann("--at=get_mm", stdin=part).stderr)


if __name__ == "__main__":
    unittest.main()
