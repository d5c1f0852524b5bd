# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Text that comes and goes.

address_of() {
	awk -v name="$1" '$3 == name { print $1 }' /proc/kallsyms | grep '[^0]' || fail "$1 has no address"
}

# replace_first: unload wc_first, and load wc_other where it was.
replace_first() {
	local old

	old=$(address_of wc_first_caller)
	rmmod wc_first
	for _ in 1 2 3 4 5; do
		sleep 1
		insmod /modules/wc_other.ko
		[ "$(address_of wc_other_caller)" != "$old" ] || return 0
		rmmod wc_other
	done
	skip 'the kernel did not use the address again'
}

keeps_old_names() {
	probe "$TARGET emit"
	enable_event call
	insmod /modules/wc_first.ko
	twin wc_first call
	twin wc_first call
	replace_first
	twin wc_other call
	rmmod wc_other
	same "$(rows p | grep -v wc_other_starter | pick count)" \
		'1 wc_first_starter, 1 wc_other_caller, 2 wc_first_caller'
	has "$(rows p)" 'caller=wc_other_starter\+[0-9a-fx/]+ \[wc_other\]$'
	same "$(events call | grep -o '\[.*\]' | uniq | xargs)" '[wc_first] [wc_other]'
}
test_the_next_module_at_an_address_gets_its_own_names() { each_hook keeps_old_names; }

test_a_probe_does_not_land_on_the_next_module() {
	load probes=-freq-qos
	fixture wc_calls
	insmod /modules/wc_first.ko
	probe 'wc_first_caller name=f'
	twin wc_first call
	replace_first
	twin wc_other call
	same "$(stat_of f attached) $(stat_of f hits)" '0 1'
	insmod /modules/wc_first.ko
	twin wc_first call
	same "$(stat_of f attached) $(stat_of f hits)" '1 2'
	probe -f
	rmmod wc_first wc_other
}

comes_back() {
	probe "$TARGET"
	run chain 1
	if [ "$HOOK" = perf ]; then
		same "$(stat_of p pins)" wc_calls
		if rmmod wc_calls 2> /dev/null; then fail 'a counter did not pin its module'; fi
		return
	fi
	lacks "$(stats_row p)" ' pins='
	rmmod "$FIXTURE"
	same "$(stat_of p attached)" 0
	fixture "$FIXTURE"
	run chain 2
	same "$(stat_of p attached) $(rows p | pick count)" '1 3 wc_inner'
}
test_a_probe_attaches_again_when_its_module_returns() { each_hook comes_back; }

test_loading_and_unloading_does_not_use_up_the_cache() { cycles_use_nothing_up 130; }
