project('typeann', 'c',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized',
    'b_lto=true', 'b_staticpic=false'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DTYPEANN_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
    '-Wformat=2', '-Wvla', '-Wundef', '-Wwrite-strings', '-Wno-missing-field-initializers'),
  language: 'c')
# Millions of small structs are cleared and copied. gcc's `rep stos` is slow to start, and so is a
# wide load of fields that have just been stored one by one.
add_project_arguments(
  cc.get_supported_arguments('-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign',
    '-fno-tree-slp-vectorize', '-fno-plt'),
  language: 'c')
# With several partitions, gcc warns where there is no make to run them.
if cc.get_id() == 'gcc'
  add_project_link_arguments('-flto-partition=one', language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

dependencies = [
  dependency('libdeflate'),
  dependency('libdw', version: '>=0.188'),
  dependency('libelf'),
  dependency('libpcre2-8'),
  dependency('threads'),
]
includes = include_directories('.', 'src')

sources = []
subdir('parsers')
subdir('arch')
subdir('src')

core = static_library('typeann', sources, include_directories: includes, dependencies: dependencies)
core_dep = declare_dependency(link_with: core, include_directories: includes,
  dependencies: dependencies)
typeann = executable('typeann', main_source, dependencies: core_dep, install: true)

install_man('man/typeann.1')
subdir('packaging')
subdir('tests')
