"""x86-64 code gets the same answers in every dialect, before and after linking."""
import unittest

import harness

SOURCE = """
struct s { long a; int b; short c[8]; unsigned char n; struct s *next; double d; };
struct s global, array[10];
__thread struct s own;
static struct s local;
void use(struct s *);

long of_global(void) { global.b = 7; return global.next->a; }
long of_array(long i) { return array[i].b + global.c[i]; }
long of_static(void) { use(&local); local.c[2] = 3; return local.b; }
void of_address(void) { global.next = &local; }
long of_thread(long i) { own.b = 1; return own.c[i] + own.next->a; }
void of_byte(struct s *p, int n) { p->n += n; }
long of_atomic(struct s *p) { return __atomic_fetch_add(&p->next->a, 2, __ATOMIC_SEQ_CST); }
double of_float(struct s *p) { return p->d * p->b; }
"""
REST = "struct s; void use(struct s *p) {} int main(void) {}"

EXPECTED = {
    "of_global": ["+0x8 (b)", "+0x20 (next)", "+0 (a)"],
    "of_array": ["+0x8 (b)", "+0xc (c[])"],
    "of_static": ["+0x10 (c[2])", "+0x8 (b)"],
    "of_address": ["+0x20 (next)"],
    "of_thread": ["+0x8 (b)", "+0xc (c[])", "+0x20 (next)", "+0 (a)"],
    "of_byte": ["+0x1c (n)"],
    "of_atomic": ["+0x20 (next)", "+0 (a)"],
    "of_float": ["+0x8 (b)", "+0x28 (d)"],
}

# Flags for the compiler, then for the linker.
MODELS = [
    ("-fno-pie", "-no-pie"),
    ("-fno-pie -mcmodel=large", "-no-pie"),
    ("-fpie", "-pie"),
    ("-fPIC", "-shared"),
    ("-fPIC -fno-plt", "-shared"),
    ("-fPIC -mcmodel=large", "-shared"),
    ("-fpie -mcmodel=medium -mlarge-data-threshold=1", "-pie"),
    ("-fPIC -fno-plt -ftls-model=initial-exec", "-shared"),
    ("-fPIC -mtls-dialect=gnu2", "-shared"),
]

# The disassembler and its flags.
DIALECTS = [
    (False, "-Mintel"),
    (False, "-Msuffix", "--no-show-raw-insn"),
    (harness.OLD_LLVM_OBJDUMP, "--no-show-raw-insn"),
    (True, "-r"),
    (True, "-Mintel", "--no-show-raw-insn"),
]


def files():
    for code, link in MODELS:
        yield f"{code}, unlinked", harness.build(SOURCE, f"-O2 {code}", kind="object")
        yield code, harness.build((SOURCE, REST), f"-O2 {code} {link}", kind="program")


def answers(path, llvm=False, *flags):
    found = harness.annotations(harness.annotate(path, *flags, llvm=llvm))
    return {function: found[function] for function in EXPECTED}


class X86Test(unittest.TestCase):
    def test_every_code_model_is_typed(self):
        for name, path in files():
            found = answers(path)
            for function, members in EXPECTED.items():
                for member in members:
                    with self.subTest(name, function=function):
                        self.assertIn("struct s " + member, found[function])

    def test_one_descriptor_for_the_whole_thread_local_block(self):
        source = """
            static __thread struct s { long a, b; } one, two;
            struct s *expose(int which) { return which ? &one : &two; }
            void set(long value) { one.b = value; two.a = value; }"""
        for kind in ("object", "shared"):
            path = harness.build(source, "-O2 -fPIC -mtls-dialect=gnu2", kind=kind)
            self.assertRegex(harness.annotations(harness.annotate(path))["set"],
                             r"(?s)\[one\.b\].*\[two\.a\]")

    def test_a_modules_canary_is_a_per_cpu_symbol_that_nothing_declares(self):
        source = "void fill(char *); void guarded(void) { char text[32]; fill(text); }"
        flags = ("-O2 -fno-pie -mcmodel=kernel -fstack-protector-all -mstack-protector-guard-reg=gs"
                 " -mstack-protector-guard-symbol=__ref_stack_chk_guard")
        found = harness.annotations(harness.annotate(harness.build(source, flags, kind="object")))
        self.assertEqual(found["guarded"].count("(stack canary)"), 4)

    def test_dialects_agree(self):
        for name, path in files():
            expected = answers(path)
            for dialect in DIALECTS:
                with self.subTest(name, dialect=dialect):
                    self.assertEqual(answers(path, *dialect), expected)


class Neighbours(unittest.TestCase):
    def test_a_temporary_does_not_hide_the_canary_beside_it(self):
        elf = harness.build("void use(int *); void pass(int n) { use(&(int){ n }); }",
                            "-O2 -fstack-protector-strong")
        self.assertEqual(harness.annotations(harness.annotate(elf))["pass"].count("canary"), 4)

    def test_an_index_that_also_makes_the_address_of_a_lock(self):
        elf = harness.build("""
            struct lock { long word; };
            struct base { struct lock lock; long now, offset; } bases[4];
            __attribute__((noipa)) void take(struct lock *lock) {}
            long offset(long at) { take(&bases[at].lock); return bases[at].offset; }
            int main(void) {}
        """, "-O2 -fno-pie -no-pie", kind="program")
        self.assertIn("struct base +0x10 (offset)",
                      harness.annotations(harness.annotate(elf))["offset"])


if __name__ == "__main__":
    unittest.main()
