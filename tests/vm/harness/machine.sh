# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Sets the guest up, and puts it back in that state after each test.

TRACEFS=/sys/kernel/tracing
export REPO=/tmp/.repo

machine_start() {
	mount -t debugfs debugfs /sys/kernel/debug
	mount -t tracefs tracefs $TRACEFS
	! kconfig SECURITYFS || mount -t securityfs securityfs /sys/kernel/security
	mount -t tmpfs tmpfs /tmp
	mkdir /dev/pts
	mount -t devpts devpts /dev/pts
	ln -s /proc/self/fd /dev/fd
	ln -s fd/0 /dev/stdin
	ln -s fd/1 /dev/stdout
	ln -s fd/2 /dev/stderr
	printf '%s\n' root:x:0:0::/tmp:/bin/sh nobody:x:65534:65534::/tmp:/bin/sh > /etc/passwd
	ip link set lo up
	if [ "$ARCH" = x86 ]; then
		load_stock virtio_pci 9pnet_virtio 9p
		! kconfig 9P_FS || mount_host
	else
		load_stock cpufreq-dt-platdev cpufreq-dt
		[ -d /sys/devices/system/cpu/cpufreq/policy0 ]
	fi
}

# load_stock NAME...: those that this kernel has as modules.
load_stock() {
	local name

	for name; do
		[ ! -e "/lib/modules/$(uname -r)/$name.ko" ] || modprobe "$name"
	done
}

mount_host() {
	local root dir

	mkdir /host /trixie $REPO
	mount -t 9p -o ro,trans=virtio,version=9p2000.L,cache=loose,msize=262144 host /host
	# These two may lie under the host's /tmp, which the guest's is about to hide.
	mount --bind "/host$HOST_REPO" $REPO
	[ ! -d "/host$HOST_TRIXIE" ] || mount --bind "/host$HOST_TRIXIE" /trixie
	for root in /host /trixie; do
		for dir in proc sys dev tmp; do
			[ ! -d $root/$dir ] || mount --rbind /$dir $root/$dir
		done
	done
}

our_modules() { awk '$1 == "whocalled" || $1 ~ /^wc_/ { print $1 }' /proc/modules; }

# A module may be pinned by another, or by a process that is still dying.
unload_modules() {
	local modules name try

	for try in 0 0 1 1 2 4; do
		modules=$(our_modules)
		[ "$modules" ] || return 0
		[ $try = 0 ] || sleep $try
		for name in $modules; do
			[ ! -w "/sys/kernel/livepatch/$name/enabled" ] ||
				echo 0 > "/sys/kernel/livepatch/$name/enabled"
			rmmod "$name"
		done 2> /dev/null
	done
	[ -z "$(our_modules)" ]
}

remove_instances() {
	local instance

	for instance in "$TRACEFS"/instances/*; do
		[ ! -d "$instance" ] || rmdir "$instance"
	done
}

# "true", since a failed redirection of ":" would end the shell.
reset_tracefs() {
	remove_instances
	echo 0 > $TRACEFS/events/enable
	echo nop > $TRACEFS/current_tracer
	[ ! -e $TRACEFS/kprobe_events ] || true > $TRACEFS/kprobe_events
	[ ! -e $TRACEFS/set_ftrace_filter ] || true > $TRACEFS/set_ftrace_filter
	[ ! -e $TRACEFS/set_graph_function ] || true > $TRACEFS/set_graph_function
	echo 1 > $TRACEFS/tracing_on
	true > $TRACEFS/trace
}
