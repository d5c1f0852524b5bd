#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common

DRIVER=$ROOT/tests/cli/driver
TRIPLET=x86_64-linux-gnu

# build FOLDER [FLAG...]: FOLDER/my-driver.ko, for $TRIPLET.
build() {
	mkdir -p "$1"
	(cd "$DRIVER" && "$TRIPLET-gcc" -O2 -g -fno-pic -nostdlib -r -Wl,--build-id \
		"${@:2}" -o "$OLDPWD/$1/my-driver.ko" driver.c)
}

id_of() { readelf -n "$1" | sed -n 's/.*Build ID: //p' | found; }

# site KO FUNCTION: the return address of its call, as the kernel would spell it.
site() {
	local start next call

	read -r start next < <(nm -n "$1" | awk -v f="$2" '$2 ~ /[Tt]/ && on != "" { print on, $1; exit } $3 == f { on = $1 }')
	call=$("$TRIPLET-objdump" --disassemble="$2" --no-show-raw-insn "$1" |
		awk 'on { print $1; exit } $2 ~ /^(call|bl)$/ { on = 1 }')
	[[ $start && $next && $call ]] || { found < /dev/null; return; }
	printf '%s+0x%x/0x%x [my_driver]' "$2" $((0x${call%:} - 0x$start)) $((0x$next - 0x$start))
}

# saved KO FUNCTION...: a callers file in which each has called target once.
saved() {
	local caller

	echo "# build-id module=my_driver id=$(id_of "$1")"
	for caller in "${@:2}"; do
		caller=$(site "$1" "$caller")
		echo "probe=target target=target count=1 sum=0 caller=$caller stack=target;$caller;start"
	done
}

# at COMMENT: the file and the line that have it.
at() { (cd "$DRIVER" && grep -rn "/\* $1 \*/" -- * | cut -d: -f1,2) | found; }

callers() { query '[.callers[] | "\(.caller) \(.source):\(.line)"] | sort | join(", ")' "$@" | tr -d '"'; }

@test "the inlined caller is named, with the line of its call, for x86 and for arm64" {
	for TRIPLET in x86_64-linux-gnu aarch64-linux-gnu; do
		build $TRIPLET
		saved $TRIPLET/*.ko outer direct > in
		is "$(counts in)" 'direct 1, outer 1'
		is "$(callers --modules $TRIPLET in)" "direct $(at 'in direct'), inner $(at 'in inner')"
	done
}

@test "a stack gets its inlined frames, and a snapshot keeps them" {
	build a
	saved a/*.ko outer > in
	expected="start;$(site a/*.ko outer) at $(at 'in outer');middle [my_driver] (inline) at $(at 'in middle')"
	expected+=";inner [my_driver] (inline) at $(at 'in inner');target 1"
	is "$(whocalled report -f folded --modules a/my-driver.ko in)" "$expected"
	whocalled report -f snapshot --modules a in > again
	is "$(whocalled report -f folded --by +site again)" "$expected"
	is "$(whocalled report -f folded --modules a again)" "$expected"
}

@test "a cause gets its line and its inlined frames, and a snapshot keeps them" {
	build a
	cause=$(site a/*.ko outer | sed 's/ /\\x20/')
	saved a/*.ko direct | sed "s| caller=| cause=${cause/\\/\\\\} cause_kind=work cause_stack=q;${cause/\\/\\\\}&|" > in
	whocalled report -f snapshot --modules a in > again
	for input in in again; do
		is "$(query '.callers[] | "\(.caller), \(.cause) \(.cause_source):\(.cause_line)"' --modules a $input)" \
			"\"direct, inner $(at 'in inner')\""
		output=$(whocalled report -f folded --modules a $input)
		says ";cause: middle [my_driver] (inline) at $(at 'in middle');cause: inner "
	done
}

@test "--skip and --caller see inlined functions, and a header's wrapper is looked past" {
	build a
	saved a/*.ko outer wrapped > in
	is "$(callers --modules a --skip inner in)" "middle $(at 'in middle'), wrapped $(at 'in wrapped')"
	is "$(callers --modules a --caller inner in)" "inner $(at 'in inner')"
	is "$(callers --modules a --level 1 in)" "inner $(at 'in inner'), wrapper $(at 'in wrapper')"
	is "$(counts --modules a --skip outer in)" 'start 1, wrapped 1'
}

@test "an interrupted instruction has its own line, not that of the one before" {
	build a
	event sh-1 1 "call: probe=p value=0 caller=irq stack=p;irq;asm_sysvec_timer;$(site a/*.ko outer)" > in
	is "$(query '.callers[0].stack[3]' --modules a --by stack in)" '"inner [my_driver]"'
	is "$(query '.callers[0].stack[3]' --modules a --by stack,site in)" \
		"\"inner [my_driver] (inline) at $(at 'after the call')\""
}

@test "holders get lines too" {
	build a
	echo "watch=clk object=c value=1 winner=1 age_ns=5 winning_ns=5 effective=1 caller=$(site a/*.ko outer)" > in
	run -0 whocalled report --modules a in
	says "inner [my_driver] (inline) at $(at 'in inner')"
	says 'no build id for my_driver, so only the sizes of its functions were checked'
}

@test "debug info of another build is refused, wherever the input says its id" {
	build a
	build b -Wl,--build-id=0x0123456789abcdef
	saved a/*.ko outer > in
	tac in > late
	echo old > out
	for input in in late; do
		run -1 whocalled report --modules b -o out $input
		says "b/my-driver.ko is another build: its build id is 0123456789abcdef, and the input's my_driver has $(id_of a/*.ko)"
		is "$(< out)" old
		run -0 --separate-stderr whocalled report --modules a $input
		is_empty "${stderr?}"
	done
}

@test "with no build id, a function of another size is refused" {
	build a
	build b -falign-functions=256
	saved a/*.ko outer | sed 1d > in
	run -1 whocalled report --modules b in
	says "is another build: it does not have $(site a/*.ko outer) with that size"
}

@test "each input gets the lines of its own build" {
	build a
	build b -O0
	saved a/*.ko outer > before
	saved b/*.ko outer outer > after
	is "$(whocalled diff -f json --modules . before after | jq -c '[.changes[] | .caller, .before, .after]')" \
		'["inner",1,2]'
}

@test "the second input of a diff is not taken to be the first one's build if it has no build id" {
	build a
	saved a/*.ko outer > before
	grep -v '^# build-id' before > after
	run -0 whocalled diff --modules a before after
	says 'the input has no build id for my_driver, so only the sizes of its functions were checked'
}

@test "the usual folders are searched by build id, and other builds there are passed over" {
	build a
	saved a/*.ko outer > in
	id=$(id_of a/*.ko)
	build 'root [1]/lib/modules/1.0' -O0
	run -0 whocalled report --symfs 'root [1]' in
	says "no lines for my_driver: found no debug info with build id $id"
	says 'outer+0x'

	for place in "usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug" usr/lib/debug/lib/modules/2.0/my_driver.ko.debug; do
		mkdir -p "root [1]/${place%/*}"
		objcopy --only-keep-debug a/my-driver.ko "root [1]/$place"
		is "$(callers --symfs 'root [1]' in)" "inner $(at 'in inner')"
		rm "root [1]/$place"
	done
}

@test "a vmlinux is read at its own addresses, and namesakes get a line only if they agree" {
	echo 'void target(int v) {} static void twin(void) { target(0); } void *one = twin;' > one.c
	echo 'void target(int v); static void twin(void) { target(0); } void *two = twin; void end(void) {}' > two.c
	echo 'void target(int v); __attribute__((used)) static void same(void) { target(0); }' > same.c
	gcc -O0 -g -static -nostdlib -Wl,-e0,-Ttext=0xffffffff81000000 -mcmodel=kernel -fno-pic \
		-o vmlinux "$DRIVER/driver.c" same.c same.c one.c two.c
	saved vmlinux outer same twin | sed 's/ \[my_driver\]//g; s/my_driver/vmlinux/' > in
	is "$(callers --vmlinux vmlinux in)" "inner $DRIVER/$(at 'in inner'), same same.c:1, twin null:null"
}

@test "a file that cannot be debug info gets its reason" {
	build a
	saved a/*.ko outer > in
	run -1 whocalled report --vmlinux missing in
	says 'missing: No such file or directory'
	run -1 whocalled report --vmlinux in in
	says 'in is not a vmlinux or a module'
	run -1 whocalled report --modules "$DRIVER" in
	says 'is not a .ko file, or a folder that has one'
	strip --strip-debug a/my-driver.ko
	run -1 whocalled report --modules a in
	says 'a/my-driver.ko has no debug info'
}
