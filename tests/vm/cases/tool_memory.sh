# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The memory watch through holders, diff, record and doctor.

AREA=$((16 << 20))

start() {
	need_functions
	need_hook kretprobe
	fixture wc_leaky
}

# leaked FILE: the rows of the fixture's function, as "SIZE UNIT OBJECTS KIND [MARK]".
leaked() {
	squeezed "$1" | sed -nE 's/^([0-9.]+ [A-Za-z]+ [0-9]+) .* ([a-z]+) wc_take_each \[wc_leaky\]/\1 \2/p' | head -2 | xargs
}

# The area and the array of its pages, which is a small area too; and a block of eight pages.
EACH="16 MiB 2 vmalloc $((8 * $(awk '/^KernelPageSize/ { print $2; exit }' /proc/self/smaps))) KiB 1 pages"

test_holders_and_diff_set_each_kind_beside_the_growth() {
	start
	whocalled holders memory -f snapshot -o before 2> /dev/null
	run take $AREA
	whocalled holders memory > out
	same "$(leaked out)" "$EACH"
	has "$(cat out)" "^memory: since watching began, the kernel's memory grew by 1[5-9] MiB, .* explained"

	whocalled holders memory -f snapshot -o after 2> /dev/null
	whocalled diff before after > out
	has "$(squeezed out)" '^0 2 \+2 wc_take_each \[wc_leaky\] vmalloc 16 MiB \+16 MiB$'
	has "$(cat out)" "^memory: between the two, the kernel's memory grew by 1[5-9] MiB, .* explained"
	run free
}

test_a_recording_says_what_an_unloaded_module_left() {
	start
	whocalled record memory -a -- sh -c \
		"$(script "take $AREA") cat /sys/module/wc_leaky/parameters/kept > kept; rmmod wc_leaky" 2> /dev/null
	insmod /modules/wc_leaky.ko kept="$(cat kept)"
	run free
	whocalled report trace.dat > out
	has "$(leaked out)" '^16 MiB 2 vmalloc \(UNLOADED\) '
	has "$(cat out)" '^memory: the module wc_leaky was unloaded, and left 16 MiB in [0-9]+ objects\.$'
	has "$(cat out)" "^memory: during the recording, the kernel's memory grew by "
}

test_a_recording_of_many_holds_loses_no_event_at_its_ends() {
	need_functions
	fixture wc_holds
	whocalled holders memory --size 100000 > /dev/null 2>&1
	run leak 50000 200
	whocalled record memory -- sh -c "$(script 'free' 'leak 7 200')" 2> said
	has "$(cat said)" ' 0 lost$'
	has "$(whocalled report --caller wc_leaker -f folded trace.dat 2> /dev/null)" ";memory;slab $(slab_bytes 256 7)\$"
}

test_a_table_that_fills_comes_with_advice() {
	need_functions
	fixture wc_holds
	for command in holders record; do
		whocalled $command memory --size 64 -- sh -c "$(script 'leak 100 200' free)" > /dev/null 2> said
		has "$(cat said)" 'memory: its table of 64 holds filled, .* --size, up to 16777216$'
	done
}

test_doctor_knows_the_watches_with_and_without_the_module() {
	local kinds=no topic

	kconfig KRETPROBES && kinds=ok
	fails 1 '^FAIL +module' whocalled doctor --module /no/such.ko
	whocalled doctor > loaded
	for topic in 'watch memory' 'watch modules' 'watch locks' 'own watches'; do
		same "$(squeezed failed | grep -oE "^(ok|no) $topic")" "$(squeezed loaded | grep -oE "^(ok|no) $topic")"
	done
	for out in failed loaded; do has "$(squeezed $out)" "^$kinds kinds of memory "; done
	same "$(grep -c memory "$WC/probes")" 0
}
