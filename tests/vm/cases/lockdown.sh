# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Only a reboot ends a lockdown, so these run in this order and with no other case.

SIGNED=/modules/signed/whocalled.ko

lock_down() {
	[ -e $SIGNED ] || skip 'we have no key that this kernel trusts'
	grep -qF "[$1]" /sys/kernel/security/lockdown || echo "$1" > /sys/kernel/security/lockdown
}

test_integrity_takes_a_signed_module_and_allows_tracing() {
	lock_down integrity
	fails 1 'only modules with a signature that it trusts' whocalled stat vfs_read -- true
	insmod $SIGNED
	echo 'p vfs_read' > "$TRACEFS/kprobe_events"
	has "$(whocalled stat vfs_read -- head /proc/version)" ksys_read
}

test_confidentiality_allows_no_more_than_kprobe_events() {
	local file

	lock_down integrity
	insmod $SIGNED
	exec 4>> "$WC/probes" 5< "$WC/errors"
	lock_down confidentiality
	fails 1 'not permitted' sh -c "echo 'p vfs_read' > $TRACEFS/kprobe_events"
	if echo vfs_read 2> /dev/null >&4; then fail 'added a probe through a file that was open'; fi
	has "$(cat <&5)" '^errno=EPERM .*locked down'
	for file in "$WC"/*; do fails 1 'not permitted' cat "$file"; done
	fails 1 'lockdown for confidentiality' whocalled stat vfs_read -- true

	rmmod whocalled
	fails 1 'not permitted' insmod $SIGNED
	has "$(dmesg)" 'whocalled: the kernel is locked down'
}
