# SPDX-License-Identifier: GPL-2.0-or-later
# The commands that ask the kernel, only as far as they go without it: their
# usage errors, manual pages and completion.

load common

commands() { whocalled --help | sed -n 's/^  \([a-z]*\)  .*/\1/p' | found; }
options() { whocalled "$1" --help | sed -nE 's/^ {2,6}(-., )?(--[a-z-]+).*/\2/p' | found; }

# misuse TEXT ARGUMENT...: without root, in case it should get further.
misuse() {
	local as=()

	((EUID)) || as=(setpriv --reuid=65534 --regid=65534 --clear-groups --inh-caps=-all)
	run -2 "${as[@]}" /proc/self/fd/9 "${@:2}" 9< "$ROOT/build/whocalled" < /dev/null
	says "$1"
}

@test "misuse ends before the kernel is touched" {
	misuse 'name a target' stat -d 1
	misuse 'a target has only' stat $'f\n-theirs'
	misuse 'a target has only' record 'f emit'
	misuse '--skip has only' stat f --skip 'a b'
	misuse '--cpu takes a list' stat f --cpu '0 emit'
	misuse 'seconds above 0' stat f -d 0
	misuse 'seconds above 0' stat f -d soon
	misuse 'above 0' stat f --stack=0
	misuse 'a command must follow' stat f --
	misuse 'contradict' stat f -a --pid 1
	misuse 'need --value' stat f --by value
	misuse 'needs a terminal' top f
	misuse 'regular file' record f -o /dev/null
	misuse 'need --watch' record f --size 5
	misuse "a watch's name has only" holders 'a b'
	misuse 'needs --acquire, --release and --key' holders mine --acquire f
	misuse 'takes the names' holders --remove
	misuse 'or give --all' stack
	misuse 'takes a number' stack self
	misuse 'one pattern' list a b
}

@test "an option that a command would ignore is refused" {
	misuse 'no other option' holders --remove wakeup --stack
	misuse 'no other option' holders --remove wakeup -f json
	misuse 'no other option' holders --remove wakeup -- true
	misuse 'holds cannot be shown' holders --by +cpu
	misuse 'holds cannot be shown' holders --by value
	misuse 'needs hold events' holders -f timeline
	misuse 'calls cannot be counted' stat f --by process
	misuse 'calls cannot be counted' stat f --by +object
	misuse 'cannot show counts' stat f -f timeline
	misuse 'give one end' report --at 1 --to 2 -
	misuse 'can only add' report -f timeline --by +task -
	for command in 'stat f' holders 'report -' 'diff a b'; do
		read -ra words <<< "$command"
		for format in csv json folded html pprof prometheus snapshot; do
			misuse 'has every row' "${words[@]}" -n 3 -f $format
		done
		for format in prometheus snapshot; do
			misuse 'has no order' "${words[@]}" --sort count -f $format
		done
	done
}

@test "each command has a manual page with an example and all its options" {
	for command in $(commands); do
		page=$ROOT/docs/man/whocalled-$command.1.scd
		scdoc < "$page" > /dev/null
		grep -q '^# EXAMPLE' "$page"
		grep -qF "whocalled-$command" "$ROOT/docs/man/whocalled.1.scd"
		for option in $(options "$command" | grep -vxE -- '--help|--usage'); do
			grep -qF -- "*$option*" "$page" "$ROOT/docs/man/whocalled.1.scd" ||
				{ echo "$command $option"; false; }
		done
	done
	is "$(commands | wc -l)" "$(find "$ROOT/docs/man" -name 'whocalled-*.scd' | wc -l)"
}

# offers WORD...: what bash would complete the last word to.
offers() {
	# shellcheck source=/dev/null
	. "$ROOT/tools/completion/whocalled.bash"
	COMP_LINE="whocalled $*"
	COMP_POINT=${#COMP_LINE}
	_whocalled whocalled "${*: -1}" 2> /dev/null
	echo "${COMPREPLY[*]}"
}

@test "bash completes commands, options and their values" {
	is "$(offers st)" 'stat stack'
	is "$(offers stat f --sk)" --skip
	is "$(offers report --format fo)" folded
	is "$(offers report --by caller,ta)" caller,task
	is "$(offers holders cpu)" cpu-latency
	is "$(offers record -w wa)" wakeup
}

@test "the help, the completion and the manual have the watches of trace/abi.h" {
	watches=$(printf '#define NAME(id, name, ...) name\nWC_WATCHES(NAME)\n' |
		gcc -E -P -imacros "$ROOT/trace/abi.h" - | xargs)
	is "$(ARGP_HELP_FMT=rmargin=999 whocalled holders --help | sed -n 's/^Watches: //p')" "$watches"
	is "$(offers holders '')" "$watches"
	is "$(tr '\n' ' ' < "$ROOT/docs/man/whocalled-holders.1.scd" |
		sed 's/.*The watches are \([^.]*\)\..*/\1/; s/[_,]//g; s/ and / /')" "$watches"
}

@test "zsh completes them too" {
	run -0 zsh -f "$ROOT/tests/cli/complete.zsh" "$ROOT/tools/completion" 'whocalled doc' \
		'whocalled stat f --noc' 'whocalled report --format fol' 'whocalled holders cpu'
	says 'whocalled doctor'
	says 'whocalled stat f --noclones'
	says 'whocalled report --format folded'
	says 'whocalled holders cpu-latency'
}
