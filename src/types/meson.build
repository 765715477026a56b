sources += files('class.c', 'identity.c', 'spell.c', 'type.c')
