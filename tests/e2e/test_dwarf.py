"""The same answers from every way that compilers write DWARF, and no crash from damaged DWARF."""
import random
import re
import shutil
import unittest

import harness

USER = """
struct hidden;
struct twice;
struct flags { unsigned low : 3, high : 9; long rest; };
struct tally { long seen, lost; };
typedef struct { long first, second; } pair_t;
extern struct tally table[];
extern struct tally *find(int key);
struct tally *elsewhere(struct hidden *h);

long opaque(struct hidden *h) { return ((long *)h)[1]; }
long ambiguous(struct twice *t) { return ((long *)t)[1] + 1; }
int bits(struct flags *f) { return f->high & 1; }
long nameless(pair_t *p) { return p->second; }
long declared(void) { return table[2].lost; }
long returned(void) { return find(1)->lost; }
long counted(void) { static struct tally own; return own.lost++; }
static inline long shared(void) { static struct tally inner; return inner.lost++; }
long inlined(void) { return shared(); }
"""
OWNER = """
struct hidden { long head, tail; };
struct twice { long left, right; };
struct tally { long seen, lost; };
struct tally table[4];
__attribute__((noinline)) struct tally *find(int key) { return table + key * key; }
long owner(struct hidden *h, struct twice *t) { return h->head + t->right; }
"""
# The same name, size and line as the owner's.
NAMESAKE = """

struct twice { long up, down; };
long namesake(struct twice *t) { return t->down; }
"""
C_ANSWERS = {
    "opaque": "struct hidden +0x8 (tail)",
    "bits": "struct flags +0 (high)",
    "nameless": "pair_t +0x8 (second)",
    "declared": "(lost)",
    "returned": "struct tally +0x8 (lost)",
    "counted": "struct tally +0x8 (lost)",
    "inlined": "struct tally +0x8 (lost)",
    "owner": "struct twice +0x8 (right)",
    "namesake": "struct twice +0x8 (down)",
}

CLASSES = """
namespace geo {
struct Base {
    virtual long area();
    virtual ~Base();
    long id;
    struct Part { long x, y; };
    static Part origin;
};
template <class T> struct Box { long pad; T item; };
struct Disc : Base { virtual long radius(); long r; };
}
"""
CLASS_USER = CLASSES + """
extern "C" {
long nested(geo::Base::Part &p) { return p.y; }
long boxed(geo::Box<geo::Base::Part> *b) { return b->item.y; }
long inherited(geo::Disc *d) { return d->id; }
long dispatched(geo::Disc *d) { return d->area() + 1; }
void destroyed(geo::Base *b) { delete b; }
long static_member() { return geo::Base::origin.y; }
long lambda(geo::Base::Part *p)
{
    auto get = [](geo::Box<long> *b) __attribute__((noinline)) { return b->item; };
    return get((geo::Box<long> *)p->x);
}
}
"""
CLASS_OWNER = CLASSES + """
geo::Base::Part geo::Base::origin;
long geo::Base::area() { return id; }
geo::Base::~Base() {}
long geo::Disc::radius() { return r; }
"""
CXX_ANSWERS = {
    "nested": "geo::Base::Part +0x8 (y)",
    "boxed": "geo::Box<geo::Base::Part> +0x10 (item.y)",
    "inherited": "geo::Disc +0x8 (id)",
    "dispatched": "calls: geo::Base::area",
    "destroyed": "calls: geo::Base::~Base",
    "static_member": "geo::Base::Part +0x8 (y)",
}

RUST = """
pub struct Point { x: u64, y: u64 }
pub enum Shape { Dot(u8), Line { from: u64, to: u32 } }
pub struct Link { next: Option<Box<Point>>, pair: (u64, u64) }

#[no_mangle] pub fn reference(p: &Point) -> u64 { p.y }
#[no_mangle] pub fn boxed(p: &Box<Point>) -> u64 { p.x }
#[no_mangle] pub fn slice(s: &[Point]) -> u64 { if s.len() > 1 { s[1].y } else { 0 } }
#[no_mangle] pub fn tuple(l: &Link) -> u64 { l.pair.1 }
#[no_mangle] pub fn niche(l: &Link) -> u64 { l.next.as_ref().map_or(0, |p| p.y) }
#[no_mangle] pub fn variant(s: &Shape) -> u64 {
    match s { Shape::Dot(_) => 0, Shape::Line { from, .. } => 100 / (*from | 1) }
}
"""
RUST_ANSWERS = [
    ("reference", "Point +0x8 (y)"),
    ("boxed", "Point +0 (x)"),
    ("slice", "(y)"),
    ("tuple", "(pair.__1)"),
    ("niche", "(next.Some.__0)"),
    ("niche", "Point +0x8 (y)"),
    ("variant", "Shape +0 (tag)"),
    ("variant", "Shape +0x8 (Line.from)"),
]

FORMATS = {
    "gcc": ["", "-gdwarf-2", "-gdwarf-4", "-gdwarf64", "-flto", "-gsplit-dwarf",
            "-gsplit-dwarf -gdwarf-4", "-fdebug-types-section", "-fdebug-types-section -gdwarf-4",
            "-ffunction-sections -fdata-sections -Wl,--gc-sections"],
    "clang": ["", "-gdwarf-4"],
    "g++": ["", "-gdwarf-4", "-flto", "-gsplit-dwarf", "-fdebug-types-section"],
    "clang++": ["", "-fdebug-types-section -gdwarf-4"],
}


class Formats(unittest.TestCase):
    def check(self, elf, answers):
        found = harness.annotations(harness.annotate(elf))
        for function, text in answers:
            self.assertIn(text, found[function], function)
        return found

    def check_c(self, elf):
        self.assertEqual(self.check(elf, C_ANSWERS.items())["ambiguous"], "")

    def check_cxx(self, elf):
        found = self.check(elf, CXX_ANSWERS.items())
        in_lambda = "".join(text for name, text in found.items() if name.startswith("_ZZ"))
        self.assertRegex(in_lambda, r"geo::Box<long( int)?> \+0x8 \(item\)|^$")

    def test_c(self):
        for compiler in ("gcc", "clang"):
            for flags in FORMATS[compiler]:
                with self.subTest(compiler=compiler, flags=flags):
                    self.check_c(harness.build((USER, OWNER, NAMESAKE), "-O2 " + flags,
                                               compiler=compiler))

    def test_cxx(self):
        for compiler in ("g++", "clang++"):
            for flags in FORMATS[compiler]:
                with self.subTest(compiler=compiler, flags=flags):
                    self.check_cxx(harness.build((CLASS_USER, CLASS_OWNER), "-O1 " + flags,
                                                 compiler=compiler, suffix=".cc"))

    def test_type_units_in_an_object_file(self):
        for compiler in ("g++", "clang++"):
            for flags in ("-gdwarf-4", "-gdwarf-5", "-gdwarf-5 -gz"):
                with self.subTest(compiler=compiler, flags=flags):
                    self.check_cxx(harness.build(
                        CLASS_USER + CLASS_OWNER.removeprefix(CLASSES),
                        "-O1 -fdebug-types-section " + flags, compiler=compiler, kind="object",
                        suffix=".cc"))

    def test_dwz_keeps_each_language(self):
        for elf, check in (
                (harness.build((USER, OWNER, NAMESAKE), "-O2 "), self.check_c),
                (harness.build((CLASS_USER, CLASS_OWNER), "-O1 ", compiler="g++", suffix=".cc"),
                 self.check_cxx)):
            directory = harness.scratch()
            copies = [shutil.copy(elf, directory / name) for name in ("one.so", "two.so")]
            harness.run("dwz", "-m", directory / "common.debug", *copies)
            check(copies[0])

    def test_rust(self):
        self.check(harness.build(RUST, "-O", compiler="rustc", kind="object", suffix=".rs"),
                   RUST_ANSWERS)

    def test_thread_locals_that_have_no_location(self):
        source = """
        struct tally { long seen, lost; };
        static __thread volatile struct tally outer; /* so that no ldp takes both members */
        long in_file(long n) { outer.seen += n; return outer.lost++; }
        long in_function(void) { static __thread struct tally own; return own.lost++; }
        int main(void) { return 0; }
        """
        for arch in harness.ARCHES:
            with self.subTest(arch=arch):
                self.check(harness.build(source, "-O1", arch=arch, kind="program"),
                           [("in_file", "(lost)"), ("in_function", "(lost)")])

    def test_a_static_that_lto_uses_from_another_partition(self):
        source = """
        struct tally { long seen, lost; };
        static struct tally *home(void) { static struct tally own; return &own; }
        long one(long n) { return home()->seen += n; }
        long two(void) { return home()->lost++; }
        """
        self.check(harness.build(source, "-O2 -flto -flto-partition=max"),
                   [("one", "(seen)"), ("two", "(lost)")])

    def test_functions_merged_by_gcc(self):
        source = """
        struct tally { long seen, lost; };
        long one(struct tally *t) { return t->lost; }
        long two(struct tally *t) { return t->lost; }
        """
        self.check(harness.build(source), [("one", "(lost)"), ("two", "(lost)")])


def section(elf, name):
    """Its offset and size in the file."""
    table = harness.run("readelf", "-SW", elf).decode()
    found = re.search(rf"{re.escape(name)} +\w+ +\w+ (\w+) (\w+)", table)
    return int(found[1], 16), int(found[2], 16)


class Damage(unittest.TestCase):
    def run_on(self, image, listing):
        path = harness.scratch() / "damaged.so"
        path.write_bytes(image)
        result = harness.typeann("-e", path, stdin=listing)
        self.assertEqual(harness.strip_comments(result.stdout), listing)
        return result

    def test_a_bad_unit_costs_only_itself(self):
        elf = harness.build((USER, OWNER, NAMESAKE), "-O2 ")
        image, (start, _) = bytearray(elf.read_bytes()), section(elf, ".debug_info")
        image[start + 60:start + 200] = b"\x7f" * 140
        result = self.run_on(image, harness.objdump(elf))
        self.assertEqual(result.status, 2)
        self.assertIn("damaged", result.stderr)
        self.assertIn("(down)", harness.annotations(result.stdout)["namesake"])

    def test_a_missing_dwo_file_is_named(self):
        elf = harness.build((OWNER, NAMESAKE), "-O1 -gsplit-dwarf")
        min(elf.parent.glob("*.dwo")).unlink()
        result = harness.typeann(stdin=harness.objdump(elf))
        self.assertIn(".dwo", result.stderr)
        self.assertIn("(down)", harness.annotations(result.stdout)["namesake"])

    def test_names_stay_on_one_line(self):
        elf = harness.build((USER, OWNER, NAMESAKE), "-O2 ")
        result = self.run_on(elf.read_bytes().replace(b"down\0", b"d\n\033n\0"),
                             harness.objdump(elf))
        self.assertIn(r"(d\x0a\x1bn)", result.text)

    def test_types_that_refer_to_anything(self):
        """Points type references at other entries, which makes cycles of every kind."""
        elf = harness.build((CLASS_USER, CLASS_OWNER), "-O1 ", compiler="g++", suffix=".cc")
        listing, (start, _) = harness.objdump(elf), section(elf, ".debug_info")
        dump = harness.run("readelf", "--debug-dump=info", elf).decode()
        first_unit = dump.split("Compilation Unit @")[1]
        references = re.findall(r"<(\w+)> +DW_AT_(?:type|specification) *: <0x(\w+)>", first_unit)
        self.assertGreater(len(references), 20)
        for seed in range(40):
            chance, image = random.Random(seed), bytearray(elf.read_bytes())
            for place, _ in chance.sample(references, len(references) // 3):
                at, target = start + int(place, 16), int(chance.choice(references)[1], 16)
                image[at:at + 4] = target.to_bytes(4, "little")
            self.run_on(image, listing)

    def test_random_bytes(self):
        elf = harness.build((USER, OWNER, NAMESAKE), "-O2 ")
        listing = harness.objdump(elf)
        sections = [section(elf, ".debug_" + name) for name in ("info", "abbrev", "aranges")]
        for seed in range(60):
            chance, image = random.Random(seed), bytearray(elf.read_bytes())
            start, size = sections[seed % len(sections)]
            for _ in range(4):
                image[start + chance.randrange(size)] = chance.randrange(256)
            self.run_on(image, listing)


if __name__ == "__main__":
    unittest.main()
