# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The kernel's own modules, and processes that keep their files open.

# use_stock NAME...: loads them until the test ends.
use_stock() {
	local name

	for name; do
		[ -e "/lib/modules/$(uname -r)/$name.ko" ] || skip "this kernel has no module $name"
	done
	trap unload_stock EXIT
	for name; do
		STOCK="$name ${STOCK-}"
		modprobe "$name"
	done
}

unload_stock() {
	local name pid

	for pid in ${KEEPERS-}; do end_process "$pid" 2> /dev/null || true; done
	for name in $STOCK; do eventually is_unloaded "$name"; done
}

is_unloaded() { [ ! -e "/sys/module/$1" ] || rmmod "$1"; }

# keep_open FILE [TEXT]: in a new process, $!, which first writes the text to it.
keep_open() {
	{ [ -z "${2-}" ] || printf %s "$2" >&4; exec sleep 1000; } 4<> "$1" &
	KEEPERS="${KEEPERS-} $!"
	eventually reads /proc/$!/comm sleep
}

end_process() {
	kill "$1"
	wait "$1" || true
}
