"""What x86-64 kernels do, in a freestanding program that is laid out like one."""
import unittest

import harness

SOURCE = r"""
#define PER_CPU __attribute__((section(".data..percpu")))
struct task { long state; int pid; struct task *parent; };
struct hot { struct task *current; int preempt; };
struct queue { long lock; long clock; unsigned long ready[4]; };
struct counters { long sent, lost; };
struct device { long id; struct counters *counters; };

PER_CPU char padding[0x2000];
PER_CPU struct hot hot;
PER_CPU struct queue queues;
PER_CPU unsigned long this_cpu_off;
unsigned long __per_cpu_offset[64];

#define HIDE(pointer, offset) ({ unsigned long p; asm("" : "=r"(p) : "0"(pointer)); p + (offset); })

int current_pid(void)
{
    void *task;
    asm("mov %%gs:%1, %0" : "=r"(task) : "m"(hot.current));
    return ((struct task *)task)->parent->pid;
}

long own_clock(void)
{
    unsigned long address;
    asm("add %%gs:%1, %0" : "=r"(address) : "m"(this_cpu_off), "0"(&queues));
    return ((struct queue *)address)->clock;
}

long other_clock(unsigned cpu)
{
    return ((struct queue *)HIDE(&queues, __per_cpu_offset[cpu]))->clock;
}

void count_loss(struct device *device) { asm("incq %%gs:%0" : "+m"(device->counters->lost)); }

void mark_ready(struct queue *queue, long bit)
{
    asm volatile("lock bts %1, %0" : "+m"(queue->ready[0]) : "r"(bit) : "memory");
}

/* The branch exists only in the table, and nothing names the pointer after it. */
long traced(struct task *task)
{
    void *parent = task->parent;
    asm volatile("" : "+r"(parent) :: "memory");
    asm goto("1: .byte 0x0f, 0x1f, 0x44, 0, 0\n"
             ".pushsection __jump_table, \"aw\"\n.balign 8\n"
             ".long 1b - ., %l0 - .\n.quad 0\n.popsection" :::: enabled);
    return 0;
enabled:
    return task->parent->parent->state;
}
"""

SCRIPT = """SECTIONS {
    .data..percpu %s : { *(.data..percpu) }
    . = 0xffffffff81000000;
    .text : { *(.text*) }
    .rodata : { __start___jump_table = .; *(__jump_table) __stop___jump_table = .; *(.rodata*) }
    .data : { *(.data) *(.bss) }
}"""

EXPECTED = {
    "current_pid": ["struct hot +0 (current) [this_cpu(hot).current]", "struct task +0x8 (pid)"],
    "own_clock": ["struct queue +0x8 (clock) [this_cpu(queues).clock]"],
    "other_clock": ["[__per_cpu_offset[]]", "struct queue +0x8 (clock) [per_cpu(queues).clock]"],
    "count_loss": ["struct counters +0x8 (lost) [this_cpu(device->counters)->lost]"],
    "mark_ready": ["struct queue +0x10 (ready[])"],
    "traced": ["struct task +0 (state)"],
}


def kernel(per_cpu_address):
    script = harness.scratch() / "kernel.lds"
    script.write_text(SCRIPT % per_cpu_address)
    flags = "-O2 -fno-pie -no-pie -mcmodel=kernel -nostdlib "
    flags += f"-Wl,--build-id=none,-e,traced,-T,{script}"
    return harness.build(SOURCE, flags, kind="program")


class KernelIdioms(unittest.TestCase):
    def check(self, per_cpu_address):
        for llvm in False, True:
            found = harness.annotations(harness.annotate(kernel(per_cpu_address), llvm=llvm))
            for function, texts in EXPECTED.items():
                for text in texts:
                    with self.subTest(function, llvm=llvm):
                        self.assertIn(text, found[function])

    def test_per_cpu_variables_from_zero(self):
        self.check("0")

    def test_per_cpu_variables_at_ordinary_addresses(self):
        self.check("0xffffffff80800000")


if __name__ == "__main__":
    unittest.main()
