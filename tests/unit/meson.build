units = [
  'aarch64',
  'base',
  'binary_hints',
  'binary_linking',
  'binary_symbols',
  'crash_location',
  'effect_cache',
  'json',
  'listing_line',
  'lookup',
  'ppc64le',
  'riscv64',
  'samples',
  'types',
  'x86_addresses',
  'x86_dialects',
  'x86_length',
]

foreach unit : units
  test(unit, executable('test_' + unit, unit + '.c', dependencies: [core_dep, cmocka]),
    suite: 'unit')
endforeach
