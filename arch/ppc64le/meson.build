sources += files('abi.c', 'handlers.c', 'linking.c', 'opcodes.c', 'undecoded.c')
