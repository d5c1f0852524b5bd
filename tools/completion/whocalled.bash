# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Completion for bash. Commands, options and their choices come from the program's own help.

# _whocalled_choices PROGRAM COMMAND LEAD: the list that follows LEAD and a colon in the help.
_whocalled_choices() {
	ARGP_HELP_FMT=rmargin=999 "$1" "$2" --help | sed -n "/$3/{s/.*: //; s/,//g; p}"
}

# _whocalled_words PROGRAM COMMAND PREVIOUS CURRENT: fails where a file's name is wanted.
_whocalled_words() {
	case $2:$3:$4 in
	:* | help:*)			"$1" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p' ;;
	*:-f:* | *:--format:*)		_whocalled_choices "$1" "$2" --format= ;;
	*:--by:*)			_whocalled_choices "$1" "$2" --by= ;;
	*:--sort:*)			echo count sum time slowest ;;
	*:-w:* | *:--watch:*)		_whocalled_choices "$1" holders ^Watches ;;
	*:-p:* | *:--pid:*)		(cd /proc && echo [0-9]*) ;;
	*:-o:* | *:--output:* | *:--module*:* | *:--vmlinux:* | *:--symfs:*)
					return 1 ;;
	*:*:-*)				"$1" "$2" --help | sed -nE 's/^ {2,6}(-., )?(--[a-z-]+).*/\2/p' ;;
	stat:--value:* | top:--value:* | record:--value:*)
					echo retval duration ;;
	*:--value:* | *:--if:* | *:--calls:* | *:--caller*:* | *:--*key:* | *:-[dibnC]:*)
					;;
	stack:*)			(cd /proc && echo [0-9]*) ;;
	holders:--acquire:?* | holders:--release:?* | stat:*:?* | top:*:?* | record:*:?* | list:*:?*)
					"$1" list --names -- "$4*" || true ;;
	holders:*)			_whocalled_choices "$1" holders ^Watches ;;
	report:* | diff:*)		return 1 ;;
	esac 2> /dev/null
}

_whocalled() {
	local line=${COMP_LINE:0:COMP_POINT} words current previous lead word found

	# Bash would split a tracepoint's name at its colon, so the line is split here.
	read -ra words <<< "$line"
	[[ $line != *' ' ]] || words+=('')
	current=${words[-1]} previous=${words[-2]}
	if [[ $current == --*=* ]]; then
		previous=${current%%=*} current=${current#*=}
	fi
	lead=${current%"${current##*,}"}
	((${#words[@]} > 2)) || words[1]=''

	COMPREPLY=()
	if [[ $line == *' -- '* ]] ||
	   ! found=$(_whocalled_words "$1" "${words[1]}" "$previous" "${current#"$lead"}"); then
		compopt -o bashdefault -o default
		return
	fi
	# Not compgen -W, which would expand what is in a name.
	read -rd '' -a words <<< "$found" || true
	for word in "${words[@]}"; do
		word=$lead$word
		[[ $word != "$current"* ]] || COMPREPLY+=("${word:${#current}-${#2}}")
	done
}

complete -F _whocalled whocalled
