sources += files('lookup.c')
sources += files('registry.c')
