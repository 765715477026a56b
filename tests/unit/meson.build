units = []
units += 'base'

foreach unit : units
  test(unit, executable('test_' + unit, unit + '.c', dependencies: [core_dep, cmocka]),
    suite: 'unit')
endforeach
