"""Listings that hold less than a function, or several with no symbol between them."""
import re
import shutil
import sys
import unittest
from collections import Counter

import harness
import listings

sys.path.append(str(harness.ROOT / "tests" / "accuracy"))
import parts  # noqa: E402

SOURCE = """
struct row { long key, value; };
struct table { long count; struct row rows[64]; };
struct pair { int low, high; };
void use(const void *);

long total(struct table *table)
{
    long sum = 0;
    for (long i = 0; i < table->count; i++) {
        sum += table->rows[i].value;
        use(&sum);
    }
    return sum;
}

static __attribute__((noinline)) int first(void) { struct pair p; use(&p); return p.high; }
static __attribute__((noinline)) long second(void) { struct row r; use(&r); return r.value; }
long both(void) { return first() + second(); }
"""
INSTRUCTION = re.compile(rb"^ *([0-9a-f]+):[ \t].*?(\t# (?:data-type|calls): .*)?$", re.MULTILINE)


def answers(output):
    """The comments of each instruction, by address."""
    return {int(address, 16): comments for address, comments in INSTRUCTION.findall(output)}


def instructions(listing):
    return re.findall(rb"(?m)^ *[0-9a-f]+:\t.*\n", listing)


class Parts(listings.ListingTest):
    def assert_as_whole(self, listing, whole, *options, **how):
        part = answers(self.annotated(listing, *options, **how))
        self.assertEqual(part, {address: whole[address] for address in part})

    def whole(self, path, function="total"):
        found = answers(harness.annotate(path, "-w", f"--disassemble={function}"))
        self.assertTrue(any(found.values()))
        return found

    def test_every_range_has_the_answers_of_the_whole(self):
        for kind, flags in (("shared", "-w"), ("object", "--no-show-raw-insn")):
            path = harness.build(SOURCE, kind=kind)
            whole = self.whole(path)
            self.assertIn(b"struct table +0x10 (rows[].value)", b"".join(whole.values()))
            starts = list(whole)
            for cut in starts[1:-1]:
                for low, high in (starts[0], cut), (cut, starts[-1]):
                    with self.subTest(kind=kind, low=low, high=high):
                        self.assert_as_whole(harness.objdump(
                            path, flags, f"--start-address={low}", f"--stop-address={high}"), whole)

    def test_random_parts_of_the_cases(self):
        for arch in harness.ARCHES:
            for name in ("arrays", "control", "evidence", "members", "overruns"):
                source = harness.ROOT / "tests" / "cases" / f"{name}.c"
                path = harness.build(source, "-O2 -nostartfiles", arch=arch)
                listing = harness.objdump(path, "-j", ".text").decode()
                verdicts = Counter(verdict for verdict, _ in
                                   parts.compare(harness.TYPEANN, listing, range(6)))
                self.assertEqual(list(verdicts), ["same"], f"{name} on {arch}")

    def test_any_one_line_may_be_filtered_out(self):
        for arch in harness.ARCHES:
            path = harness.build(SOURCE, arch=arch)
            listing = harness.objdump(path, "--no-show-raw-insn", "--disassemble=total")
            filtered = b"".join(listing.replace(line, b"") for line in instructions(listing))
            whole = self.whole(path)
            for output in self.annotated(filtered).split(b"file format")[1:]:
                self.assertLessEqual(answers(output).items(), whole.items(), arch)

    def test_llvm_can_list_the_rest(self):
        for arch in harness.ARCHES:
            path = harness.build(SOURCE, arch=arch)
            whole = self.whole(path)
            listing = harness.objdump(path, "-w", "--disassemble=total")
            self.assert_as_whole(
                listing.replace(instructions(listing)[0], b""), whole,
                env=harness.NO_PROGRAMS | {"OBJDUMP": shutil.which(harness.LLVM_OBJDUMP)})

    def test_without_an_objdump_a_part_has_no_answers(self):
        path = harness.build(SOURCE)
        listing = harness.objdump(path, "-w", "--disassemble=total")
        part = listing.replace(instructions(listing)[0], b"")
        for objdump in ("", "/bin/false", "/bin/true"):
            env = harness.NO_PROGRAMS | {"OBJDUMP": objdump}
            result = harness.typeann(stdin=part + listing + part, env=env)
            self.assertEqual(result.stdout, part + self.annotated(listing) + part)
            self.assertEqual((result.status, result.stderr.count("set OBJDUMP")), (0, 1))
        records = harness.typeann("--format=json", stdin=part, env=harness.NO_PROGRAMS)
        self.assertIn('"partial listing"', records.text)

    def test_a_debug_file_has_no_code_to_complete_a_part_from(self):
        path, debug = harness.build(SOURCE), harness.scratch() / "debug"
        harness.run("objcopy", "--only-keep-debug", path, debug)
        listing = harness.objdump(path, "-w", "--disassemble=total")
        self.assertEqual(self.annotated(listing, "-e", debug), self.annotated(listing))
        part = harness.objdump(path, f"--start-address={list(self.whole(path))[1]}")
        result = harness.typeann("-e", debug, stdin=part)
        self.assertEqual((result.status, result.stderr.count("this file has no code")), (0, 1))
        self.assertEqual(harness.annotations(result.stdout)["total"], "")

    def test_zeros_leave_a_function_whole_in_a_debug_file(self):
        path = harness.build('long f(long *p) { asm("jmp 1f; .zero 64; 1:"); return *p; }')
        debug = harness.scratch() / "debug-of-zeros"
        harness.run("objcopy", "--only-keep-debug", path, debug)
        listing = harness.objdump(path, "--disassemble=f")
        self.assertIn(b"\t...\n", listing)
        self.assertIn(b"long", self.annotated(listing, "-e", debug))

    def test_part_of_a_vast_function(self):
        path = harness.build('long vast(long *p) { asm(".fill 9 << 20, 1, 0xfc"); return *p; }')
        start = next(iter(answers(harness.objdump(path, "-j", ".init"))))
        part = harness.objdump(path, f"--stop-address={start + 0x200}")
        self.assertIn(b"<vast>:", part)
        result = harness.typeann(stdin=part)
        self.assertEqual((result.status, result.stderr.count("more than 8 MiB")), (2, 1))
        self.assertEqual(harness.strip_comments(result.stdout), part)

    def test_a_part_that_is_not_asked_about_is_left_alone(self):
        source = SOURCE + 'long vast(long *p) { asm(".fill 9 << 20, 1, 0xfc"); return *p; }'
        path = harness.build(source, "-O2 -fno-toplevel-reorder")
        start = next(iter(answers(harness.objdump(path, "--disassemble=total"))))
        listing = harness.objdump(path, f"--stop-address={start + 0x400}")
        self.assertIn(b"<vast>:", listing)
        listing = re.sub(rb"(?m)^.*\tpop .*\n", b"", listing)
        result = harness.typeann("--match", "table", "--function", "total", stdin=listing)
        self.assertEqual(result.status, 0, result.stderr)
        self.assertIn(b"rows[].value", result.stdout)

    def test_an_instruction_that_is_not_the_files_has_no_answer(self):
        path = harness.build(SOURCE)
        at = next(at for at, comment in self.whole(path).items() if b"rows[].value" in comment)
        for low, high in (at + 1, at + 3), (at, at + 2):
            listing = harness.objdump(path, f"--start-address={low}", f"--stop-address={high}")
            self.assertEqual(self.answers(listing), [])
        live = harness.run("gdb", "-nx", "-batch", "-ex", f"x/i {at}", path)
        self.assertIn("rows[].value", self.answers(live, "-e", path)[0])
        self.assertEqual(self.answers(re.sub(rb"\(%r..", b"(%r9", live), "-e", path), [])

    def test_functions_without_symbols_keep_their_own_variables(self):
        program = harness.build(SOURCE)
        stripped = shutil.copy(program, harness.scratch())
        harness.run("objcopy", "--strip-symbol=first", "--strip-symbol=second", stripped)
        whole = answers(harness.annotate(program))
        self.assertEqual(answers(harness.annotate(stripped)), whole)
        at = next(at for at, comment in whole.items() if b"struct row +0x8 (value)" in comment)
        part = answers(harness.annotate(stripped, f"--start-address={at}"))
        self.assertEqual(part[at], whole[at])

    def test_a_range_after_other_padding_is_still_a_part(self):
        source = """
            struct row { long key, value; } *next(void);
            long before(void) { return 1; }
            static __attribute__((used)) long nameless(void) { return next()->value + 1; }"""
        program = harness.build(source, "-O2 -fno-toplevel-reorder -fcf-protection=none")
        stripped = shutil.copy(program, harness.scratch())
        harness.run("objcopy", "--strip-symbol=nameless", stripped)
        whole = answers(harness.annotate(stripped))
        at = next(at for at, comment in whole.items() if b"(value)" in comment)
        head = harness.objdump(stripped, f"--stop-address={at & ~15}")
        tail = harness.objdump(stripped, f"--start-address={at}").partition(b".text:\n")[2]
        self.assert_as_whole(head + tail, whole)


if __name__ == "__main__":
    unittest.main()
