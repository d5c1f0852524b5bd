#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The sites that are expected here are counted from the sources in inlined/.
load common

SOURCES=("$ROOT"/tests/cli/inlined/*.c)

# build COMPILER [FLAG...]: a vmlinux and a driver.ko of the same sources.
build() {
	"$@" -O2 -g -fno-pic -no-pie -nostdlib -static -Wl,-e,start -o vmlinux "${SOURCES[@]}"
	"$@" -O2 -g -fno-pic -nostdlib -r -o driver.ko "${SOURCES[@]}"
}

need_clang() { hash clang ld.lld || skip 'this needs clang and lld'; }

# sites FUNCTION OPTION...: each container and its number of sites.
sites() { whocalled list "$@" | awk 'NR > 1 { print $2, $1 }' | xargs | found; }

finds_every_site() {
	local file option

	for file in vmlinux driver.ko; do
		option=(--modules "$file")
		[[ $file != vmlinux ]] || option=(--vmlinux "$file")
		is "$(sites wrapper "${option[@]}")" 'twice 2 far_a 1 far_b 1 once 1'
		run -0 whocalled list wrapper "${option[@]}"
		is "${lines[0]}" "wrapper is inlined everywhere, at 5 sites in 4 functions of ${file%.ko}. Probe instead backend (which it calls)"
		run -0 whocalled list shared "${option[@]}"
		is "${lines[0]}" "shared is inlined at 1 site in 1 function of ${file%.ko}. To see those calls, probe once (which contains it)"
		run -0 whocalled list traced "${option[@]}"
		says 'Probe instead *:ping (a tracepoint in it), or once (which contains it)'

		is "$(sites up "${option[@]}"), $(sites apper "${option[@]}")" 'once 1, once 1'
		is "$(sites early "${option[@]}"), $(sites alloc "${option[@]}")" 'twice 1, twice 1'
		is "$(sites copied "${option[@]}")" 'across 1'
		run -0 whocalled list only_early "${option[@]}"
		is "$output" "only_early is inlined only in the init or exit code of ${file%.ko}"
		for name in backend nosuch rapper; do
			run -1 whocalled list $name "${option[@]}"
			says "the debug info has no inlined call of $name"
		done
	done
}

@test "every site that gcc inlined is found, in DWARF 4 and 5, compressed or not, on x86 and arm64" {
	for compiler in 'x86_64-linux-gnu-gcc -gdwarf-4' 'x86_64-linux-gnu-gcc -gdwarf-5' \
			'x86_64-linux-gnu-gcc -gz' aarch64-linux-gnu-gcc; do
		# shellcheck disable=SC2086 # a compiler and its flag
		build $compiler
		finds_every_site
	done
}

@test "every site that clang inlined is found" {
	need_clang
	for version in 4 5; do
		build clang -fuse-ld=lld -Wno-unused-command-line-argument -gdwarf-$version
		finds_every_site
	done
}

@test "a call that link-time optimisation inlined into another unit is found" {
	need_clang
	for flags in {-flto,-flto=thin}' -gdwarf-'{4,5}; do
		# shellcheck disable=SC2086 # two flags
		build clang -fuse-ld=lld -Wno-unused-command-line-argument --target=aarch64-linux-gnu $flags
		is "$(sites shared --vmlinux vmlinux)" 'across 1 once 1'
		is "$(sites wrapper --vmlinux vmlinux)" 'twice 2 far_a 1 far_b 1 once 1'
	done
}

@test "a compressed file is read, and one without debug info is no proof that nothing is inlined" {
	build x86_64-linux-gnu-gcc
	gzip -k vmlinux
	is "$(sites shared --vmlinux vmlinux.gz)" 'once 1'
	x86_64-linux-gnu-strip -g vmlinux
	run -1 whocalled list wrapper --vmlinux vmlinux
	says 'vmlinux has no debug info'
	[[ $output != *'no inlined call'* ]]
}

@test "a name from the debug info stays text, and is not offered as a target" {
	build x86_64-linux-gnu-gcc
	LC_ALL=C sed -i 's/once\x00/\x1b[2J\x00/g' vmlinux
	run -0 whocalled list shared --vmlinux vmlinux
	is "$(tr -s ' ' <<< "$output")" $'shared is inlined at 1 site in 1 function of vmlinux. It is in \\x1b[2J, which cannot be probed\n 1 \\x1b[2J'
}

@test "list --inlined takes one plain name, and the static build says where to run it" {
	run -2 whocalled list --inlined 'vfs_*'
	says "take one function's name"
	run -1 "$STATIC" list --inlined vfs_read
	says 'on the host run: whocalled list --vmlinux'
}
