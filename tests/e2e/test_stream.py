"""Several files, wrong files, limits, pipes, and properties that hold for any input."""
import random
import re
import shutil
import subprocess
import unittest

import harness
import listings

OTHER = "struct pair { long a, b; }; long second(struct pair *p) { return p->b; }"
SECOND = "# data-type: struct pair +0x8 (b) [p->b]"


def copy(path, name, directory=None):
    directory = directory or harness.scratch()
    directory.mkdir(exist_ok=True)
    return shutil.copy(path, directory / name)


def start(*options, **pipes):
    return subprocess.Popen([harness.TYPEANN, *options], env=harness.ENVIRONMENT,
                            stderr=subprocess.PIPE, **pipes)


class Files(listings.ListingTest):
    def test_archives_with_members_of_one_name(self):
        directory = harness.scratch()
        one = copy(listings.build(kind="object"), "a.o", directory / "one")
        two = copy(harness.build(OTHER, kind="object"), "a.o", directory / "two")
        copy(two, "a.o", directory)
        harness.run("ar", "qc", "lib (1).a", one, two, cwd=directory)
        harness.run("ar", "qcT", "thin.a", "one/a.o", "two/a.o", cwd=directory)
        for program in ("objdump", harness.LLVM_OBJDUMP):
            for archive in ("lib (1).a", "thin.a"):
                with self.subTest(program=program, archive=archive):
                    listing = harness.run(program, "-d", archive, "a.o", archive, cwd=directory)
                    both = self.expected(one) + [SECOND]
                    self.assertEqual(self.answers(listing, cwd=directory), both + [SECOND] + both)

    def test_awkward_paths(self):
        for name in ("a b: file format (1).o", "x(y)", "caf\udce9.o"):
            path = copy(harness.build(OTHER, kind="object"), name)
            for llvm in (False, True):
                self.assertEqual(self.answers(harness.objdump(path, llvm=llvm)), [SECOND])

    def test_listings_named_as_arguments(self):
        listing = harness.objdump(harness.build(OTHER))
        saved = harness.scratch() / "saved"
        saved.write_bytes(listing)
        result = harness.typeann(saved, "missing", "-", stdin=listing)
        self.assertEqual(result.stdout, self.annotated(listing) * 2)
        self.assertIn("cannot read missing", result.stderr)
        self.assertEqual(result.status, 2)

    def test_more_files_than_descriptors(self):
        member = harness.build(OTHER, kind="object")
        directory = harness.scratch()
        paths = [copy(member, f"{number}.o", directory) for number in range(200)]
        output = harness.run("sh", "-c", 'ulimit -n 64; exec "$0" -j4', harness.TYPEANN,
                             stdin=harness.run("objdump", "-d", *paths))
        self.assertEqual(harness.comments(output), [SECOND] * 200)

    def test_no_debug_information_is_an_error_only_if_no_file_has_any(self):
        bare = harness.objdump(harness.build(OTHER, "-O2 -g0"))
        self.assert_refused(bare, "no debug information")
        result = harness.typeann(stdin=bare + harness.objdump(harness.build(OTHER, kind="object")))
        self.assertEqual((result.status, harness.comments(result.stdout)), (0, [SECOND]))
        self.assertIn("no debug information", result.stderr)

    def test_file_without_code_is_no_error(self):
        path = harness.build("int data = 1;", "-g0", kind="object")
        self.assertEqual(self.answers(harness.objdump(path)), [])


class Refusals(listings.ListingTest):
    def test_no_listing(self):
        self.assert_refused(b"", "no disassembly listing")
        self.assert_refused(b"some text\n", "no disassembly listing", "-e", listings.build())
        self.assert_refused(listings.build().read_bytes(), "not a listing")
        self.assert_refused(harness.objdump(listings.build()).decode().encode("utf-16"), "UTF-16")

    def test_missing_binary(self):
        path = copy(listings.build(), "gone")
        listing = harness.objdump(path)
        path.unlink()
        self.assert_refused(listing, "cannot open")
        self.assertEqual(self.answers(listing, "-e", listings.build()),
                         self.expected(listings.build()))

    def test_wrong_binary(self):
        for kind in ("shared", "object"):
            for flags in ([], ["--no-show-raw-insn"], ["--prefix-addresses"], ["--no-addresses"]):
                with self.subTest(kind=kind, flags=flags):
                    path = listings.build(kind=kind)
                    listing = harness.objdump(path, "--disassemble=sum", *flags)
                    self.assert_refused(listing, "not match", "-e", harness.build(OTHER, kind=kind))

    def test_function_that_grew_within_its_alignment(self):
        third = "long third(struct pair *p) { return p->a; }"
        listing = harness.objdump(harness.build(OTHER.replace("p->b", "p->b + p->a") + third,
                                                kind="object"), "--no-show-raw-insn")
        self.assert_refused(listing, "not match", "-e", harness.build(OTHER + third, kind="object"))

    def test_mismatch_inside_a_run_of_padding(self):
        path = harness.build(OTHER + 'asm(".text; .fill 9000, 1, 0xcc");',
                             "-O2 -fno-toplevel-reorder", kind="object")
        listing = harness.objdump(path)
        self.assertEqual(self.answers(listing), [SECOND])
        result = harness.typeann(stdin=listing.replace(b"1234:\tcc", b"1234:\t90"))
        self.assertIn("at 0x1234, the listing does not match", result.stderr)

    def test_first_mismatch_stops_that_file_only(self):
        listing = harness.objdump(listings.build())
        before, after = listing.split(b"<run>:\n")
        after = re.sub(rb"\tc3 ", b"\tc2 ", after, count=1)
        other = harness.objdump(harness.build(OTHER, kind="object"))
        result = harness.typeann(stdin=before + b"<run>:\n" + after + other)
        self.assertEqual(result.stdout,
                         self.annotated(before) + b"<run>:\n" + after + self.annotated(other))
        self.assertEqual((result.status, len(result.stderr.splitlines())), (2, 1))

    def test_forms_that_cannot_be_read_name_the_flag(self):
        path = listings.build(kind="object")
        for flags, llvm in (("--adjust-vma=0x1000", False), ("--adjust-vma=0x10", True),
                            ("--adjust-vma=0x10 --no-show-raw-insn", False),
                            ("--symbolize-operands", True),
                            ("--no-addresses --no-show-raw-insn", False)):
            with self.subTest(flags=flags, llvm=llvm):
                listing = harness.objdump(path, *flags.split(), llvm=llvm)
                self.assert_refused(listing, re.match(r"[-a-z]+", flags)[0])


class Limits(listings.ListingTest):
    def check_only_sum_is_skipped(self, filling, words):
        listing = harness.objdump(listings.build(kind="object"))
        listing = re.sub(rb"<sum>:\n.*\n", lambda start: start[0] + filling, listing)
        result = harness.typeann(stdin=listing)
        self.assertTrue(harness.strip_comments(result.stdout) == listing)
        self.assertRegex(result.stderr, "^typeann: .*sum is not annotated.*" + words + "\n$")
        self.assertEqual(result.status, 2)
        self.assertNotIn(b"(next) [p->next]", result.stdout[:result.stdout.index(b"<run>:")])
        self.assertIn(b"struct ops +0x8 (read)", result.stdout)

    def test_long_line(self):
        self.check_only_sum_is_skipped(b"x" * (3 << 20) + b"\n", "1 MiB")

    def test_long_function(self):
        self.check_only_sum_is_skipped((b";" * 8191 + b"\n") * 16500, "128 MiB")


class Pipes(listings.ListingTest):
    def test_output_comes_while_input_stalls(self):
        listing = harness.objdump(listings.build())
        with start(stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(listing[:listing.index(b"<last>:") + 40])
            process.stdin.flush()
            self.assertTrue(any(b"struct ops" in line for line in process.stdout))
            process.communicate()

    def test_closed_output_is_quiet(self):
        with start(stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdout.close()
            self.assertEqual(process.communicate(harness.objdump(listings.build()))[1], b"")

    def test_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full, start(stdin=subprocess.PIPE, stdout=full) as process:
            self.assertIn(b"No space", process.communicate(harness.objdump(listings.build()))[1])
        self.assertEqual(process.returncode, 2)


def damage(listing, chance):
    """Drops, repeats, swaps, cuts or garbles a few lines."""
    lines = listing.splitlines(True)
    for _ in range(chance.randint(1, 6)):
        at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
        cut = chance.randrange(len(lines[at]) + 1)
        lines[at] = chance.choice([
            b"", lines[at] * 2, lines[other], lines[at][:cut], lines[at][cut:],
            lines[at][:cut] + chance.randbytes(2) + lines[at][cut + 2:],
        ])
    return b"".join(lines)


class Properties(listings.ListingTest):
    def test_damage_never_costs_a_byte(self):
        chance = random.Random(1)
        originals = [harness.objdump(listings.build(kind=kind), *flags.split(), llvm=llvm)
                     for kind in ("shared", "object")
                     for flags, llvm in (("-S", False), ("-r", True), ("--no-show-raw-insn", True),
                                         ("--no-addresses", False), ("--prefix-addresses", False))]
        for round_number in range(150):
            listing = damage(chance.choice(originals), chance)
            result = harness.typeann(stdin=listing)
            self.assertEqual(harness.strip_comments(result.stdout), listing, round_number)
            self.assertEqual(result.status != 0, result.stderr != "", round_number)

    def test_any_number_of_workers_gives_the_same_bytes(self):
        chance = random.Random(2)
        parts = [harness.objdump(listings.build(level), llvm=llvm)
                 for level in ("-O0", "-O2") for llvm in (False, True)]
        listing = b"".join(damage(part, chance) if chance.random() < 0.1 else part
                           for part in chance.choices(parts, k=60))
        listing += harness.objdump(harness.TYPEANN, "--stop-address=0x30000")
        alone = harness.typeann("-j1", stdin=listing)
        self.assertGreater(len(harness.comments(alone.stdout)), 500)
        self.assertTrue(harness.typeann("-j8", stdin=listing) == alone)


if __name__ == "__main__":
    unittest.main()
