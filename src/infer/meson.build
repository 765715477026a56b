sources += files(
  'access.c', 'analysis.c', 'belief.c', 'choose.c', 'classes.c', 'content.c', 'explain.c',
  'expression.c', 'fit.c', 'holdings.c', 'index.c', 'members.c', 'merge.c', 'objects.c',
  'pointers.c', 'records.c', 'seed.c', 'solve.c', 'spills.c', 'target.c')
sources += files('mentions.c')
sources += files('neighbours.c')
