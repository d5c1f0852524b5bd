# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash disable=SC2154 # answers sets $answer
# The questions of docs/recipes.md, asked as it asks them. V=1 shows the answers.

test_who_capped_the_frequency() {
	[ "$ARCH" = arm64 ] || skip 'only the arm64 machine cools by frequency'
	reset_policies
	as_named thermal-daemon 'echo 2 > /sys/class/thermal/cooling_device0/cur_state'
	whocalled holders freq-qos > /dev/null
	as_named powerhal "echo 1600000 > ${POLICY}0/scaling_max_freq"
	answers whocalled holders
	echo 0 > /sys/class/thermal/cooling_device0/cur_state
	reset_policies
	has "$answer" '> 1200 MHz +owned by cooling_device0:'
	has "$answer" '^ +1600 MHz +store_scaling_max_freq +powerhal'
}

test_what_led_up_to_a_low_cap() {
	[ "$ARCH" = arm64 ] || skip 'only the arm64 machine cools by frequency'
	reset_policies
	(
		eventually test -e trace.dat
		as_named powerhal "echo 1600000 > ${POLICY}0/scaling_max_freq"
		as_named thermal-daemon 'echo 4 > /sys/class/thermal/cooling_device0/cur_state'
	) &
	answers whocalled record freq-qos --ring 4M --stop-on 'cap < 800MHz'
	wait $!
	echo 0 > /sys/class/thermal/cooling_device0/cur_state
	reset_policies
	has "$answer" 'stopped at .* effective=400000 .*caller=cpufreq_set_cur_state'
	answers whocalled report trace.dat
	has "$answer" '> 400 MHz +cpufreq_set_cur_state +thermal-daemon'
	has "$answer" '^ +1600 MHz +store_scaling_max_freq +powerhal'
}

test_who_keeps_the_system_awake() {
	[ -e /sys/power/wake_lock ] || skip 'this kernel has no wake locks'
	whocalled holders wakeup > /dev/null
	as_named updater 'echo download > /sys/power/wake_lock'
	as_named player 'echo audio > /sys/power/wake_lock; echo audio > /sys/power/wake_unlock'
	answers whocalled holders wakeup
	echo download > /sys/power/wake_unlock
	has "$(echo "$answer" | xargs)" '^wakeup download: 1 1 pm_wake_lock updater .* totals'
	lacks "$answer" audio
}

test_who_leaks_memory() {
	fixture wc_holds
	script 'leak 800 128' > job
	echo 'mixed_work 20; sleep 2' >> job
	answers whocalled holders memory -n 3 -- sh job
	has "$answer" "^ +$(($(slab_bytes 128 800) / 1024)) KiB +800 .* wc_leaker \[wc_holds\]"
}

test_who_failed() {
	need_btf
	load_for_returns
	: > file
	echo '{ ls none other file/in; cd none; chmod 600 file; } 2> /dev/null' > job
	answers whocalled stat filename_lookup --value retval --if 'retval < 0' --by +value -- sh job
	has "$answer" '^filename_lookup: 4 calls'
	has "$answer" '^ +2 .* -ENOENT$'
	has "$answer" '^ +1 .* -ENOTDIR$'
}

test_who_was_slow() {
	need_loop_unloaded
	load_for_returns
	modprobe loop max_loop=3
	answers whocalled stat synchronize_rcu --value duration --sort time -- rmmod loop
	has "$answer" '^ +1 +[0-9.]+% +free_module( +[0-9.]+ [num]?s){4}$'
	has "$answer" '^Durations of calls from '
}

test_who_opened_which_file() {
	local function=do_filp_open

	need_btf
	need_functions
	grep -qw $function /proc/kallsyms || skip "this kernel has no $function"
	echo '{ id -un nobody; whoami; cat /proc/version; } > /dev/null' > job
	answers whocalled stat $function --value 'pathname->name' --if 'pathname->name ~ "/etc/*"' \
		--by +task -- sh job
	has "$answer" ' id +/etc/passwd$'
	has "$answer" '^ +1 .* whoami +/etc/passwd$'
	lacks "$answer" /proc/version
}

test_what_a_module_does_as_it_loads() {
	need_loop_unloaded
	need_functions
	answers whocalled stat loop_add --wait -a -- modprobe loop max_loop=3
	rmmod loop
	has "$answer" '^ +3 +100.0% +[a-z_]+ \[loop\]$'
}

test_who_drops_packets() {
	load probes=-freq-qos
	need_hook perf
	echo 'for i in 1 2 3; do nslookup -type=a -retry=1 -timeout=1 host 127.0.0.1; done > /dev/null 2>&1; true' > job
	if linux_before 5.17; then
		answers whocalled stat skb:kfree_skb -a -- sh job
	else
		answers whocalled stat skb:kfree_skb --value reason --by +value -a -- sh job
		has "$answer" '^ +3 .* NO_SOCKET$'
	fi
	has "$answer" '^ +3 +[0-9.]+% +(__)?udp[a-z0-9_]*_rcv'
}

test_who_sent_sigkill() {
	local way victims=''

	load probes=-freq-qos
	need_hook perf
	for way in kill tgkill pidfd; do
		sleep 600 &
		victims="$victims $!"
		echo "everyday $way 1 $!" >> job
	done
	(echo 1000 > /proc/self/oom_score_adj; exec sleep 600) &
	cat >> job <<-END
	echo f > /proc/sysrq-trigger; while grep -qs '^State:.[RS]' /proc/$!/status; do sleep 1; done
	END
	answers whocalled stat signal:signal_generate --if 'sig == SIGKILL' --value pid --by +task,value \
		-a -- sh job
	# shellcheck disable=SC2086 # a word for each
	set -- $victims
	has "$answer" "sys_kill +everyday +$1 "
	has "$answer" "sys_tgkill +everyday +$2 "
	has "$answer" "sys_pidfd_send_signal +everyday +$3 "
	has "$answer" "oom_kill_process +kworker[^ ]* +$! "
}
