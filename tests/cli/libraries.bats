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
