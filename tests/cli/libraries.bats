#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Reading a trace.dat when its libraries crash, or libtracecmd is of a version that is new to us.
load common

# crashing FUNCTION...: makes crash.so, in which each of them writes through a null pointer.
# If the process then ends by exit(), as one that has gone on does, it prints "went on".
crashing() {
	{
		echo '#include <unistd.h>'
		echo 'static int crashed;'
		printf 'void %s(void) { crashed = 1; *(volatile int *)0 = 0; }\n' "$@"
		echo '__attribute__((destructor)) static void end(void) { if (crashed) write(2, "went on", 7); }'
	} | gcc -w -shared -fPIC -x c -o crash.so -
}

# use_version VERSION: from now on the installed libtracecmd is loaded from a file of that version.
use_version() {
	mkdir "$1"
	cp "$(pkg-config --variable=libdir libtracecmd)/libtracecmd.so" "$1/libtracecmd.so.$1"
	ln -s "libtracecmd.so.$1" "$1/libtracecmd.so.1"
	export LD_LIBRARY_PATH=$PWD/$1
}

@test "a crash in a library ends the process there, with the reason and the old output" {
	crashing tep_parse_event
	mkdir out
	echo precious > out/report
	cp "$DATA/recording-1.dat" $'odd\e.dat'
	run -1 env LD_PRELOAD="$PWD/crash.so" whocalled report -o out/report "$DATA/caps.txt" $'odd\e.dat'
	says 'whocalled: odd\x1b.dat: this trace.dat is cut short or damaged'
	[[ $output != *'went on'* ]]
	is "$(cat out/report) $(ls out)" 'precious report'
}

@test "a libtracecmd that was not checked is read record by record, to the same report" {
	make-trace dat 5000 > v6.dat
	trace-cmd convert --file-version 7 --compression zstd -i v6.dat -o v7.dat
	crashing tracecmd_read_at tracecmd_get_trace_clock
	for file in v6.dat v7.dat "$DATA/trace.dat"; do
		query . --by +pid,cpu,stack "$file" > "${file##*/}.json"
	done

	for version in 1.3.0 1.5.6 1.10.0 1.4.dev; do
		use_version $version
		for file in v6.dat v7.dat "$DATA/trace.dat"; do
			is "$(LD_PRELOAD=$PWD/crash.so query . --by +pid,cpu,stack "$file")" "$(< "${file##*/}.json")"
		done
	done
	# Reading by page is what calls tracecmd_read_at().
	use_version 1.5.5
	run -1 env LD_PRELOAD="$PWD/crash.so" whocalled report v6.dat
}

@test "read record by record, a damaged page is not taken for the end" {
	make-trace dat 5000 > damaged.dat
	# The page's size, at which the library gives up.
	overwrite damaged.dat $(($(stat -c %s damaged.dat) - 3 * 4096 + 8)) '\0\040'
	use_version 1.10.0
	run -1 whocalled report damaged.dat
	says 'cut short or damaged'
}

@test "the clock of a trace.dat is known without the library's private call" {
	make-trace dat 500 > local.dat
	# The name grows into the padding after it.
	perl -0777 -pe 's/\x07\0{7}\[local\]\0{7}/\x0e\0\0\0\0\0\0\0mono [x86-tsc]/' local.dat > x86-tsc.dat
	crashing tracecmd_get_trace_clock
	for clock in local:true x86-tsc:false; do
		trace-cmd convert --file-version 7 --compression zstd -i "${clock%:*}.dat" -o v7.dat
		for file in "${clock%:*}.dat" v7.dat; do
			is "$(LD_PRELOAD=$PWD/crash.so query '[.callers[0].rate > 0]' "$file")" "[${clock#*:}]"
		done
	done
}
