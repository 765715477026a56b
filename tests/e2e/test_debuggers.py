"""Listings from gdb and perf annotate."""
import re
import unittest

import harness
import listings

# Per-cpu variables count from 0, as in x86-64 kernels before 6.15.
KERNEL = """
struct queue { long length, clock; };
__attribute__((section(".data..percpu"))) struct { char before[8192]; struct queue queue; } hot;
unsigned long __per_cpu_offset[4];
long tick(int cpu)
{
    unsigned long address;
    asm("incq %%gs:%0" : "+m"(hot.queue.length));
    asm("" : "=r"(address) : "0"(&hot));
    return ((typeof(&hot))(address + __per_cpu_offset[cpu]))->queue.clock;
}
"""


def program(flags="-O2", **options):
    return harness.build((listings.SOURCE, listings.MAIN), flags, kind="program", **options)


def gdb(path, *commands):
    options = [word for command in commands for word in ("-ex", command)]
    return harness.run("gdb", "-nx", "-batch", *options, path)


def moved(listing):
    """As gdb prints it once the program is loaded, which needs no ptrace here."""
    return re.sub(rb"0x([0-9a-f]{4,16})(?= <| to |:\n)",
                  lambda number: b"0x%016x" % (int(number[1], 16) + 0x555555554000), listing)


def as_perf(listing, name):
    lines = [b" Percent |\tSource code & Disassembly of %s for cycles (9 samples)" % name, b"---"]
    for number, line in enumerate(listing.split(b"\n")[3:]):
        if code := re.match(rb" +([0-9a-f]+):\t(.*)", line):
            lines.append(b"   %5.2f :   %s:   %s" % (number / 4, code[1], code[2].expandtabs()))
        else:
            lines.append(b"         : %-4d %s" % (number, line) if line else b"         :")
    return b"\n".join(lines) + b"\n"


class Debuggers(listings.ListingTest):
    def answers_in(self, path, function):
        found = harness.annotations(harness.annotate(path))[function].splitlines()
        self.assertTrue(found)
        return sorted(found)

    def test_gdb_with_a_cold_part(self):
        for path in (program(), listings.build(kind="object")):
            for commands in (["disassemble sum"], ["disassemble /r sum"], ["disassemble /s sum"],
                             ["set disassembly-flavor intel", "disassemble /rs sum"]):
                with self.subTest(file=path.name, commands=commands):
                    self.assertEqual(sorted(self.answers(gdb(path, *commands), "-e", path)),
                                     self.answers_in(path, "sum"))

    def test_gdb_of_a_loaded_program(self):
        path = program()
        listing = moved(gdb(path, "disassemble /r sum"))
        patched = listing.replace(b"   0x", b"=> 0x", 1).replace(b"\tc3 ", b"\tcc ")
        self.assertEqual(sorted(self.answers(patched, "-e", path)), self.answers_in(path, "sum"))

    def test_gdb_of_a_moved_kernel(self):
        def listing_at(base):
            path = harness.build(KERNEL, "-O2 -fno-pie -mcmodel=kernel -nostdlib -static "
                                 f"-Wl,--defsym=KERNEL_BASE={base:#x},--defsym=PERCPU_BASE=0 "
                                 f"-T {harness.ROOT}/tests/accuracy/kernel.lds", kind="program")
            return path, gdb(path, "disassemble tick", "x/3i tick")

        path, unmoved = listing_at(0xffffffff81000000)
        expected = self.answers(unmoved, "-e", path)
        self.assertRegex("".join(expected), r"this_cpu\(hot\).*per_cpu\(hot\)")
        self.assertEqual(self.answers(listing_at(0xffffffff9b600000)[1], "-e", path), expected)

    def test_gdb_of_a_range(self):
        path = program()
        for command in ("disassemble run,+17", "x/5i run"):
            found = self.answers(moved(gdb(path, command)), "-e", path)
            self.assertIn("struct ops +0x8 (read)", "".join(found))

    def test_gdb_past_the_end_of_a_function(self):
        path = harness.build("struct s { long a, b; }; long first(struct s *p) { return p->a; }"
                             "long second(struct s *p) { return p->b; }")
        listing = gdb(path, "x/6i first")
        self.assertRegex(listing, rb"0x\w+:\t")
        self.assertEqual(self.answers(listing, "-e", path),
                         self.answers_in(path, "first") + self.answers_in(path, "second"))
        self.assert_refused(re.sub(rb" <\S+>:", b":", listing), "gdb's function", "-e", path)

    def test_gdb_of_a_method(self):
        path = harness.build("""
            namespace geo { struct shape { long w, h; long area(int) const; long area() const; }; }
            long geo::shape::area(int n) const { return w * n; }
            long geo::shape::area() const { return h; }
        """, compiler="g++", suffix=".cc")
        for demangle in ("on", "off"):
            listing = gdb(path, f"set print asm-demangle {demangle}",
                          "disassemble 'geo::shape::area() const'")
            self.assertIn("shape +0x8 (h)", "".join(self.answers(moved(listing), "-e", path)))

    def test_gdb_of_another_build(self):
        listing = gdb(program(), "disassemble last")
        self.assert_refused(listing, "not match", "-e", program("-O0"))
        self.assert_refused(listing, "-e FILE")

    def test_gdb_in_source_order(self):
        path = program()
        self.assert_refused(gdb(path, "disassemble /m sum"), "use /s", "-e", path)

    def test_perf(self):
        path = program()
        for flags in (["-S", "-l", "--no-show-raw-insn"], []):
            listing = as_perf(harness.objdump(path, "--disassemble=last", *flags), b"case")
            self.assertEqual(sorted(self.answers(listing, "-e", path)),
                             self.answers_in(path, "last"))
            self.assert_refused(listing * 2, "-e FILE")

    def test_perf_with_functions_of_other_files(self):
        path = program()
        ours = as_perf(harness.objdump(path, "--disassemble=last", "--no-show-raw-insn"), b"case")
        other = as_perf(harness.objdump(listings.build("-O0"), "--disassemble=run",
                                        "--no-show-raw-insn"), b"libother.so")
        result = harness.typeann("-e", path, stdin=(other + ours) * 2)
        self.assertEqual(result.status, 0)
        self.assertEqual(result.stderr.count("libother.so is not annotated"), 1)
        self.assertEqual(result.stdout, (other + self.annotated(ours, "-e", path)) * 2)


if __name__ == "__main__":
    unittest.main()
