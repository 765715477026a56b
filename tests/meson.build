cmocka = dependency('cmocka', required: false)
if cmocka.found()
  subdir('unit')
endif

python = find_program('python3', required: false)
if python.found()
  subdir('e2e')
endif

if get_option('fuzz')
  subdir('fuzz')
endif
