# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The watches on the kernel's own drivers, against what sysfs and debugfs say.

COOLING=/sys/class/thermal/cooling_device0

start_watch() {
	load probes=-freq-qos
	probe watch "$1"
}

rows_of() { holders "$1" | grep -F " object=$2 " || true; }

# counts WATCH: a line "NAME COUNT" for each object, if its rows add up to its effective value.
counts() {
	holders "$1" | awk '{
		delete row
		for (i = 2; i <= NF; i++) row[substr($i, 1, index($i, "=") - 1)] = substr($i, index($i, "=") + 1)
		object = row["object"] " " row["instance"] " " row["effective"]
		name[object] = row["object"]; effective[object] = row["effective"]; sum[object] += row["value"]
	} END {
		for (object in name) print name[object], sum[object] == effective[object] ? sum[object] : "bad sum"
	}' | sed 's/\\x20/ /g'
}

# has_counts WATCH COMMAND: the watch has just the counts that the command prints.
has_counts() {
	"$2" | sort > kernel
	counts "$1" | sort > watch
	[ -s kernel ] && cmp -s kernel watch
}

# agrees WATCH COMMAND: once the drivers have come to rest.
agrees() {
	for _ in $(seq 10); do
		if has_counts "$@"; then return; fi
		usleep 500000
	done
	diff kernel watch || true
	fail "$1 disagrees with $2, or that has nothing"
}

usage_in_sysfs() {
	find /sys/devices -name runtime_usage -o -name runtime_active_kids | tr '\n' '\0' | xargs -0 grep -v '^0$' |
		awk -F / '{ count = $NF; sub(/.*:/, "", count); path = $0; sub(/[^\/]*$/, "", path)
			name[path] = $(NF - 2); sum[path] += count }
			END { for (path in name) print name[path], sum[path] }'
}

need_usage_in_sysfs() { kconfig PM_ADVANCED_DEBUG || skip 'sysfs does not show usage counts'; }

clocks_in_debugfs() {
	awk '$2 ~ /^[0-9]+$/ && $3 ~ /^[0-9]+$/ { if ($2) print $1, $2; if ($3) print $1 "/prepared", $3 }' \
		/sys/kernel/debug/clk/clk_summary
}

# The sixth column is the milliseconds for which a source has been active.
sources_in_debugfs() {
	awk -F '\t+' 'NR > 1 && $6 { sub(/ +$/, "", $1); print $1, 1 }' /sys/kernel/debug/wakeup_sources
}

# No stock driver here enables a regulator twice through one handle, so its users are its count.
regulators_in_sysfs() {
	local folder

	for folder in /sys/class/regulator/*; do
		reads "$folder/num_users" 0 || echo "$(cat "$folder/name") $(cat "$folder/num_users")"
	done
}

# usb_users: the processes that hold the root hub.
usb_users() { rows_of runtime-pm usb1 | grep -E 'caller=(usb_autoresume_device|usbdev_open)' | pick_or_none value pid exited; }

test_when_one_of_two_users_of_a_usb_device_exits_the_other_holds_it() {
	local first second

	use_stock dummy_hcd
	start_watch runtime-pm
	keep_open /dev/bus/usb/001/001
	first=$!
	keep_open /dev/bus/usb/001/001
	second=$!
	has "$(usb_users)" "^1 $first - [a-z_]+, 1 $second - [a-z_]+\$"
	end_process $first
	has "$(usb_users)" "^1 $second - [a-z_]+\$"
	end_process $second
	same "$(usb_users)" none
}

test_a_usb_device_holds_its_hub_until_it_is_unplugged() {
	need_usage_in_sysfs
	start_watch runtime-pm
	use_stock dummy_hcd usb_f_acm g_serial
	eventually test -e /sys/bus/usb/devices/1-1/1-1:2.0
	agrees runtime-pm usage_in_sysfs
	has "$(rows_of runtime-pm usb1)" ' value=1 .* owner=child:1-1 '
	has "$(rows_of runtime-pm 1-1)" ' value=1 .* caller=(usb_disable_autosuspend|usb_new_device)'
	rmmod g_serial
	eventually test ! -e /sys/bus/usb/devices/1-1
	agrees runtime-pm usage_in_sysfs
	lacks "$(holders runtime-pm)" '[=:]1-1'
}

test_scsi_disks_are_held_by_their_user_and_leave_no_rows() {
	local disk

	need_usage_in_sysfs
	start_watch runtime-pm
	use_stock sd_mod scsi_debug
	eventually test -b /dev/sda
	disk=$(basename "$(readlink /sys/block/sda/device)")
	dd if=/dev/sda of=/dev/null bs=64k count=16
	agrees runtime-pm usage_in_sysfs
	has "$(rows_of runtime-pm "target${disk%:*}")" " owner=child:$disk "

	echo auto > /sys/block/sda/device/power/control
	keep_open /dev/sda
	agrees runtime-pm usage_in_sysfs
	lacks "$(rows_of runtime-pm "target${disk%:*}")" unexplained
	end_process $!
	eventually is_unloaded scsi_debug
	agrees runtime-pm usage_in_sysfs
	lacks "$(holders runtime-pm)" "=(target|adapter|$disk)"
}

test_devices_that_were_held_before_the_watch_agree_with_sysfs() {
	need_usage_in_sysfs
	start_watch runtime-pm
	agrees runtime-pm usage_in_sysfs
}

need_cooling() {
	[ "$ARCH" = arm64 ] || skip 'only the arm64 guest has cpufreq-dt'
	reset_policies
	trap 'echo 0 > $COOLING/cur_state; reset_policies' EXIT
}

test_a_cooling_device_and_sysfs_own_their_caps_from_before_loading() {
	need_cooling
	echo 3 > $COOLING/cur_state
	echo 1200000 > "${POLICY}0/scaling_max_freq"
	load
	same "$(rows_of freq-qos policy0/max | pick value winner effective owner)" \
		"1200000 0 800000 scaling_max_freq ?, 800000 1 800000 cooling_device0:$(cat $COOLING/type) ?"
	echo 0 > $COOLING/cur_state
	same "$(rows_of freq-qos policy0/max | pick value winner idle_limit owner)" \
		'1200000 1 - scaling_max_freq ?, 2000000 0 hardware - cpufreq_set_cur_state'
	eventually reads "${POLICY}0/scaling_max_freq" 1200000
}

test_the_caps_of_cpufreq_dt_go_with_it() {
	need_cooling
	[ -e /sys/module/cpufreq_dt/refcnt ] || skip 'cpufreq-dt is built in'
	load
	echo 4 > $COOLING/cur_state
	has "$(rows_of freq-qos policy0/max)" ' value=400000 winner=1 '
	rmmod cpufreq_dt
	holders freq-qos > without
	modprobe cpufreq-dt
	prints_nothing cat without
	echo 2 > $COOLING/cur_state
	same "$(rows_of freq-qos policy0/max | grep winner=1 | pick value)" '1200000 cpufreq_set_cur_state'
}

test_whoever_has_cpu_dma_latency_open_holds_it() {
	local earlier

	kconfig CPU_IDLE || skip 'this kernel has no cpuidle'
	keep_open /dev/cpu_dma_latency 0x00000014
	earlier=$!
	start_watch cpu-latency
	keep_open /dev/cpu_dma_latency 0x0000000a
	same "$(rows_of cpu-latency cpu_dma_latency | grep -v value=-1 | pick value winner pid owner)" \
		"10 1 $! - cpu_latency_qos_write, 20 0 $earlier /dev/cpu_dma_latency ?"
	end_process $!
	same "$(rows_of cpu-latency cpu_dma_latency | grep -v value=-1 | pick value winner pid)" "20 1 $earlier ?"
}

test_a_resume_latency_from_sysfs_is_held() {
	local file=power/pm_qos_resume_latency_us cpu=/sys/devices/system/cpu/cpu

	kconfig CPU_IDLE || skip 'this kernel has no cpuidle'
	# shellcheck disable=SC2064 # the variables are local
	trap "echo 0 > ${cpu}0/$file; echo 0 > ${cpu}1/$file" EXIT
	echo 5 > ${cpu}0/$file
	start_watch cpu-latency
	echo 7 > ${cpu}1/$file
	same "$(holders cpu-latency | grep 'resume_latency .*winner=1' | pick object value owner)" \
		'cpu0/resume_latency 5 pm_qos_resume_latency_us ?, cpu1/resume_latency 7 - pm_qos_resume_latency_us_store'
}

test_the_machines_clocks_agree_with_debugfs() {
	local driver=/sys/bus/amba/drivers/rtc-pl031 device=9010000.pl031

	[ "$ARCH" = arm64 ] || skip 'only the arm64 guest has clocks'
	start_watch clk
	agrees clk clocks_in_debugfs
	[ -e $driver/$device ] || return 0
	cp kernel bound
	echo $device > $driver/unbind
	agrees clk clocks_in_debugfs
	if cmp -s kernel bound; then fail 'unbinding let go of no clock'; fi
	echo $device > $driver/bind
	agrees clk clocks_in_debugfs
	has "$(holders clk)" ' caller=amba_(get_enable_pclk|probe)\+'
}

test_the_machines_regulators_agree_with_sysfs() {
	kconfig REGULATOR || skip 'this kernel has no regulators'
	start_watch regulator
	agrees regulator regulators_in_sysfs
	same "$(rows_of regulator regulator-dummy | grep always-on | pick value instance)" '1 regulator.0 ?'
}

sources_number() { [ "$(sources_in_debugfs | wc -l)" = "$1" ]; }

test_wakeup_sources_of_epoll_agree_with_debugfs() {
	local earlier

	kconfig EPOLL || skip 'this kernel has no epoll'
	poll_awake &
	earlier=$!
	eventually sources_number 1
	start_watch wakeup
	poll_awake &
	eventually sources_number 2
	agrees wakeup sources_in_debugfs
	has "$(holders wakeup | pick pid unexplained)" "^- 1 \\?, $! - ep_[a-z_]+\$"
	end_process $earlier
	agrees wakeup sources_in_debugfs
	same "$(holders wakeup | field pid)" $!
}

test_a_wake_lock_is_held_after_its_writer_has_exited() {
	[ -e /sys/power/wake_lock ] || skip 'this kernel has no /sys/power/wake_lock'
	trap 'echo earlier > /sys/power/wake_unlock' EXIT
	echo earlier > /sys/power/wake_lock
	start_watch wakeup
	(printf locker > /proc/self/comm; echo later > /sys/power/wake_lock)
	agrees wakeup sources_in_debugfs
	has "$(holders wakeup | pick object task exited)" '^earlier - - \?, later locker 1 (pm_wake_lock|wake_lock_store)$'
	echo later > /sys/power/wake_unlock
	echo 'brief 1000000' > /sys/power/wake_lock
	eventually grep -qw brief /sys/power/wake_unlock
	same "$(holders wakeup | field object)" earlier
}
