# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled top, in the host's tmux.

tmux() { host tmux -f /dev/null -S "$PWD/socket" "$@"; }

# Shows the screen in "screen", and as one line in "line". Each tmux is dear, so keys come along.
look() {
	tmux ${1:+send-keys "$@" \;} capture-pane -p > screen
	squeezed screen | tr '\n' '|' > line
}

shows() { look && grep -qE -- "$1" line; }

test_top_sorts_opens_resizes_and_leaves_the_terminal_as_it_was() {
	[ -e /host/usr/bin/env ] || skip "this guest cannot run the host's tmux"
	need_functions
	fixture wc_calls
	cp "$(which whocalled)" .
	tmux new-session -d -x 90 -y 12 sh -c \
		'echo before; stty -g > was; ./whocalled top wc_target --value arg1:s32 -i 0.3; echo status $?; stty -g > is; sleep 999'
	eventually lines_are 1
	run chain 500 2
	(while :; do run null 1; usleep 200000; done) &
	eventually shows 'by rate\|.*- wc_target\|[0-9.]*[1-9][0-9.]* [0-9]+ [0-9.]+% [0-9]+ \+ wc_with_null [^|]*\|0 500 [0-9.]+% 1000 \+ wc_inner'
	kill $!

	look c Down Right Down Enter
	eventually shows 'by count\|.*- wc_inner [^|]*\|0 500 [^|]*- wc_middle [^|]*\|0 500 [^|]*\+ wc_outer .*wc_with_null'
	look p
	tmux resize-window -x 60 -y 5
	eventually shows 'paused\|[^|]*\|RATE[^|]*\|[^|]*wc_inner[^|]*\|[^|]*wc_middle[^|]*\|$'

	look C-c
	eventually shows '^before\|status 0\|'
	eventually test -s is
	same "$(cat is)" "$(cat was)"
	prints_nothing cat "$WC/probes"
	same "$(tmux display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" '0 1 1'
}

test_top_says_what_it_looks_past() {
	[ -e /host/usr/bin/env ] || skip "this guest cannot run the host's tmux"
	need_functions
	fixture wc_wrapped
	cp "$(which whocalled)" .
	tmux new-session -d -x 90 -y 12 ./whocalled top __wc_send_locked -i 0.3
	eventually lines_are 1
	run send
	eventually shows 'wc_send_all[^|]*\|looked past do_wc_send, wc_send; --level 1 '
}
