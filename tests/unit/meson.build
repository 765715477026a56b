units = []
units += 'aarch64'
units += 'base'
units += 'listing_line'
units += 'crash_location'
units += 'json'
units += 'samples'
units += 'binary_hints'
units += 'binary_linking'
units += 'binary_symbols'
units += 'lookup'
units += 'ppc64le'
units += 'riscv64'
units += 'types'
units += 'x86_addresses'
units += 'x86_dialects'

foreach unit : units
  test(unit, executable('test_' + unit, unit + '.c', dependencies: [core_dep, cmocka]),
    suite: 'unit')
endforeach
