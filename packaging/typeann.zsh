#compdef typeann

_arguments -s -S \
	'(-e --exe)'{-e+,--exe=}'[use this binary instead of the one the listing names]:binary:_files' \
	'--debug-file=[read the debug information from this file]:debug file:_files' \
	'*--debug-dir=[also look for debug files under this directory]:directory:_directories' \
	'*'{-m+,--match=}'[list the accesses to a type, member or global]:pattern: ' \
	'--access=[only these kinds of access]:kinds:_sequence compadd - read write atomic call address' \
	'*--function=[only in these functions]:pattern: ' \
	'--maybe[also list untyped accesses that could be the member]' \
	'--source[add the file, the line and the inlined function]' \
	'--at=[show one instruction and what registers and stack hold]:location: ' \
	'--layout=-[lay out structs with their accesses, or rank the types]::pattern: ' \
	'--cache-line=[set the cache line size for layouts]:bytes:(32 64 128 256)' \
	'--samples=[weight by a profile]:perf script output:_files' \
	'--format=[choose the output format]:format:(text json)' \
	'--color=-[choose when to use colour]::when:(auto always never)' \
	'--normalize[print each instruction on one line]' \
	'--explain[show the evidence under each access]' \
	'--stats[count typed and untyped accesses]' \
	'(-j --jobs)'{-j+,--jobs=}'[set the number of worker threads]:threads: ' \
	'(- *)'{-h,--help}'[show help]' \
	'(- *)'{-V,--version}'[show the version]' \
	'*:listing:_files'
