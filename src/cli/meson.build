sources += files('help.c', 'options.c')
