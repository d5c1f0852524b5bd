# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The questions of docs/recipes.md, asked as it asks them. V=1 shows the answers.

# answers COMMAND...: leaves what it printed in $answer.
answers() {
	answer=$("$@" 2>&1) || fail "$answer"
	printf '# %s\n%s\n' "$*" "$answer"
}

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

as_named() { (printf %s "$1" > /proc/self/comm; eval "$2"); }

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

test_who_drops_packets() {
	load probes=-freq-qos
	need_hook perf
	echo 'for i in 1 2 3; do nslookup -type=a -retry=1 -timeout=1 host 127.0.0.1; done > /dev/null 2>&1; true' > job
	answers whocalled stat skb:kfree_skb -a -- sh job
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
