# Every test_*.py here is a test. Meson sees a new one when it next configures.
found = run_command('find', meson.current_source_dir(), '-name', 'test_*.py', '-printf', '%f ',
  check: true)

foreach file : found.stdout().split()
  module = file.split('.')[0]
  test(module.substring(5), python, args: [files('tap.py'), module], protocol: 'tap',
    env: {'TYPEANN': typeann.full_path()}, depends: typeann, suite: 'e2e', timeout: 1800)
endforeach
