sources += files('help.c', 'options.c')
main_source = files('main.c')
