# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Loads that make the kernel's memory grow, and sums of the memory watch's rows.

# bytes_by_object < ROWS: "OBJECT BYTES, ..." in order of name, or "none".
bytes_by_object() {
	keyed_rows value object | awk '{ sub(/:.*/, "", $1); sum[$1] += $2 }
		END { for (object in sum) printf "%s %.0f\n", object, sum[object] }' | sort |
		awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 } END { print NR ? "" : "none" }'
}

# memory_of PATTERN: the same for the holders that match, but for slab objects.
memory_of() { holders memory | awk -v pattern="$1" '$0 ~ pattern && !/object=slab/' | bytes_by_object; }

# start_hoard KIND MEGABYTES: $! is its pid.
start_hoard() {
	rm -f hoarded
	hoard "$@" > hoarded &
	until [ -s hoarded ]; do
		kill -0 $! || fail "hoard $* has died"
		sleep 0.1
	done
}

# fill_zram MEGABYTES: with data that cannot be compressed.
fill_zram() {
	modprobe zram 2> /dev/null || skip 'this kernel has no zram'
	modprobe lzo-rle 2> /dev/null || true
	echo "$1M" > /sys/block/zram0/disksize
	head -c 1048576 /dev/urandom > noise
	for _ in $(count_to "$1"); do cat noise; done | dd of=/dev/zram0 bs=64k conv=fsync 2> /dev/null
}

# meminfo_kernel_kb: by /proc/meminfo and /proc/zoneinfo, what is neither free nor on an LRU list.
meminfo_kernel_kb() {
	echo 1 > /proc/sys/vm/stat_refresh
	awk '/^MemTotal:/ { kb += $2 } /^(MemFree|Active|Inactive|Unevictable):/ { kb -= $2 }
		$1 == "count:" { kb -= 4 * $2 } END { print kb }' /proc/meminfo /proc/zoneinfo
}
