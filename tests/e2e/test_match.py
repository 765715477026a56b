"""--match and its relatives, JSON records, --stats and the command line."""
import json
import re
import shutil
import unittest

import harness
from queries import SOURCE, access_in, ask, ask_json, listing, program, records


def functions(result):
    return {line.split("+")[0] for line in result.text.splitlines()}


class Match(unittest.TestCase):
    def test_each_object_on_the_path_has_a_name(self):
        both = {"get_runtime", "set_runtime"}
        for pattern, expected in {
            "task.mm": {"set_mm", "get_mm"},
            "struct task.mm": {"set_mm", "get_mm"},
            "task.mm.*": {"set_mm", "get_mm", "get_mm_users"},
            "task.se": {"get_runtime"},
            "task.se.runtime": {"get_runtime"},
            "entity": both,
            "entity.runtime": both,
            "task.at.y": {"get_y"},
            r"task.at\[\].y": {"get_y"},
            "point.y": {"get_y"},
            r".*\.runtime": both,
            "ticks": {"get_ticks"},
            "clock_ticks": {"get_ticks"},
        }.items():
            with self.subTest(pattern):
                self.assertEqual(functions(ask("--match", pattern)), expected)

    def test_kinds_of_access_on_every_architecture(self):
        for arch in harness.ARCHES:
            for llvm in (False, True):
                for pattern, kind, function in [
                    ("task.mm", "write", "set_mm"), ("task.mm", "read", "get_mm"),
                    ("task", "atomic", "hold"), ("task", "call", "run_task"),
                    ("task.lock", "address", "lock_task"),
                ]:
                    with self.subTest(arch=arch, llvm=llvm, kind=kind):
                        result = ask("-m", pattern, "--access", kind, arch=arch, llvm=llvm)
                        self.assertEqual(functions(result), {function})

    def test_a_line_tells_place_kind_and_answer(self):
        self.assertRegex(ask("-m", "task.mm", "--access=write").text,
                         r"\Aset_mm\+0x0 +write +mov +%rsi,0x8\(%rdi\) +"
                         r"\t# data-type: struct task \+0x8 \(mm\) \[t->mm\]\n\Z")

    def test_wide_accesses_count_for_all_that_they_cover(self):
        source = """struct cell { long a, b; };
                    struct big { long head[3]; long x; struct cell cells[60]; long last; };
                    void clear(struct big *p) { __builtin_memset(p, 0, sizeof(*p)); }
                    void copy(struct cell *to, struct cell *from) { *to = *from; }"""
        text = harness.objdump(harness.build(source, "-Os"))
        for pattern, expected in {"big.x": {"clear"}, "big.last": {"clear"},
                                  "big.cells.b": {"clear"}, "cell.b": {"clear", "copy"}}.items():
            with self.subTest(pattern):
                result = harness.typeann("-m", pattern, "--access=write", stdin=text)
                self.assertEqual(functions(result), expected)

    def test_a_typedef_finds_code_that_uses_the_tag(self):
        source = """typedef struct node { long key, value; } node_t;
                    long by_tag(struct node *n) { return n->value; }
                    void by_typedef(node_t *n) { n->value = 0; }"""
        text = harness.objdump(harness.build(source))
        for pattern in ("node.value", "node_t.value"):
            result = harness.typeann("-m", pattern, stdin=text)
            self.assertEqual(functions(result), {"by_tag", "by_typedef"})

    def test_patterns_repeat_and_functions_narrow(self):
        self.assertEqual(functions(ask("-m", "task.mm", "-m", "ticks", "--function=get_.*")),
                         {"get_mm", "get_ticks"})
        self.assertEqual(functions(ask("-m", "task", "--function=get_mm")), {"get_mm"})
        self.assertEqual(functions(ask("-m", "task", "--function=^get_mm")),
                         {"get_mm", "get_mm_users"})

    def test_source_names_the_inlined_function(self):
        line = SOURCE[:SOURCE.index("the store")].count("\n") + 1
        self.assertRegex(ask("-m", "task.mm", "--access=write", "--source").text,
                         rf"unit0.c:{line} \(store_mm\), inlined at .*:{line + 2} \(set_mm\)")

    def test_untyped_accesses_that_could_match(self):
        self.assertIn("2 matches; 1 untyped access has", ask("-m", "task.mm").stderr)
        self.assertIn("0 untyped", ask("-m", "task.mm", "--access=write").stderr)
        result = ask("-m", "task.mm", "--maybe")
        self.assertEqual(functions(result), {"set_mm", "get_mm", "peek"})
        self.assertRegex(result.text, r"peek\+0x0 .*# maybe")
        self.assertEqual(functions(ask("-m", "untouched.b", "--maybe")), {"peek"})

    def test_exit_status(self):
        self.assertEqual(ask("-m", "task.mm").status, 0)
        for pattern in ("task.never_used", "mm", "tas"):
            result = ask("-m", pattern)
            self.assertEqual((result.status, result.stdout), (1, b""))
        result = ask("-m", "task.(mm")
        self.assertEqual(result.status, 2)
        self.assertIn("missing closing parenthesis at offset 8", result.stderr)

    def test_a_listing_with_no_code_is_named_as_the_cause(self):
        header = listing().partition(b"Disassembly")[0]
        for option in ("--match=task", "--layout", "--at=get_mm"):
            result = harness.typeann(option, stdin=header)
            self.assertEqual(result.status, 1)
            self.assertIn("has no instructions", result.stderr)

    def test_code_with_no_symbol_counts_from_the_label_before_it(self):
        stripped = harness.scratch() / "stripped.so"
        harness.run(harness.tool("objcopy"), "--strip-symbol=hidden", harness.build(
            "struct s { long a, b; }; void first(void) {}"
            "__attribute__((used)) static long hidden(struct s *p) { return p->b; }",
            "-O2 -fno-toplevel-reorder"), stripped)
        result = harness.typeann("-m", "s.b", stdin=harness.objdump(stripped))
        self.assertRegex(result.text, r"\Afirst\+0x10 ")

    def test_objects_are_named(self):
        self.assertIn(f"# file: {program(kind='object')}\n", ask("-m", "ticks", kind="object").text)


class Json(unittest.TestCase):
    def test_a_typed_record(self):
        record = access_in("get_runtime", "se.runtime")
        address = re.search(rb"0*([0-9a-f]+) <get_runtime>:", listing())[1].decode()
        self.assertTrue(record.pop("evidence"))
        self.assertEqual(record, {
            "file": str(program()), "function": "get_runtime", "function_offset": 0,
            "address": "0x" + address, "instruction": "mov 0x20(%rdi),%rax", "access": "read",
            "size": 8, "type": "struct task", "offset": 32, "members": ["se.runtime"],
            "expression": "t->se.runtime", "storage": "pointer"})

    def test_an_untyped_record_gives_its_reason(self):
        [record] = ask_json("--function=peek")
        self.assertTrue(record["reason"])
        self.assertNotIn("type", record)

    def test_records_agree_with_the_listing(self):
        for arch in harness.ARCHES:
            answered = [record for record in ask_json(arch=arch) if "reason" not in record]
            self.assertEqual(len(answered), ask(arch=arch).text.count("\t# "), arch)

    def test_hostile_names(self):
        elf = harness.build("struct tag_12345 { long pad, field_12345; };"
                            "long get(struct tag_12345 *var_12345)"
                            "{ return var_12345->field_12345; }")
        path = harness.scratch() / 'a"b\\c.so'
        shutil.copy(elf, path)
        path.write_bytes(path.read_bytes().replace(b"_12345", b'"\\\n\x1b\xff\xc3'))
        text = harness.objdump(path)
        for options in ([], ["--explain", "--source"], ["-m", "tag.*"], ["--layout"],
                        ["--layout=tag.*"], ["--at=get"]):
            with self.subTest(options):
                found = records(harness.typeann("--format=json", *options, stdin=text))
                self.assertIn(r'struct tag\"\\', json.dumps(found))
                plain = harness.typeann(*(options or ["--stats"]), stdin=text)
                self.assertNotIn(b"\x1b", plain.stdout)


class CommandLine(unittest.TestCase):
    def test_stats_count_the_records(self):
        accesses = [record for record in ask_json() if "call_target" not in record]
        typed = sum("reason" not in record for record in accesses)
        result = ask("--stats")
        self.assertEqual(result.stdout, ask().stdout)
        self.assertRegex(result.stderr, rf" {len(accesses)} 100.0%  accesses\n +{typed} .* typed\n")
        stats = json.loads(ask("--stats", "--format=json").stderr)
        self.assertEqual(sum(stats["evidence"].values()) + sum(stats["classes"].values()), typed)
        self.assertEqual(sum(stats["reasons"].values()), len(accesses) - typed)

    def test_output_is_the_same_for_any_number_of_jobs(self):
        for options in (["-m", "task", "--maybe"], ["--layout"], ["--layout=.*"],
                        ["--format=json"]):
            one, many = (harness.typeann(jobs, *options, stdin=listing() * 40)
                         for jobs in ("-j1", "-j8"))
            self.assertEqual(one, many)

    def test_types_are_the_same_when_threads_share_the_search(self):
        units = tuple(f"struct s{n} {{ long a, b; }}; long f{n}(struct s{n} *p) {{ return p->b; }}"
                      for n in range(12))
        elf = harness.build(units + ('asm(".text; .zero 1 << 20");',))
        one, many = (harness.typeann(jobs, r"--layout=s\d+", stdin=harness.objdump(elf))
                     for jobs in ("-j1", "-j8"))
        self.assertEqual((one.text.count("1 typed access"), one), (12, many))

    def test_colour(self):
        self.assertNotIn(b"\x1b", ask("-m", "task").stdout)
        self.assertIn(b"\x1b[", ask("-m", "task", "--color=always").stdout)
        self.assertNotIn(b"\x1b", ask("--format=json", "--color=always").stdout)

    def test_mistakes_are_named(self):
        for options, complaint in {
            "--at=f --layout": "--at cannot be used with --layout",
            "--maybe": "--maybe needs --match",
            "--source": "--source needs --match",
            "--access=read,wrote": "not 'wrote'",
            "--format=xml": "text or json",
            "--color=red": "auto, always or never",
            "-j0": "from 1 to",
            "-e a -e b": "only once",
            "--layout task": "write --layout=task",
            "--samples=-": "both come from standard input",
            "--nonsense": "--help",
        }.items():
            with self.subTest(options):
                result = ask(*options.split())
                self.assertEqual((result.status, result.stdout), (2, b""))
                self.assertIn(complaint, result.stderr)


if __name__ == "__main__":
    unittest.main()
