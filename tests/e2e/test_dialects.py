"""The same instruction gets the same answer however it is printed."""
import re
import unittest

import harness
import listings

GNU_FLAGS = [
    "--no-show-raw-insn", "-S", "-S --no-show-raw-insn", "-l --inlines", "-S --source-comment",
    "-r", "-rw", "-rw --no-show-raw-insn", "--insn-width=3", "-F", "-D", "-z", "-C", "-x",
    "--prefix-addresses", "--prefix-addresses --show-raw-insn -F", "--prefix-addresses -S -r",
    "--no-addresses", "--no-addresses -S -r", "--visualize-jumps",
    "--visualize-jumps=extended-color --no-show-raw-insn", "--disassembler-color=on -rw",
]
LLVM_FLAGS = [
    "", "--no-show-raw-insn", "-S -l -r", "-D", "--no-leading-addr", "--no-leading-addr -r",
    "--show-all-symbols", "--disassembler-color=on", "--debug-vars", "--debug-vars=ascii",
]
X86_FLAGS = [("-M intel", False), ("-M intel --no-show-raw-insn", False), ("-M suffix", False),
             ("-M intel", True), ("", harness.OLD_LLVM_OBJDUMP)]
LANGUAGES = "bg ca da es fi fr id it ja pt ro ru sk sr sv tr uk vi zh_CN zh_TW".split()


class Dialects(listings.ListingTest):
    def check_agreement(self, path, dialects):
        expected = self.expected(path)
        for flags, llvm in dialects:
            with self.subTest(file=path.name, flags=flags, llvm=llvm):
                listing = harness.objdump(path, *flags.split(), llvm=llvm)
                self.assertEqual(self.answers(listing, env=harness.NO_PROGRAMS), expected)

    def check_architecture(self, arch, more=()):
        dialects = [(flags, False) for flags in GNU_FLAGS] + [(flags, True) for flags in LLVM_FLAGS]
        for kind in ("shared", "object"):
            self.check_agreement(listings.build(arch=arch, kind=kind), dialects + list(more))

    def test_x86_64(self):
        self.check_architecture("x86_64", X86_FLAGS)

    def test_aarch64(self):
        self.check_architecture("aarch64", [("-M no-aliases", False)])

    def test_ppc64le(self):
        self.check_architecture("ppc64le")

    def test_riscv64(self):
        self.check_architecture("riscv64", [("-M no-aliases", False)])

    def test_old_llvm_misnames_the_pages_of_adrp(self):
        path = harness.build("static volatile long g; long f(void) { return g; }", arch="aarch64")
        listing = harness.objdump(path, "--no-show-raw-insn", llvm=True)
        listing, count = re.subn(rb"(adrp.*)<.*>", rb"\1<f>", listing)
        self.assertTrue(count)
        self.assertEqual(self.answers(listing), self.answers(harness.objdump(path)))

    def test_zeros_after_a_function_are_no_code(self):
        path = harness.build("""
            struct text { const char *start; unsigned long size; };
            const char *take(void *unused, void *data, unsigned long *size) {
                struct text *text = data;
                if (!text->size) return 0;
                *size = text->size;
                text->size = 0;
                return text->start;
            }""", compiler="clang", arch="ppc64le")
        self.assertEqual(harness.annotations(harness.annotate(path, "-z"))["take"],
                         harness.annotations(harness.annotate(path))["take"])

    def test_all_symbols(self):
        self.check_agreement(listings.build(), [("--show-all-symbols", False)])
        # On an object file, objdump 2.40 restarts its decoding at other sections' symbols.
        for arch in harness.ARCHES:
            path = listings.build(arch=arch, kind="object")
            for flags in ([], ["--no-show-raw-insn"]):
                result = harness.typeann(stdin=harness.objdump(path, "--show-all-symbols", *flags))
                if result.status:
                    self.assertIn("without --show-all-symbols", result.stderr)
                    self.assertLess(set(harness.comments(result.stdout)), set(self.expected(path)))
                else:
                    self.assertEqual(harness.comments(result.stdout), self.expected(path))

    def test_demangled_names(self):
        source = listings.SOURCE.replace("void report", 'extern "C" void report') + """
            template <class T> struct box {
                T *p;
                __attribute__((noinline)) T *operator->() { return p; }
                __attribute__((noinline)) bool operator>(box &b) { return p > b.p; }
                __attribute__((noinline)) bool operator<(box &b) { return p < b.p; }
                template <class U> __attribute__((noinline)) box<U> as() { return {(U *)p}; }
            };
            long use(box<node> &a, box<node> &b) { return a->value + (a > b) + (a < b); }
            int *cast(box<node> &a) { return a.as<int>().p; }
        """
        flags = ["-C", "-C --no-show-raw-insn", "-C --prefix-addresses", "-C --no-addresses"]
        for kind in ("shared", "object"):
            path = harness.build(source, compiler="g++", suffix=".cc", kind=kind)
            self.check_agreement(path, [(each, False) for each in flags]
                                 + [("-C --no-show-raw-insn", True)])

    def test_stripped_file_with_its_debug_file(self):
        full = harness.build(listings.SOURCE.replace(
            "static __attribute__((", 'static __attribute__((section("odd"), '))
        stripped = harness.scratch() / "stripped"
        harness.run(harness.tool("strip"), "-o", stripped, full)
        for flags, llvm in (("--no-show-raw-insn", False), ("--no-addresses", False),
                            ("--no-show-raw-insn", harness.OLD_LLVM_OBJDUMP)):
            listing = harness.objdump(stripped, flags, llvm=llvm)
            self.assertEqual(self.answers(listing, "--debug-file", full), self.expected(full))

    def test_sections_of_one_name(self):
        path = listings.build("-O2 -ffunction-sections -fno-unique-section-names",
                              compiler="clang", kind="object")
        self.check_agreement(path, [("--no-show-raw-insn", False), ("", True)])
        listing = harness.objdump(path, "--disassemble-symbols=run", llvm=True)
        self.assertEqual(self.answers(listing),
                         harness.annotations(harness.annotate(path))["run"].splitlines())

    def test_translated_headings(self):
        member = listings.build(kind="object")
        archive = harness.scratch() / "lib.a"
        harness.run("ar", "rc", archive, member)
        expected = self.expected(member)
        # Newer C libraries ignore LANGUAGE in the C locales.
        locales = harness.scratch()
        harness.run("localedef", "-i", "en_US", "-f", "UTF-8", locales / "en_US.UTF-8")
        locale = {"LOCPATH": str(locales), "LC_ALL": "en_US.UTF-8"}
        for language in LANGUAGES:
            with self.subTest(language):
                listing = harness.run("objdump", "-dF", archive,
                                      env=locale | {"LANGUAGE": language})
                self.assertNotIn(b"file format", listing)
                self.assertEqual(self.answers(listing), expected)

    def test_as_people_save_it(self):
        for llvm in (False, True):
            listing = harness.objdump(listings.build(), llvm=llvm)
            changes = {
                "CRLF": listing.replace(b"\n", b"\r\n"),
                "byte-order mark": b"\xef\xbb\xbf" + listing.lstrip(),
                "no last newline": listing.rstrip(),
                "no blank lines": re.sub(rb"\n+", b"\n", listing),
                "tabs expanded": listing.expandtabs(),
                "indented": listing.replace(b"\n", b"\n    "),
                "trimmed": re.sub(rb"(?m)^ +| +$", b"", listing),
                "trailing blanks": listing.replace(b"\n", b" \t\n"),
                "not UTF-8": b"caf\xe9 \0\xff\n" + listing + b"\x80\n",
            }
            for name, changed in changes.items():
                with self.subTest(name, llvm=llvm):
                    self.assertEqual(self.answers(changed), self.expected(listings.build()))

    def test_fragments_need_only_the_binary(self):
        for kind in ("shared", "object"):
            path = listings.build("-O2 -ffunction-sections", kind=kind)
            expected = harness.annotations(harness.annotate(path))["run"].splitlines()
            for flags in ([], ["--no-show-raw-insn"], ["--no-addresses"]):
                with self.subTest(kind=kind, flags=flags):
                    listing = harness.objdump(path, *flags)
                    function = re.search(rb"(?ms)^[0-9a-f ]*<run>:\n.*?\n\n", listing)[0]
                    self.assertEqual(self.answers(function, "-e", path), expected)
                    self.assert_refused(function, "-e FILE")

    def test_range_that_starts_in_a_function(self):
        path = listings.build()
        line = re.search(rb"(?m)^ *([0-9a-f]+):.*\(next\).*", harness.annotate(path))
        for llvm in (False, True):
            listing = harness.objdump(path, f"--start-address=0x{line[1].decode()}", llvm=llvm)
            self.assertEqual(self.answers(listing)[0], harness.comments(line[0])[0])


class Rewriting(listings.ListingTest):
    def test_lock_is_annotated_on_the_line_with_the_operand(self):
        output = harness.annotate(listings.build(), llvm=True)
        self.assertRegex(output,
                         rb"\tlock\n.*\taddl\t.*\t# data-type: struct node \+0x10 \(count\)")

    def test_second_run_changes_nothing(self):
        path = listings.build(kind="object")
        inputs = [harness.objdump(path, "-rw"), harness.objdump(path, llvm=True).rstrip(),
                  harness.objdump(path, "--disassembler-color=on").replace(b"\n", b"\r\n")]
        for listing in inputs:
            plain = self.annotated(listing)
            for options in ([], ["--color=always"], ["--explain"], ["--normalize", "--explain"]):
                with self.subTest(options=options):
                    once = harness.typeann(*options, stdin=listing).stdout
                    self.assertEqual(harness.typeann(*options, stdin=once).stdout, once)
                    if "--normalize" not in options:
                        self.assertEqual(harness.typeann(stdin=once).stdout, plain)

    def test_normalize_after_a_byte_order_mark(self):
        path = listings.build()
        listing = harness.objdump(path, llvm=True)
        fragment = listing[re.search(rb".*\tlock\n", listing).start():]
        plain, marked = (harness.typeann("-e", path, "--normalize", stdin=mark + fragment).stdout
                         for mark in (b"", b"\xef\xbb\xbf"))
        self.assertRegex(plain, rb"\A.*lock addl.*count")
        self.assertEqual(marked, b"\xef\xbb\xbf" + plain)

    def test_old_answers_are_replaced(self):
        output = harness.annotate(listings.build())
        stale = output.replace(b"struct node", b"struct old").replace(
            b"\tret\n", b"\tret\t# calls: struct old +0 (f)\n")
        self.assertEqual(harness.typeann(stdin=stale).stdout, output)

    def test_normalize_puts_each_instruction_on_one_line(self):
        path = listings.build()
        gnu = harness.annotate(path, options=["--normalize"])
        llvm = harness.annotate(path, llvm=True, options=["--normalize"])
        self.assertRegex(gnu, rb":\t48 b. 66 55 44 33 22 11 00 00 \tmovabs ")
        self.assertRegex(llvm, rb": f0 83 4. 10 01 {15}\tlock addl\t.*\(count\)")
        self.assertRegex(llvm, rb"# imm = 0x112233445566\n")

        def instructions(output):
            return re.findall(rb"(?m)^ *([0-9a-f]+):\s([0-9a-f ]+?) *\t", output)

        self.assertEqual(instructions(gnu), instructions(harness.objdump(path, "-w")))
        self.assertEqual(instructions(llvm), instructions(gnu))
        self.assertEqual(harness.comments(llvm), self.expected(path))


if __name__ == "__main__":
    unittest.main()
