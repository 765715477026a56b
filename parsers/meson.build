sources += files('x86.c', 'x86_att.c', 'x86_intel.c', 'x86_registers.c')
sources += files('risc.c', 'aarch64.c', 'ppc64le.c', 'riscv64.c')
