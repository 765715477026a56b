sources += files('x86.c', 'x86_att.c', 'x86_intel.c', 'x86_registers.c')
