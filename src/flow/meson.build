sources += files(
  'bindings.c', 'call.c', 'decode.c', 'frame.c', 'function.c', 'graph.c', 'homes.c', 'join.c',
  'jumps.c', 'memory.c', 'order.c', 'settle.c', 'trace.c', 'uses.c', 'value.c')
sources += files('locations.c')
