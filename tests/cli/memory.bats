#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The memory watch: its kinds, the growth that it explains, unloaded modules, and very many holds.
load common

MIB=1048576

# held KIND MIB CALLER [KEY...]
held() {
	echo "watch=memory object=$1 value=$(($2 * MIB)) winner=1 age_ns=5 id=$((++id)) task=sh pid=1 effective=0 ${*:4} caller=$3" |
		tr -s ' '
}

# account HELD GROWN [KEY...]: a row of stats, with sizes in MiB.
account() { echo "watch=memory held=$(($1 * MIB)) grown=$(($2 * MIB)) listed=0 age_ns=9 lost=0 ${3-began=1}"; }

rest() { echo "watch=memory object=other value=$(($1 * MIB)) winner=1 age_ns=5 effective=0 unexplained=1 caller=?"; }

kinds() {
	held slab 2 'both [net]'
	held vmalloc 30 'both [net]'
	held pages 60 'pool [zram]'
	held dma-buf 4 'heap [gpu]'
}

# many COUNT FORMAT: a line for each of COUNT holds, from its number, its size, its number and its caller.
many() { awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format "\n", i, i % 2 ? 8 : 64, i, i % 2 }'; }

@test "all kinds of memory are in one table, the largest first, beside the growth" {
	{ kinds; rest 4; account 96 100; } > saved
	run -0 whocalled report saved
	is "${lines[0]}" 'memory: 96 MiB in 4 objects'
	says $'KIND CALLER\n 60 MiB 1 5 ns 5 ns pages pool [zram]\n 30 MiB 1 5 ns 5 ns vmalloc both [net]\n 4.0 MiB 1 5 ns 5 ns dma-buf'
	says 'grew by 100 MiB, and what is held grew by 96 MiB: 96% is explained, and 4.0 MiB is not.'
	is "$(query '[.holders[] | [.caller, .value / 1048576]][:2]' --by caller saved)" '[["pool",60],["both",32]]'
	is "$(query .memory saved)" "[{\"watch\":\"memory\",\"held\":$((96 * MIB)),\"grown\":$((100 * MIB)),\"unexplained\":$((4 * MIB))}]"
	run -0 whocalled report -f folded saved
	says "pool [zram];memory;pages $((60 * MIB))"
	says "?;memory;other $((4 * MIB))"
	run -0 whocalled report -f prometheus saved
	says "live_bytes{watch=\"memory\",object=\"vmalloc\",caller=\"both\",module=\"net\"} $((30 * MIB))"
	says "kernel_memory_growth_bytes $((100 * MIB))"
	is "$(whocalled report -f snapshot saved 2> /dev/null | whocalled report -)" "$(whocalled report saved)"
}

@test "the line on growth fits a filter, memory that shrank, and an empty table" {
	run -0 whocalled report <(kinds; account 96 100 filtered=5)
	says 'grew by 96 MiB; the watch leaves out other tasks.'
	run -0 whocalled report <(kinds; account 96 -3 missing=percpu)
	says $'shrank by 3.0 MiB, and what is held grew by 96 MiB.\nmemory: it cannot follow percpu on this kernel'
	run -0 whocalled report <(kinds; account 96 90)
	says 'all is explained'
	run -0 whocalled report <(rest 2; account 0 2)
	says $'Nothing was acquired since watching began, 9 ns ago.\n\nmemory: since'
	says 'did not change: 0% is explained, and 2.0 MiB is not.'
}

@test "diff and a recording explain the growth in their own span" {
	{ held pages 10 pool; rest 5; account 10 15; } > before
	{ held pages 10 pool; held pages 30 pool; rest 15; account 40 55; } > after
	run -0 whocalled diff before after
	says $'1 2 +1 pool pages 10 MiB 40 MiB +30 MiB\n\nmemory: between the two'
	says 'grew by 40 MiB, and what is held grew by 30 MiB: 75% is explained, and 10 MiB is not.'
	run -0 whocalled diff before <(sed s/began=1/began=2/ after)
	[[ $output != *'between the two'* ]]

	{
		while read -r row; do event whocalled-9 1 "moment: at=start $row"; done < before
		event sh-1 2 "hold: watch=memory object=pages id=77 action=acquire old=0 new=$((30 * MIB)) effective=$((40 * MIB)) caller=pool"
		event whocalled-9 3 "moment: at=end $(account 40 55)"
	} | sed "/object=pages value/s/effective=0/effective=$((10 * MIB))/" > trace
	run -0 whocalled report trace
	is "${lines[0]}" 'memory: 40 MiB in 2 objects'
	says "during the recording, the kernel's memory grew by 40 MiB, and what is held grew by 30 MiB: 75%"
}

@test "what an unloaded module left comes first, apart from its present load, in every format" {
	{ held pages 9 'f [drv]'; held pages 1 'f [drv]' unloaded=1; held slab 2 'g [drv]' unloaded=1; } > after
	run -0 whocalled report after
	says $'CALLER\n 2.0 MiB 1 5 ns 5 ns slab g [drv] (UNLOADED)\n 1.0 MiB 1 5 ns 5 ns pages f [drv] (UNLOADED)\n 9.0 MiB'
	says 'memory: the module drv was unloaded, and left 3.0 MiB in 2 objects.'
	run -0 whocalled report --by module after
	says $'3.0 MiB 2 5 ns 5 ns drv (UNLOADED)\n 9.0 MiB'
	is "$(query '[.holders[].unloaded]' after)" '[true,true,null]'
	is "$(whocalled report -f csv after 2> /dev/null | sed 's/.*,//' | xargs)" 'unloaded 1 1'
	is "$(whocalled report -f snapshot after 2> /dev/null | grep -c ' unloaded=1 ')" 2
	run -0 whocalled report -f folded after
	says "(unloaded module);g [drv];memory;slab $((2 * MIB))"
	run -0 whocalled report -f prometheus after
	says "module=\"drv\",unloaded=\"1\"} $((2 * MIB))"
	run -0 whocalled diff <(held pages 9 'f [drv]') after
	says '0 1 +1 memory (UNLOADED) f [drv] pages'
	says '1 1 0 memory f [drv] pages'
	says 'the module drv was unloaded'

	run -0 whocalled report <(echo 'watch=clk object=uart value=2 winner=1 age_ns=5 effective=2 unloaded=1 caller=f [drv]')
	says '2 f [drv] (UNLOADED)'
	says 'clk: the module drv was unloaded, and left 1 hold.'
}

@test "holds past 131,072 are added up as they are read, and a snapshot keeps the sums" {
	local sums='[.holders[] | [.caller, .holds, .value, .age_ns, .youngest_ns]]'

	many 140000 'watch=memory object=slab id=%d value=%d winner=1 age_ns=%d task=sh pid=1 effective=0 caller=f%d' > holders
	whocalled report -f snapshot -o saved holders
	is "$(grep -c object= saved)" $((131072 + 2))
	for input in holders saved; do
		is "$(query "$sums" $input)" "[[\"f0\",70000,$((70000 * 64)),140000,2],[\"f1\",70000,$((70000 * 8)),139999,1]]"
	done
	is "$(query '.watches[0].hidden' --caller f0 saved <(account 0 0))" 70000
}

@test "events find each of very many holds by its id" {
	{
		many 140000 'sh-1 [000] %d.0: hold: watch=memory object=slab new=%d id=%d action=acquire old=0 effective=0 caller=f%d' |
			sed '1i sh-1 [000] 1.0: moment: at=start watch=memory age_ns=1 lost=0'
		for id in 2 139998 140000; do
			event sh-1 140001 "hold: watch=memory object=slab id=$id action=release old=64 new=0 effective=0 caller=g"
		done
		event sh-1 140001 'moment: at=end watch=memory object=slab unloaded_ids=1,139999,140000'
	} > trace
	is "$(query '[.holders[] | [.caller, .holds, .youngest_ns / 1e9, .unloaded]]' trace)" \
		'[["f1",2,2,true],["f0",69997,5,null],["f1",69998,4,null]]'
	is "$(query '[.totals[].holds]' trace)" '[70000,70000]'
}

@test "a table that filled comes with advice" {
	run -0 --separate-stderr whocalled report <(account 1 1 'size=500 lost_full=3')
	says 'its table of 500 holds filled, so later ones are missing; start it afresh with a greater --size, up to 16777216'
}

@test "the module's files and a recording agree on what wc_leaky took and left" {
	for input in "$DATA"/held/memory{,.dat}; do
		is "$(query '[.holders[] | select(.unloaded) | [.caller, .object, (.value / 1024 | floor)]]' "$input")" \
			'[["wc_take_each","vmalloc",8208],["wc_take_each","pages",32],["wc_take_each","percpu",2],["wc_take_each","slab",1]]'
	done
	run -0 whocalled report -f pprof -o memory.pb.gz "$input"
	zgrep -q '(unloaded module)' memory.pb.gz
}
