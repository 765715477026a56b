sources += files('catalog.c', 'code_map.c', 'die.c', 'entity.c', 'expression.c', 'frame.c',
  'function.c', 'global.c', 'members.c', 'methods.c', 'prototype.c', 'reader.c', 'records.c',
  'scan.c', 'source.c', 'type_reader.c', 'unit.c', 'variables.c')
sources += files('mentions.c')
sources += files('walk.c')
sources += files('derived.c')
