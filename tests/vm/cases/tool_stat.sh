# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# whocalled stat, list and doctor.

counts() { grep ' count=' "$1" | pick count sum; }

# The module starts it only on a kernel that can hook functions.
only_the_default_watch_is_on() {
	if have_hook ftrace || have_hook kprobe; then
		same "$(cat "$WC/probes")" 'watch freq-qos'
	else
		prints_nothing cat "$WC/probes"
	fi
}

test_stat_loads_the_module_and_counts_only_the_command() {
	kconfig KPROBES || skip 'this kernel cannot hook functions'
	fixture wc_calls
	(while :; do run null 1; usleep 20000; done) &
	whocalled stat wc_target -- sh -c "($(script 'chain 5')); $(script 'chain 2') true" > out
	has "$(squeezed out)" '^wc_target: 7 calls in '
	has "$(squeezed out)" '^7 100.0% wc_inner \[wc_calls\]$'
	only_the_default_watch_is_on

	whocalled stat -a wc_target -f snapshot -- sh -c "until grep -q wc_with_null $WC/callers; do :; done" > out
	has "$(cat out)" '^probe=wc_target .* caller=wc_with_null'
	has "$(cat out)" "^# build-id module=wc_calls id=$(od -A n -t x1 -j 16 /sys/module/wc_calls/notes/.note.gnu.build-id | tr -d ' \n')\$"
	has "$(cat out)" '^# build-id module=vmlinux id=[0-9a-f]{40}$'

	whocalled stat wc_target -- sh -c "until grep -q '^probe=.* filtered=[1-9]' $WC/stats; do :; done" > out 2> err
	has "$(cat err)" 'made no call, but other tasks or interrupts made [1-9][0-9]*; to count those, add -a$'
	kill $!

	whocalled stat wc_target --skip 'wc_in*' --value arg1:s32 --if 'arg1:s32 > 10 && arg2@0:s32 == -7' \
		--comm 'a b' --cpu 0-"$(($(nproc) - 1))" --by +task -f snapshot \
		-- sh -c "$(script 'chain 9 50') printf 'a b' > /proc/self/comm; $(script 'chain 4 10 1')" > out
	same "$(grep count= out | pick count sum task)" '3 36 a\x20b wc_middle'

	mkfifo fifo
	sh -c "read -r _ < fifo; $(script 'chain 2') ($(script 'chain 4')); true" &
	whocalled stat wc_target --pid $! -f snapshot -o alone -- \
		whocalled stat wc_target --pid $! --children -f snapshot -o family -- \
		sh -c "$(script 'chain 1') echo > fifo; while grep -qs 'State:.[RSD]' /proc/$!/status; do :; done"
	same "$(counts alone); $(counts family)" '2 0 wc_inner; 6 0 wc_inner'

	whocalled stat 'wc_calls:*' -f folded -- sh -c "$(script 'chain 3')" > out
	has "$(cat out)" 'wc_outer[^;]*;wc_middle[^;]*;wc_inner[^;]*;.* 3$'
}

test_two_at_once_and_none_left_after_a_kill() {
	local first second

	need_functions
	fixture wc_calls
	probe wc_target
	whocalled stat wc_target -f snapshot -o first &
	first=$!
	eventually lines_are 2
	run chain 3
	whocalled stat wc_target -f snapshot -o second -d 999 &
	second=$!
	whocalled stat wc_target -- sleep 999 &
	eventually lines_are 4
	run chain 4
	kill -KILL $!
	kill -INT $first
	wait $first
	run chain 1
	kill $second
	wait $second
	same "$(counts first); $(counts second)" '7 0 wc_inner; 5 0 wc_inner'
	eventually reads "$WC/probes" wc_target
	same "$(rows wc_target | field count)" 8

	echo old > kept
	fails 1 'cannot run nosuch: No such file' whocalled stat wc_target -o kept -- nosuch
	fails 1 'no function matches wc_tagret.* Did you mean wc_target' whocalled stat wc_tagret -o kept -- touch ran
	fails 1 'Did you mean wc_calls:wc_hit' whocalled stat wc_cals:wc_hit -d 0.1
	fails 1 'there is no process 99999' whocalled stat wc_target --pid 99999
	fails 1 'only root' su nobody -c 'whocalled stat wc_target -d 0.1'
	same "$(cat kept*)" old
	[ ! -e ran ]
}

test_arguments_go_by_name_and_through_pointers() {
	need_btf
	need_functions
	whocalled stat security_task_kill --if 'sig == 18 && p->real_parent->tgid > 1' \
		--value sig -f snapshot -- sh -c 'kill -CONT $$; kill -0 $$; kill -CONT $$' > out
	same "$(grep ' count=' out | total sum)" 36

	# A field that points to a struct. Most shrinkers have DEFAULT_SEEKS, which is 2.
	whocalled stat vmscan:mm_shrink_slab_start --if 'shr->seeks == 2' --value shr-\>seeks -f snapshot \
		-- sh -c 'echo 2 > /proc/sys/vm/drop_caches' > out
	has "$(cat out)" ' min=2 max=2 '

	need_policies
	fixture wc_holds
	whocalled stat freq_qos_update_request --value 'req->pnode.prio' --if 'req->type == FREQ_QOS_MAX' \
		-f snapshot -- sh -c "$(script 'cap 0 800000 0' 'update 0 1200000' 'boost 1 400000 0' 'update 1 800000')" > out
	same "$(grep caller=wc_ out | pick count sum)" '1 800000 wc_update'
	fails 1 "no argument 'rq'; it has req new_value" whocalled stat freq_qos_update_request --value rq -d 0.1
}

test_a_modules_btf_serves_too() {
	need_btf
	need_functions
	modprobe dummy numdummies=1
	trap 'rmmod dummy' EXIT
	[ -e /sys/kernel/btf/dummy ] || skip "this kernel's modules have no BTF"
	same "$(whocalled list dummy_change_carrier)" \
		'dummy_change_carrier(struct net_device *dev, bool new_carrier) -> int [dummy]'
	ip link set dummy0 mtu 1234 up
	whocalled stat dummy_change_carrier --value dev-\>mtu --if '!new_carrier' -f snapshot \
		-- sh -c "cd /sys/class/net/dummy0; echo 0 > carrier; echo 1 > carrier; echo 0 > carrier" > out
	same "$(grep ' count=' out | total sum)" 2468
}

test_list_shows_fields_and_functions() {
	fixture wc_calls
	same "$(whocalled list 'wc_calls:*')" 'wc_calls:wc_hit(u8 low, string label, int value, const void *thing)'
	same "$(whocalled list 'wc_[ht][ia][tr]*' -q | grep -xE 'wc_calls:wc_hit|wc_target' | xargs)" \
		'wc_calls:wc_hit wc_target'
	[ ! -e "$WC" ]
}

test_doctor_explains_a_failed_load_and_then_the_kernel() {
	local at

	cp "$WHOCALLED_MODULE" foreign.ko
	at=$(strings -t d foreign.ko | awk '$2 ~ /^vermagic=/ { print $1 + length($2) + 1; exit }')
	printf X | dd of=foreign.ko bs=1 seek="$at" conv=notrunc
	fails 1 "^FAIL +module .*built for another kernel.*XMP.*make KDIR=" whocalled doctor --module foreign.ko
	fails 1 'modprobe finds none' env -u WHOCALLED_MODULE whocalled doctor

	cp "$(which whocalled)" "$WHOCALLED_MODULE" .
	env -u WHOCALLED_MODULE ./whocalled doctor > out
	has "$(squeezed out)" "^ok unwinder $(field unwinder < "$WC/stats")"
	has "$(squeezed out)" "^$(if have_hook kprobe; then echo ok; else echo no; fi) hook kprobe"
	kconfig TRACE_IRQFLAGS || has "$(squeezed out)" '^no watch irqs-off .*CONFIG_IRQSOFF_TRACER'
	only_the_default_watch_is_on
}
