"""The program that the tests of the query views ask about."""
import functools
import json

import harness

SOURCE = """
struct entity { long weight; long runtime; };
typedef struct { int locked; } lock_t;
struct point { int x, y; };
struct task {
    char state;
    long mm;
    long mm_users;
    struct entity se;
    lock_t lock;
    unsigned dead : 1, frozen : 2;
    struct point at[3];
    int refs;
    void (*run)(struct task *);
    union { long code; double rate; };
    long never_used;
    char tail;
};
struct untouched { int a; long b; };
struct untouched untouched;
long ticks;
extern long clock_ticks __attribute__((alias("ticks")));
void take(lock_t *lock);

static inline __attribute__((always_inline)) void store_mm(struct task *t, long mm)
{
    t->mm = mm; /* the store */
}
void set_mm(struct task *t, long mm) { store_mm(t, mm); }
long get_mm(struct task *t) { return t->mm; }
long get_mm_users(struct task *t) { return t->mm_users; }
long get_runtime(struct task *t) { return t->se.runtime; }
void set_runtime(struct entity *e, long n) { e->runtime = n; }
int get_y(struct task *t, long i) { return t->at[i].y; }
void hold(struct task *t) { __atomic_fetch_add(&t->refs, 1, __ATOMIC_RELAXED); }
long lock_task(struct task *t) { take(&t->lock); return t->state; }
int run_task(struct task *t) { t->run(t); return 1; }
long get_ticks(void) { return ticks; }
long peek(unsigned long address) { return *(long *)(address + 8); }
long peek_further(unsigned long address) { return *(long *)(address + 800); }
"""
FLAGS = {"aarch64": "-O2 -march=armv8.1-a"}


def program(arch="x86_64", kind="shared"):
    return harness.build(SOURCE, FLAGS.get(arch, "-O2"), arch=arch, kind=kind)


@functools.cache
def listing(arch="x86_64", kind="shared", llvm=False):
    return harness.objdump(program(arch, kind), llvm=llvm)


def ask(*options, **how):
    return harness.typeann(*options, stdin=listing(**how))


def records(result):
    """Strictly: each line must be UTF-8 and JSON."""
    return [json.loads(line) for line in result.stdout.decode().split("\n")[:-1]]


def ask_json(*options, **how):
    return records(ask("--format=json", *options, **how))


def access_in(function, member, **how):
    """The record of a function's access to a member."""
    return next(record for record in ask_json("--function", function, **how)
                if member in record.get("members", []))
