"""--layout"""
import unittest

import harness
from queries import ask, ask_json, listing, records


def members(layout):
    return {member["name"]: member for member in layout["members"]}


def counts(member):
    return member["reads"], member["writes"], member["atomics"]


class Layout(unittest.TestCase):
    def test_counts_on_every_architecture(self):
        for arch in harness.ARCHES:
            with self.subTest(arch):
                task, entity = ask_json("--layout=task|entity", arch=arch)
                found = members(task)
                self.assertEqual(counts(found["mm"]), (1, 1, 0))
                self.assertEqual(counts(found["se.runtime"]), (1, 0, 0))
                self.assertEqual(counts(found["never_used"]), (0, 0, 0))
                self.assertEqual(counts(found["refs"])[1:], (0, 1))
                self.assertEqual(counts(members(entity)["runtime"]), (1, 1, 0))

    def test_offsets_bitfields_and_holes(self):
        [task] = ask_json("--layout=task")
        found = members(task)
        self.assertEqual(task["size"], 112)
        self.assertEqual([found["frozen"][key] for key in ("offset", "bit_offset", "bit_size")],
                         [44, 1, 2])
        self.assertEqual([(hole["offset"], hole["bits"]) for hole in task["holes"]],
                         [(1, 56), (44, 29), (76, 32), (105, 56)])

    def test_the_table(self):
        text = ask("--layout=task").text
        for line in [
            r"struct task: 112 bytes \(21 unused\), 2 cache lines, \d+ typed accesses",
            r" +1 +7 +\(hole\)",
            r" +8 +8 +1 +1 +0 =+#+ +mm +long int",
            r" +32 +8 +1 +0 +0 =+ +runtime +long int",
            r" +44:1 +2b +no typed access +frozen:2 +unsigned int",
            r"-+ cache line 1 \(offset 64\) began 8 bytes ago -+",
            r" +72 +4 +0 +0 +1 @+ +refs +int",
            r" +105 +7 +\(padding\)",
        ]:
            self.assertRegex(text, f"(?m)^{line}$")
        self.assertNotIn("cache line 1", ask("--layout=task", "--cache-line=128").text)
        drawn = harness.typeann("--layout=task", stdin=listing(), env={"LC_ALL": "C.UTF-8"})
        self.assertIn("░▓", drawn.text)

    def test_ranking(self):
        self.assertEqual([layout["type"] for layout in ask_json("--layout")],
                         ["struct task", "struct entity", "struct point"])
        self.assertRegex(ask("--layout").text.splitlines()[2], r"^ +16 +1 +1 +0 .* struct entity$")

    def test_structs_that_are_never_touched(self):
        for name in ("untouched", "lock_t"):
            [layout] = ask_json("--layout=" + name)
            self.assertEqual(layout["accesses"], 0)
        self.assertEqual(ask("--layout=absent").status, 1)

    def test_one_struct_from_many_units_and_two_of_one_name(self):
        units = tuple(f"struct s {{ {body} }}; long get{number}(struct s *p) {{ return p->b; }}"
                      for number, body in enumerate(["long a, b;", "long a, b;", "int b;"]))
        text = harness.objdump(harness.build(units, "-O1"))
        found = records(harness.typeann("--layout=s", "--format=json", stdin=text))
        self.assertEqual([(layout["size"], layout["reads"]) for layout in found], [(16, 2), (4, 1)])

    def test_a_base_that_is_only_declared_is_no_hole(self):
        elf = harness.build("struct Base { virtual int f(); int id; };"
                            "struct Box : Base { long v; }; long get(Box *b) { return b->v; }"
                            "Box *make() { return new Box; }", compiler="g++", suffix=".cc")
        text = harness.typeann("--layout=Box", stdin=harness.objdump(elf)).text
        self.assertIn("Base (only declared", text)
        self.assertNotIn("hole", text)

    def test_filters(self):
        [task] = ask_json("--layout=task", "--function=.et_mm", "--access=write")
        self.assertEqual(counts(task), (0, 1, 0))


if __name__ == "__main__":
    unittest.main()
