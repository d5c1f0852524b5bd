# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Asks about the targets of wrappers.targets, and scores the answers.

ROUNDS=10

# make_disk: leaves a disk's path in $disk, or nothing if this kernel can have none.
make_disk() {
	disk=''
	kconfig BLK_DEV_LOOP || return 0
	modprobe loop
	eventually test -b /dev/loop0
	truncate -s 1M image
	disk=/dev/loop0
	losetup $disk image
	echo none > /sys/block/loop0/queue/scheduler
}

remove_disk() {
	[ "$disk" ] || return 0
	losetup -d "$disk"
	eventually rmmod loop
}

# calls_by REGEX < ROWS: the hits whose caller has such a name.
calls_by() {
	awk -v name="^($1)\$" '{
		count = $0; sub(/.* count=/, "", count)
		sub(/.* caller=/, ""); sub(/[+.$ ].*/, "")
		if ($0 ~ name) sum += count
	} END { print sum + 0 }'
}

# ask TARGET WORKLOAD ANSWER OPTION: prints "right", "wrong" or "absent", and then the details.
ask() {
	local device=''

	case $2 in disk_*) device=$disk ;; esac
	if [ "${2%_*}" = disk ] && [ -z "$disk" ]; then echo "absent $1: there is no disk"; return; fi
	if ! echo "$1 name=p $4" 2> /dev/null >> "$WC/probes"; then
		echo "absent $1: $(tail -n 1 "$WC/errors")"
		return
	fi
	everyday "$2" $ROUNDS ${device:+"$device"} || fail "the workload $2 failed"
	rows p > answers
	if [ "$(calls_by "$3" < answers)" -ge $ROUNDS ]; then
		echo "right $1"
	else
		echo "wrong $1: $(pick_or_none count < answers)"
	fi
	probe -p
}

# score OPTION: asks about every target with that option, and leaves the verdicts in "verdicts".
score() {
	local target workload answer

	make_disk
	grep '^[^#]' /cases/wrappers.targets | while read -r target workload answer; do
		ask "$target" "$workload" "$answer" "$1"
	done > verdicts
	remove_disk
	same "$(wc -l < verdicts)" 30
	grep -v ^right verdicts || true
	echo "$1: $(grep -c ^right verdicts) of $(grep -vc ^absent verdicts) are right"
}
