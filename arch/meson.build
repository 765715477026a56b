sources += files('lookup.c')
sources += files('registry.c')
subdir('x86_64')
