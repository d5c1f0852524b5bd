# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases that run beside the kernel's kprobe events.

need_kprobe_events() { [ -e "$TRACEFS/kprobe_events" ] || skip 'this kernel has no kprobe events'; }

# kprobe_events LINE...
kprobe_events() {
	printf '%s\n' "$@" > "$TRACEFS/kprobe_events"
	echo 1 > "$TRACEFS/events/kprobes/enable"
}

end_kprobe_events() {
	echo 0 > "$TRACEFS/events/kprobes/enable"
	: > "$TRACEFS/kprobe_events"
}

# Before 5.15 the kernel's unwinder cannot get past a kretprobe either.
sees_past_kretprobes() { ! linux_before 5.15; }
