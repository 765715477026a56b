"""aarch64, ppc64le and riscv64: every way to list, link and address gives the same answers."""
import re
import unittest
from itertools import product

import harness

PORTS = ("aarch64", "ppc64le", "riscv64")
RAW_FLAGS = {
    "aarch64": "-Mno-aliases",
    "ppc64le": "-Mraw",
    "riscv64": "-Mno-aliases,numeric",
}

PROGRAM = """
struct node { struct node *next; long key; int flags; unsigned kind : 3, level : 4; };
struct ops { long (*open)(struct node *); long (*close)(struct node *); };
struct table { char padding[40000]; long far; struct node nodes[8]; short sizes[8]; };

struct node shared;
static struct node hidden[2];
struct node *find(long key);

struct node *expose(void) { return hidden; }
long outside(void) { return shared.key; }
int inside(void) { return hidden[1].flags; }
long called(void) { return find(1)->key; }
long distant(struct table *t) { return t->far; }
long indexed(struct table *t, long i) { return t->nodes[i].key; }
int narrow(struct table *t, unsigned i) { return t->sizes[i]; }
int level(struct node *n) { return n->level; }
long pair(struct node *n) { return n->key + n->next->flags; }
long dispatch(struct ops *o, struct node *n) { return o->close(n) + 1; }
long count(struct node *n) { return __atomic_fetch_add(&n->key, 1, __ATOMIC_SEQ_CST); }
long choose(struct node *n, int k)
{
    switch (k) {
    case 0: return n->key;
    case 1: return find(k)->key + 1;
    case 2: return n->next->key;
    case 3: n->key = 0; return 3;
    case 4: n->next = 0; return 5;
    case 5: return n->flags;
    case 6: n->next = n; return 8;
    case 7: n->key *= 7; return 13;
    case 8: n->key += 8; return 21;
    case 9: n->key ^= 9; return 34;
    case 10: n->key -= 10; return 55;
    case 11: n->key <<= 11; return 89;
    }
    return 0;
}
"""
ANSWERS = {
    "outside": "struct node +0x8 (key) [shared.key]",
    "inside": "struct node +0x10 (flags)",
    "called": "struct node +0x8 (key)",
    "distant": "struct table +0x9c40 (far)",
    "indexed": "(nodes[].key)",
    "narrow": "(sizes[])",
    "level": "(level)",
    "pair": "struct node +0x10 (flags) [n->next->flags]",
    "dispatch": "calls: struct ops +0x8 (close)",
    "count": "struct node +0x8 (key)",
    "choose": "struct node +0x10 (flags)",
}
INLINE_ATOMICS = {"aarch64": "-mno-outline-atomics"}
VARIANTS = {
    "aarch64": ["-march=armv8.3-a -mbranch-protection=standard", "-mcmodel=tiny", "-fpic -Os"],
    "ppc64le": ["-mcpu=power10", "-mcmodel=small", "-fno-plt -Os"],
    "riscv64": ["-march=rv64g", "-march=rv64gc_zba_zbb_zbs", "-mno-relax -Os"],
}

THREAD_LOCAL = """
struct state { long first, second; };
__thread long before = 1;
LINKAGE __thread struct state state, other;
struct state *expose(int which) { return which ? &state : &other; }
long get(void) { return state.second; }
void set(long value) { state.first = value; other.second = value; }
int main(void) { return 0; }
"""

AT_KERNEL_ADDRESS = "-Wl,-e,pid,-Ttext-segment=0xffffffff80000000"
KERNEL = """
struct task_struct { long state; unsigned long stack_canary; int pid; };
struct paca_struct { long lock; unsigned long data_offset; struct task_struct *__current; };
struct counters { long reads, writes; };

struct task_struct init_task;
struct paca_struct boot_paca;
unsigned long __per_cpu_offset[4];
__attribute__((section(".data..percpu"))) struct counters counters;

#if defined(__aarch64__)
#define READ(name) ({ unsigned long value; asm("mrs %0, " name : "=r"(value)); value; })
#define current ((struct task_struct *)READ("sp_el0"))
#define my_cpu_offset READ("tpidr_el1")
#elif defined(__powerpc64__)
register struct paca_struct *local_paca asm("r13");
#define current (local_paca->__current)
#define my_cpu_offset (local_paca->data_offset)
#else
register struct task_struct *current asm("tp");
#define my_cpu_offset __per_cpu_offset[current->pid]
#endif

#define HIDE(pointer) ({ unsigned long value; asm("" : "=r"(value) : "0"(pointer)); value; })
#define this_cpu(pointer) ((struct counters *)(HIDE(pointer) + my_cpu_offset))

int pid(void) { return current->pid; }
long writes(void) { return this_cpu(&counters)->writes; }
long allocated(struct counters *each) { return this_cpu(each)->writes; }
long remote(int cpu)
{
    return ((struct counters *)(HIDE(&counters) + __per_cpu_offset[cpu]))->writes;
}
"""


def build_program(arch, flags="", **options):
    return harness.build(PROGRAM, f"-O2 {INLINE_ATOMICS.get(arch, '')} {flags}", arch=arch,
                         **options)


class Ports(unittest.TestCase):
    def check(self, elf, answers, **options):
        found = harness.annotations(harness.annotate(elf, **options))
        for function, answer in answers.items():
            with self.subTest(function=function):
                self.assertIn(answer, found[function])

    def test_linked_and_relocatable_files(self):
        for arch, compiler in product(PORTS, ("gcc", "clang")):
            for kind, flags in (("shared", ""), ("object", "-fPIC"), ("object", "-fno-pie")):
                with self.subTest(arch=arch, compiler=compiler, kind=kind, flags=flags):
                    self.check(build_program(arch, flags, compiler=compiler, kind=kind), ANSWERS)

    def test_extensions_and_code_models(self):
        for arch, kind in product(PORTS, ("shared", "object")):
            for flags in VARIANTS[arch]:
                with self.subTest(arch=arch, kind=kind, flags=flags):
                    self.check(build_program(arch, flags, kind=kind), ANSWERS)

    def test_disassemblers_agree(self):
        for arch, (kind, flags) in product(PORTS, (("shared", ""), ("object", "-fPIC"))):
            elf = build_program(arch, flags, compiler="gcc", kind=kind)
            expected = harness.comments(harness.annotate(elf))
            listings = [((RAW_FLAGS[arch],), False), (("--no-addresses",), False), ((), True),
                        ((), harness.OLD_LLVM_OBJDUMP)]
            if arch != "ppc64le":
                listings.append((("-Mno-aliases",), True))
            for options, llvm in listings:
                with self.subTest(arch=arch, kind=kind, options=options, llvm=llvm):
                    output = harness.annotate(elf, *options, llvm=llvm)
                    self.assertEqual(harness.comments(output), expected)

    def test_old_llvm_with_new_instructions(self):
        source = PROGRAM + """
            struct wide { int near[1117], hit; char gap[65532]; int far; };
            int prefixed(struct wide *w, struct node *n) { return w->far + w->hit; }"""
        for arch, flags in (("aarch64", "-march=armv8.3-a -mbranch-protection=standard"),
                            ("ppc64le", "-mcpu=power10")):
            elf = harness.build(source, "-O2 " + flags, arch=arch)
            with self.subTest(arch=arch):
                old = harness.annotate(elf, llvm=harness.OLD_LLVM_OBJDUMP)
                self.assertEqual(harness.comments(old), harness.comments(harness.annotate(elf)))

    def test_toc_pointer_is_restored_after_a_call(self):
        elf = build_program("ppc64le", "", compiler="gcc", kind="shared")
        restores = re.findall(rb"bl .*find.*\n.*ld +r2,24\(r1\)(.*)", harness.annotate(elf))
        self.assertEqual(set(restores), {b"\t# data-type: (saved register)"})

    def test_toc_register_may_hold_a_pointer(self):
        source = """
            struct node { struct node *next; long key; };
            long borrow(struct node *n)
            {
                long key;
                asm("ld 2, 0(%1); ld %0, 8(2)" : "=r"(key) : "b"(n) : "memory");
                return key;
            }"""
        self.check(harness.build(source, "-O2 -mcpu=power10", arch="ppc64le"),
                   {"borrow": "struct node +0x8 (key) [n->next->key]"})

    def test_thread_local_variables(self):
        answers = {"get": "struct state +0x8 (second) [state.second]",
                   "set": "struct state +0x8 (second) [other.second]"}
        models = [("global-dynamic", "", "shared"), ("global-dynamic", "static", "shared"),
                  ("local-dynamic", "static", "shared"), ("initial-exec", "", "shared"),
                  ("local-exec", "", "program")]
        for arch, (model, linkage, linked) in product(PORTS, models):
            pic = "-fPIC" if linked == "shared" else ""
            for kind, level in ((linked, "-O0"), (linked, "-O2"), ("object", "-O2")):
                with self.subTest(arch=arch, model=model, kind=kind, level=level):
                    flags = f"{level} {pic} -ftls-model={model} -DLINKAGE={linkage}"
                    self.check(harness.build(THREAD_LOCAL, flags, arch=arch, kind=kind), answers)

    def test_stack_canaries(self):
        source = "void fill(char *); void guarded(void) { char text[32]; fill(text); }"
        for arch in PORTS:
            with self.subTest(arch=arch):
                elf = harness.build(source, "-O2 -fstack-protector-all", arch=arch)
                found = harness.annotations(harness.annotate(elf))["guarded"]
                self.assertGreaterEqual(found.count("(stack canary)"), 2, found)

    def test_frames_that_a_routine_makes(self):
        builds = [("riscv64", "-msave-restore", b"__riscv_save_", count) for count in range(13)]
        builds.append(("ppc64le", "", b"_savegpr", 12))
        for (arch, flags, routine, count), kind in product(builds, ("shared", "object")):
            kept = [f"kept{number}" for number in range(count)]
            source = f"""
                struct node {{ struct node *next; long key; }};
                struct node *fill(struct node *);
                long framed(void)
                {{
                    struct node local;
                    {"".join(f"struct node *{name} = fill(0);" for name in kept)}
                    fill(&local);
                    return local.key {"".join(f"+ {name}->key" for name in kept)};
                }}"""
            with self.subTest(arch=arch, kind=kind, count=count):
                elf = harness.build(source, "-Os -fPIC " + flags, arch=arch, kind=kind)
                self.assertIn(routine, elf.read_bytes())
                found = harness.annotations(harness.annotate(elf))["framed"]
                for name in ["local.", *(name + "->" for name in kept)]:
                    self.assertIn(f"[{name}key]", found)

    def test_calls_through_a_linkers_far_stub(self):
        near = """
            struct node { struct node *next; long key; };
            struct node *far(void);
            long near(void) { return far()->key; }"""
        far = """
            struct node { struct node *next; long key; } root;
            __attribute__((section(".far"))) struct node *far(void) { return &root; }"""
        for arch, compiler, linker in (("aarch64", "gcc", "bfd"), ("aarch64", "clang", "lld"),
                                       ("ppc64le", "gcc", "bfd"), ("ppc64le", "clang", "lld")):
            with self.subTest(arch=arch, linker=linker):
                flags = (f"-O2 -nostdlib -static -fuse-ld={linker} "
                         "-Wl,-e,near,-Ttext=0x1000000,--section-start=.far=0x30000000")
                elf = harness.build((near, far), flags, arch=arch, compiler=compiler,
                                    kind="program")
                self.assertRegex(harness.objdump(elf), rb"bl\s.*(veneer|Thunk|_branch)")
                self.check(elf, {"near": "struct node +0x8 (key) [far()->key]"})

    def test_a_kernel_object_from_clang_is_known_by_its_headers(self):
        for folder, is_kernel in (("arch/arm64", True), ("tools/arch/arm64", False)):
            header = harness.scratch() / folder / "include/asm/current.h"
            header.parent.mkdir(parents=True)
            header.write_text(KERNEL.replace('__attribute__((section(".data..percpu")))', ""))
            elf = harness.build(f'#include "{header}"', arch="aarch64", compiler="clang",
                                kind="object")
            found = harness.annotations(harness.annotate(elf))["pid"]
            self.assertEqual("[current->pid]" in found, is_kernel)

    def test_kernel_idioms(self):
        per_cpu = "struct counters +0x8 (writes)"
        answers = {"pid": "struct task_struct +0x10 (pid)", "writes": per_cpu,
                   "allocated": per_cpu, "remote": per_cpu}
        for arch, kind in product(PORTS, ("program", "object")):
            with self.subTest(arch=arch, kind=kind):
                flags = "-O2 -ffreestanding -fno-pie -nostdlib -static " + AT_KERNEL_ADDRESS
                self.check(harness.build(KERNEL, flags, arch=arch, kind=kind), answers)


if __name__ == "__main__":
    unittest.main()
