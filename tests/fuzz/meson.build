fuzzers = []
fuzzers += 'samples'
fuzzers += 'analysis'
fuzzers += 'binary'
fuzzers += 'decode'
fuzzers += 'listing'

foreach fuzzer : fuzzers
  executable('fuzz_' + fuzzer, fuzzer + '.c', dependencies: core_dep,
    c_args: '-Wno-missing-prototypes', link_args: '-fsanitize=fuzzer')
endforeach
