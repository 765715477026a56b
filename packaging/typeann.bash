# shellcheck shell=bash disable=SC2207
# Completion for typeann(1). It needs the bash-completion package.

_typeann() {
	# shellcheck disable=SC2034 # _init_completion sets them all.
	local cur prev words cword split
	_init_completion -s || return

	local options='--access= --at= --cache-line= --color --debug-dir= --debug-file= --exe=
		--explain --format= --function= --help --jobs= --layout --match= --maybe --normalize
		--samples= --source --stats --version'
	# An optional value has to follow `=`; after a space comes the next argument.
	[[ $prev == --color || $prev == --layout ]] && [[ -z $split || $split == false ]] && prev=

	case $prev in
	-e | --exe | --debug-file | --samples) _filedir ;;
	--debug-dir) _filedir -d ;;
	--access)
		COMPREPLY=($(compgen -P "${cur%"${cur##*,}"}" -W 'read write atomic call address' \
			-- "${cur##*,}"))
		;;
	--color) COMPREPLY=($(compgen -W 'auto always never' -- "$cur")) ;;
	--format) COMPREPLY=($(compgen -W 'text json' -- "$cur")) ;;
	-j | -m | --at | --cache-line | --function | --jobs | --layout | --match) ;;
	*)
		if [[ $cur == -* ]]; then
			COMPREPLY=($(compgen -W "$options" -- "$cur"))
			if [[ ${COMPREPLY[0]-} == *= ]]; then compopt -o nospace; fi
		else
			_filedir
		fi
		;;
	esac
}

complete -F _typeann typeann
