sources += files('catalog.c', 'code_map.c', 'derived.c', 'die.c', 'entity.c',
  'expression.c', 'frame.c', 'function.c', 'global.c', 'imports.c',
  'members.c', 'mentions.c', 'methods.c',
  'open_unit.c', 'prototype.c', 'reader.c', 'records.c', 'scan.c', 'shape.c', 'source.c',
  'type_reader.c', 'unit.c', 'variables.c', 'walk.c')
