sources += files('modes.c', 'patterns.c')
