sources += files('class.c', 'identity.c', 'spell.c', 'type.c')
sources += files('path.c')
