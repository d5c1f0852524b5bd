# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# What a case or a script can call in the guest.

# fail MESSAGE, skip REASON: end the test. They count even from a pipeline or a
# subshell, where they can end only that.
fail() {
	echo "$*" >&2
	[ -e /harness/failed ] || echo "$*" > /harness/failed
	exit 1
}

skip() {
	[ "$*" ] || fail 'skipped with no reason'
	echo "$*" > /harness/skipped
	exit 77
}

# kconfig OPTION: is CONFIG_OPTION y or m?
kconfig() {
	case $* in '' | CONFIG_* | *[!A-Za-z0-9_]*) fail "'$*' is not an option's name without CONFIG_" ;; esac
	[ -s /harness/config ] || fail "the kernel's configuration is missing"
	grep -q "^CONFIG_$1=[ym]" /harness/config
}

# inject_nmi: returns once a CPU has taken it.
inject_nmi() {
	local before

	[ "$ARCH" = x86 ] || skip "QEMU cannot inject an NMI on $ARCH"
	before=$(grep NMI: /proc/interrupts) || fail 'this kernel does not count NMIs'
	echo nmi > "$RESULTS"
	while [ "$(grep NMI: /proc/interrupts)" = "$before" ]; do usleep 10000; done
}

# host COMMAND...: run a program of the host, in the same folder if that is under
# /tmp. There, "whocalled" is the dynamic build, and $REPO is the source tree.
host() { enter_root /host "$@"; }

# trixie COMMAND...: the same for the Debian 13 tree that x86-7.3 is built with.
trixie() { enter_root /trixie "$@"; }

enter_root() {
	local root="$1" dir=/tmp

	shift
	[ "${1-}" ] || fail "there is no command to run in $root"
	[ -e "$root/usr/bin/env" ] || skip "this guest cannot run the programs of ${root#/}"
	case $PWD in /tmp/*) dir=$PWD ;; esac
	chroot "$root" /usr/bin/env -C "$dir" HOME=/tmp \
		"PATH=$REPO/build:/usr/sbin:/usr/bin:/sbin:/bin" "$@"
}
