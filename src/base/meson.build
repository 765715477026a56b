sources += files('arena.c', 'buffer.c', 'map.c', 'memory.c')
sources += files('printable.c')
sources += files('lookup.c')
sources += files('sorted.c')
