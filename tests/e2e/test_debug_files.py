"""Debug information that is kept apart, compressed or shared, and files that cannot be used."""
import http.server
import os
import re
import shutil
import subprocess
import threading
import unittest
from functools import partial
from itertools import product

import harness
from harness import run, tool

SOURCE = """
struct point { long x, y; struct point *next; char name[16]; };
static __attribute__((noinline)) long hidden(struct point *p) { return p->y; }
long visible(struct point *p) { return hidden(p->next) + 1; }
"""
# The same code from another struct: only an ID or a checksum tells the two builds apart.
OTHER_SOURCE = SOURCE.replace("long x, y;", "long w, z;").replace("p->y", "p->z")
ANSWER = "struct point +0x8 (y)"
NO_ID = "-O2 -Wl,--build-id=none"


def build_id(path):
    return re.search(rb"Build ID: (\w+)", run("readelf", "-n", path))[1].decode()


def libdw_is_at_least(version):
    return subprocess.run(["pkg-config", "--atleast-version", version, "libdw"]).returncode == 0


class FileTest(unittest.TestCase):
    def setUp(self):
        self.folder = harness.scratch()

    def copy(self, name, source=SOURCE, flags="-O2", **options):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(harness.build(source, flags, **options), path)
        return path

    def split(self, path, debug_name, link=False):
        """Moves a file's debug information and local symbols to another file."""
        debug = self.folder / debug_name
        debug.parent.mkdir(parents=True, exist_ok=True)
        run(tool("objcopy"), "--only-keep-debug", path, debug)
        run(tool("objcopy"), "--strip-unneeded", *[f"--add-gnu-debuglink={debug}"] * link, path)
        return debug

    def assert_annotated(self, path, *options, env=None):
        listing = harness.objdump(path)
        result = harness.typeann(*options, stdin=listing, env=env)
        self.assertEqual((result.status, result.stderr), (0, ""))
        self.assertIn(ANSWER, result.text)
        self.assertEqual(harness.strip_comments(result.stdout), listing)

    def assert_refused(self, path, pattern, *options, env=None, llvm=False):
        listing = harness.objdump(path, llvm=llvm)
        result = harness.typeann(*options, stdin=listing, env=env)
        self.assertEqual((result.status, result.stdout), (2, listing))
        self.assertRegex(result.stderr, pattern)
        self.assertEqual(result.stderr.count("\n"), 1, result.stderr)


class UnusableFiles(FileTest):
    def test_only_regular_files_are_opened(self):
        os.mkfifo(self.folder / "pipe")
        for path, kind in ((self.folder / "pipe", "FIFO"), (self.folder, "directory"),
                           ("/dev/null", "device")):
            self.assert_refused(harness.build(SOURCE), f"is a {kind}.*-e FILE", "-e", path)

    def test_missing_empty_and_truncated_files(self):
        whole = harness.build(SOURCE)
        self.assert_refused(whole, "No such file.*-e FILE", "-e", self.folder / "absent")
        for size, pattern in ((0, "not an ELF file"), (2000, "truncated")):
            (self.folder / "cut").write_bytes(whole.read_bytes()[:size])
            self.assert_refused(whole, pattern, "-e", self.folder / "cut")

    def test_other_architectures_are_named(self):
        for target, pattern in (("i386-linux-gnu", "32-bit .*386"),
                                ("x86_64-linux-gnux32", "32-bit .*(?i:x86-64)"),
                                ("powerpc64-linux-gnu", "big-endian .*(?i:powerpc)"),
                                ("mips64el-linux-gnuabi64", "MIPS")):
            path = harness.build(SOURCE, f"-O2 --target={target}", compiler="clang", kind="object")
            self.assert_refused(path, "unsupported architecture.*" + pattern, llvm=True)

    def test_no_debug_information(self):
        self.assert_refused(harness.build(SOURCE, "-O2 -g0"), "no debug information.*-g")

    def test_line_tables_without_types(self):
        for compiler in ("gcc", "clang"):
            self.assert_refused(harness.build(SOURCE, "-O2 -g1", compiler=compiler), "no types.*-g")
            self.assert_annotated(harness.build(
                (harness.build("int f(int n) { return n; }", "-g1 -fPIC", compiler=compiler,
                               kind="object"), SOURCE), compiler=compiler))

    def test_code_that_needs_no_types_is_no_error(self):
        for compiler, flags in product(("gcc", "clang", "g++", "clang++"), ("-O2", "-g1 -g2")):
            path = harness.build("void f(void) {}", flags, compiler=compiler, kind="object")
            self.assertEqual(harness.typeann(stdin=harness.objdump(path)).status, 0)

    def test_gccs_split_dwarf_for_riscv_has_false_addresses(self):
        self.assert_refused(harness.build(SOURCE, "-O2 -gsplit-dwarf", arch="riscv64"),
                            "false addresses.*without -gsplit-dwarf")


class SeparateFiles(FileTest):
    def test_debuglink(self):
        for number, place in enumerate(("", ".debug/")):
            path = self.copy(f"{number}/a.so", flags=NO_ID)
            self.split(path, f"{number}/{place}a.dbg", link=True)
            self.assert_annotated(path)

    def test_debuglink_is_followed_from_a_symbolic_link(self):
        self.split(self.copy("real/a.so"), "real/a.dbg", link=True)
        (self.folder / "link.so").symlink_to("real/a.so")
        self.assert_annotated(self.folder / "link.so")

    def test_debuglink_to_a_fifo_does_not_block(self):
        path = self.copy("a.so")
        debug = self.split(path, "a.dbg", link=True)
        debug.unlink()
        os.mkfifo(debug)
        self.assert_refused(path, "no debug information")

    def test_debug_dir(self):
        by_id, by_link = self.copy("id.so"), self.copy("link.so", flags=NO_ID)
        self.split(by_id, f"dir/.build-id/{build_id(by_id)[:2]}/{build_id(by_id)[2:]}.debug")
        self.split(by_link, f"dir/{self.folder}/link.dbg", link=True)
        for path in (by_id, by_link):
            self.assert_refused(path, "--debug-dir")
            self.assert_annotated(path, "--debug-dir", self.folder / "dir")

    def test_debug_file(self):
        for flags, kind in (("-O2", "shared"), (NO_ID, "shared"), ("-O2", "object")):
            path = self.copy("a", flags=flags, kind=kind)
            self.assert_annotated(path, "--debug-file", self.split(path, "elsewhere/x"))
            self.assert_annotated(path, "--debug-file", harness.build(SOURCE, flags, kind=kind))
        self.assert_refused(path, "No such file.*--debug-file", "--debug-file", self.folder / "no")

    def test_another_build_is_refused(self):
        for flags, reason in (("-O2", "build ID"), (NO_ID, "checksum")):
            path = self.copy("a.so", flags=flags)
            self.split(path, "a.dbg", link=True)
            wrong = self.split(self.copy("b.so", OTHER_SOURCE, flags), "a.dbg")
            self.assert_refused(path, f"another build.*{reason}")
            self.assert_refused(path, f"another build.*{reason}", "--debug-file", wrong)

    def test_another_build_without_ids_is_known_by_its_code(self):
        path = self.copy("a.so", flags=NO_ID + " -g0")
        wrong = harness.build(SOURCE.replace("p->y", "p->x"), NO_ID)
        self.assert_refused(path, "another build.*code", "--debug-file", wrong)

    def test_the_systems_libc(self):
        libc = run("gcc", "-print-file-name=libc.so.6").decode().strip()
        output = harness.annotate(libc, "--disassemble=_IO_file_seek")
        self.assertIn("(_fileno)", "".join(harness.comments(output)))


class PackedInformation(FileTest):
    def dwz(self, *options, second_source="same.c"):
        """Types are shared only if they come from one source file; strings always are."""
        sources = self.folder / "same.c", self.folder / second_source
        for source in sources:
            source.write_text(SOURCE)
        paths = self.copy("a.so", sources[0]), self.copy("b.so", sources[1], "-O1")
        run("dwz", "-m", "common.dwz", *options, *paths, cwd=self.folder)
        return paths[0], self.folder / "common.dwz"

    def test_dwz(self):
        for options in ((), ("-M", self.folder / "common.dwz"), ("--dwarf-5",)):
            path, common = self.dwz(*options)
            self.assert_annotated(path)
            common.unlink()
            self.assert_refused(path, "dwz file .*common.dwz, which is missing")

    def test_dwz_changes_no_answer(self):
        shared = """
            #include <map>
            #include <sstream>
            inline long &count() { static long calls; return ++calls; }
            long NAME(const std::string &text) {
                std::map<std::string, long> lengths;
                std::ostringstream out;
                out << text << count();
                return lengths[out.str()] += text.size();
            }"""
        path = self.copy("a.so", tuple(shared.replace("NAME", name) for name in "fg"),
                         compiler="g++", suffix=".cc")
        expected = harness.annotate(path)
        run("dwz", path)
        self.assertEqual(harness.annotate(path), expected)

    def test_dwz_file_with_strings_alone(self):
        path, common = self.dwz(second_source="other.c")
        self.assertNotIn(b"] .debug_info", run("readelf", "-SW", common))
        self.assert_annotated(path)

    def test_dwz_of_an_unpacked_package(self):
        path, common = self.dwz("-M", "/usr/lib/debug/.dwz/typeann-test.debug")
        (self.folder / "unpacked/.dwz").mkdir(parents=True)
        common.rename(self.folder / "unpacked/.dwz/typeann-test.debug")
        self.assert_annotated(path, "--debug-dir", self.folder / "unpacked")

    def test_dwz_of_another_build(self):
        path, common = self.dwz()
        shutil.copy(harness.build(OTHER_SOURCE), common)
        self.assert_refused(path, "dwz file.*another build")

    def test_compression(self):
        for kind in ("shared", "object"):
            for method in ("zlib", "zlib-gnu", "zstd"):
                with self.subTest(kind=kind, method=method):
                    path = self.copy("a", kind=kind)
                    run(tool("objcopy"), f"--compress-debug-sections={method}", path)
                    if method != "zstd" or libdw_is_at_least("0.189"):
                        self.assert_annotated(path)
                    else:
                        self.assert_refused(path, "zstd.*elfutils 0.189")

    def test_large_compressed_sections_whole_and_damaged(self):
        source = SOURCE + "".join(
            f"struct s{n} {{ char a[{n * n % 9973 + 1}]; long b{n}; }} *v{n};"
            for n in range(20000))
        path = self.copy("a.so", source, "-O2 -gz")
        self.assert_annotated(path)
        sections, image = run("readelf", "-SW", path).decode(), path.read_bytes()
        for name in (".debug_info", ".debug_str"):
            middle = int(re.search(name + r" +\w+ +\w+ (\w+)", sections)[1], 16) + 100
            path.write_bytes(image[:middle] + bytes(50) + image[middle + 50:])
            self.assert_refused(path, f"cannot decompress {name}")

    def split_dwarf(self, version):
        (self.folder / "a.c").write_text(SOURCE)
        run(tool("gcc"), "-O2", f"-gdwarf-{version}", "-gsplit-dwarf", "-fPIC", "-c", "a.c",
            cwd=self.folder)
        run(tool("gcc"), "-shared", "a.o", "-o", "a.so", cwd=self.folder)
        return self.folder / "a.so"

    def test_dwo(self):
        for version in (4, 5):
            path = self.split_dwarf(version)
            self.assert_annotated(path)
            self.assert_annotated(self.folder / "a.o")
            moved = harness.scratch()
            for name in ("a.so", "a.dwo"):
                shutil.move(self.folder / name, moved)
            self.assert_annotated(moved / "a.so")
            (moved / "a.dwo").unlink()
            self.assert_refused(moved / "a.so", r"a\.dwo, which is missing")

    def test_dwo_sections_in_the_object(self):
        path = harness.build("long first(long *p) { return *p; }", "-O2 -gsplit-dwarf=single",
                             compiler="clang", kind="object")
        self.assert_refused(path, r"\.dwo sections .* -gsplit-dwarf=split")

    def test_dwp(self):
        path = self.split_dwarf(4)
        run("llvm-dwp-19", "-o", "a.so.dwp", "a.dwo", cwd=self.folder)
        (self.folder / "a.dwo").unlink()
        if libdw_is_at_least("0.191"):
            self.assert_annotated(path)
        else:
            self.assert_refused(path, r"a\.so\.dwp.*elfutils 0.191")


class ThreadVariables(unittest.TestCase):
    def test_clang_locates_them_by_a_plain_relocation_on_riscv(self):
        source = """
            __thread long before = 1;
            __thread struct point { long x, y; } mine;
            int main(void) { return mine.y; }
        """
        for kind in ("object", "program"):
            path = harness.build(source, compiler="clang", arch="riscv64", kind=kind)
            self.assertIn(ANSWER, harness.annotations(harness.annotate(path))["main"])


class Archives(FileTest):
    def test_members(self):
        self.copy("one/same.o", kind="object")
        self.copy("two/same.o", OTHER_SOURCE, kind="object")
        self.copy("a member with a long name.o", SOURCE.replace("point", "third"), kind="object")
        for number, command in enumerate((["ar", "qc"], ["ar", "qcT"],
                                          ["llvm-ar", "--format=bsd", "qcS"])):
            archive = self.folder / f"{number}.a"
            run(*command, archive.name, "one/same.o", "two/same.o", "a member with a long name.o",
                cwd=self.folder)
            for llvm in (False, True):
                with self.subTest(command=command, llvm=llvm):
                    found = "\n".join(harness.comments(harness.annotate(archive, llvm=llvm)))
                    self.assertRegex(found, r"(?s)point \+0x8 \(y\).*point \+0x8 \(z\).*third")


class Debuginfod(FileTest):
    def serve(self, folder):
        """Serves a folder on loopback: Debian 12's debuginfod can only listen everywhere."""
        class Handler(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_):
                pass

        server = http.server.HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def test_the_server_is_asked_only_when_named(self):
        path, unknown = self.copy("a.so"), self.copy("b.so", flags="-O2 -g0")
        self.split(path, f"served/buildid/{build_id(path)}/debuginfo")
        url = self.serve(self.folder / "served")
        env = {"DEBUGINFOD_CACHE_PATH": str(self.folder / "cache"), "no_proxy": "127.0.0.1"}
        self.assert_refused(path, "DEBUGINFOD_URLS", env=env)
        self.assertFalse((self.folder / "cache").exists())
        self.assert_annotated(path, env=env | {"DEBUGINFOD_URLS": url})
        self.assert_refused(unknown, "debuginfod did not", env=env | {"DEBUGINFOD_URLS": url})


if __name__ == "__main__":
    unittest.main()
