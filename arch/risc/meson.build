sources += files('arithmetic.c', 'control.c', 'decode.c', 'memory.c')
