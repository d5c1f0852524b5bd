# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What every host-side script of the test rig starts from.

set -euo pipefail
shopt -s nullglob inherit_errexit
export LC_ALL=C
# A make that runs the rig must not steer the kernel builds inside it.
unset MAKEFLAGS MFLAGS MAKELEVEL ARCH CROSS_COMPILE LLVM KDIR

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/whocalled
mkdir -p "$CACHE" "$ROOT/build"

say() { echo "${0##*/}: $*" >&2; }
die() { say "$@"; exit 1; }

as_root() {
	if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# words FILE: the file's lines, without comments and blank lines.
words() { sed -E '/^\s*(#|$)/d' "$1"; }

# digest: a short name for what comes on standard input.
digest() { sha256sum | cut -c1-8; }

# locked FILE COMMAND...: run the command in a subshell, one caller at a time.
locked() (
	mkdir -p "${1%/*}"
	exec 9> "$1"
	flock 9
	"${@:2}"
)

# cached DIR COMMAND...: unless DIR exists, fill it by "COMMAND... NEW-DIR".
# DIR appears whole or not at all.
cached() {
	[[ -d $1 ]] || locked "$1.lock" fill_cache "$@"
}

fill_cache() {
	[[ ! -d $1 ]] || return 0
	rm -rf "$1.new"
	mkdir "$1.new"
	"${@:2}" "$1.new"
	mv "$1.new" "$1"
}

# need_packages PACKAGE...: install those that this machine lacks.
need_packages() {
	local missing

	missing=$(missing_packages "$@")
	[[ -z $missing ]] || locked "$CACHE/install.lock" install_packages "$@"
}

missing_packages() {
	comm -23 <(printf '%s\n' "$@" | sort -u) \
		<(dpkg-query -Wf '${db:Status-Status} ${Package}\n' |
		  sed -n 's/^installed //p' | sort -u)
}

install_packages() {
	local missing apt=(as_root env DEBIAN_FRONTEND=noninteractive
			   apt-get -qq -o DPkg::Lock::Timeout=600)

	mapfile -t missing < <(missing_packages "$@")
	((${#missing[@]})) || return 0
	say "installing ${missing[*]}"
	# An unrelated source may be down; the install fails if that matters.
	"${apt[@]}" update &> "$CACHE/install.log" || true
	"${apt[@]}" install -y --no-install-recommends "${missing[@]}" \
		&>> "$CACHE/install.log" < /dev/null ||
		die "could not install them: $(tail -n 20 "$CACHE/install.log")"
}

# make_variable NAME: its value in the top-level Makefile.
make_variable() { make -s -C "$ROOT" "print-$1"; }
