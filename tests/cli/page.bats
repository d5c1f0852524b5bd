#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The page's graph and tables: weights, diffs, memory, owners, and names from outside.
load common
load samples
load page

@test "the flame graph is weighed, zoomed, inverted and split by site, and a table is sorted" {
	page --by +site <(profile)
	run -0 browse text '#summary' eval "$WIDTHS" \
		point '.frame=read [fs]' 0.5 text '#tip' \
		click '.frame=syscall' eval "$WIDTHS" click '#unzoom' \
		click '#invert' eval "$WIDTHS" \
		click '#by-site' text '.frame=open+0x2/0x9' click '#by-site' \
		click 'th button=Sum' text '#callers td:first-child' \
		choose 'sum of the values of alloc' eval "$WIDTHS"
	lines_are <<-'END'
	100 calls
	all 100, syscall 90, open 60, alloc 60, read [fs] 30, alloc 30, worker 10, open 10, alloc 10
	read [fs] calls: 30 (30.0%)
	all 100, syscall 100, open 67, alloc 67, read [fs] 33, alloc 33
	all 100, alloc 100, open 70, syscall 60, worker 10, read [fs] 30, syscall 30
	open+0x2/0x9
	30 | 60 | 10
	all 100, alloc 100, read [fs] 90, syscall 90, open 10, syscall 6, worker 4
	END
}

@test "each sum is named and weighed apart, and values that are all 0 keep their columns" {
	page --sort sum <(
		echo 'probe=a target=a count=2 sum=30 min=10 max=20 sum2=0 min2=0 max2=0 values=len,flags caller=f'
		echo 'probe=b target=b count=1 sum=0 min=0 max=0 caller=g'
		echo 'watch=cpu-latency object=cpu_dma_latency value=0 winner=1 age_ns=5 id=1 effective=0 caller=h')
	run -0 browse point .frame=f 0.5 text '#tip' text '#callers tr' text '#holders tr' \
		choose 'sum of the values of b' text '#flame-note, .frame'
	says 'f sum of len: 30 (100.0%)'
	says 'Operand Sum Least Greatest Sum (flags) Least (flags) Greatest (flags) | 2 66.7% a f len 30 10 20 0 0 0 | 1 33.3% b g 0 0 0'
	says 'Value Caller Age Winning for | cpu-latency cpu_dma_latency 0 us h '
	is "${lines[3]}" 'No stack has a sum of the values of b above 0, so there is nothing to draw.'
}

@test "a recorded probe that has no value shows no zeros, and a caller with zeros of a real value does" {
	page <(event sh-1 1 'call: probe=bare value=0 caller=f'; event sh-1 2 'call: probe=sized value=0 caller=g'
		event sh-1 3 'call: probe=sized value=5 caller=h')
	is "$(browse text '#callers tbody tr')" \
		'1 33.3% bare f sh | 1 33.3% sized g 0 0 0 0 sh | 1 33.3% sized h 5 5 5 5 sh'
}

@test "the page's packed stacks unpack to those of the input, also where a function has many callees" {
	for ((i = 0; i < 700; i++)); do
		echo "probe=p target=p count=1 sum=0 caller=f$i stack=p;f$i;g$((i % 2));main"
	done > in
	page in
	browse eval 'data.samples.map((_, i) => [...allFrames.slice(stackStart[i], stackStart[i + 1])]
		.reverse().map(name => names[name]).join(";")).join(" ")' > stacks
	is "$(tr ' ' '\n' < stacks | sort)" "$(sed 's/.*stack=//' in | sort)"
}

@test "the sum of one field is named after it, in text and in a trace.dat" {
	for input in default.txt trace.dat; do
		page --value bytes_req --sort sum --kallsyms "$DATA/kallsyms.txt" "$DATA/$input"
		is "$(browse eval weight.value)" 'sum of bytes_req'
	done
}

# counted SECONDS CALLER:COUNT:SUM...
counted() {
	local row caller count sum

	echo "probe=p exact=1 age_ns=${1}000000000 lost=0"
	for row in "${@:2}"; do
		IFS=: read -r caller count sum <<< "$row"
		echo "probe=p target=p count=$count sum=$sum caller=$caller"
	done
}

@test "a diff has sums, new and gone callers, and the same colours in its graph and its table" {
	whocalled diff -f html -o page.html <(counted 1 more:100:1000 old:40:7) <(counted 4 more:200:900 young:20:5)
	look=(eval "$(colours '.frame[aria-level="2"]')" eval "$(colours '#changes .swatch')" text '#changes td:first-child')
	run -0 browse text '#changes p' text '#changes tbody tr' point .frame=old 0.5 text '#tip' "${look[@]}" \
		choose 'calls a second' "${look[@]}"
	lines_are <<-'END'
	3 of 3 rows. 1 new, 1 gone. In all, calls: 140 before, 220 after (+57.1%).
	+100 (+100.0%) p more 100 200 +100 100 50 -50 1,000 900 -100 | -40 (-100.0%) gone p old 40 0 -40 40 0 -40 7 -7 | +20 new p young 0 20 +20 0 5 +5 5 +5
	old calls: 40 before, 0 after (gone)
	red blue red
	red blue red
	+100 (+100.0%) | -40 (-100.0%) | +20
	blue blue red
	blue blue red
	-50 /s (-50.0%) | -40 /s (-100.0%) | +5 /s
	END
}

# object BYTES SECONDS CALLER
object() { echo "watch=memory object=slab value=$1 winner=1 age_ns=${2}000000000 id=$2 task=sh pid=1 effective=0 caller=$3"; }

@test "a page of memory has its live objects and their ages, and a diff of it is in bytes" {
	{ object 1024 3 leak; object 1024 4 leak; object 2048 60 leak; object 64 1 brief; } > after
	page <(cat after; echo 'watch=memory object=other value=512 winner=1 age_ns=5 effective=0 unexplained=1 caller=?')
	run -0 browse text '#summary' text '#memory tr' reach .histogram text '#tip' choose 'live objects' point .frame=leak 0.5 text '#tip'
	lines_are <<-'END'
	4.06 KiB in 4 live objects
	Size Objects Oldest Youngest Ages Kind Caller Unexplained | 4 KiB 3 60 s 3 s slab leak | 512 B other ? yes | 64 B 1 1 s 1 s slab brief
	Ages 2.15 s to 4.29 s: 2 34.4 s to 68.7 s: 1
	leak live objects: 3 (75.0%)
	END
	whocalled diff -f html -o page.html <(object 2048 50 leak) after
	run -0 browse point .frame=leak 0.5 text '#tip'
	says 'leak sum of what is held, in bytes: 2 KiB before, 4 KiB after (+100.0%)'
}

@test "a recording of memory shows what an unloaded module left, and a search for it keeps its kinds' charts" {
	page "$DATA/held/memory.dat"
	run -0 browse '#search=wc_take_each' text '#losses' text '#memory td:nth-child(3)' text '.track b'
	says 'memory: the module wc_leaky was unloaded, and left 8.0 MiB in 6 objects. memory: during the recording'
	is "${lines[1]}" '2 | 1 | 1 | 2'
	is "${lines[2]}" 'pages | percpu | slab | vmalloc'
}

@test "an owner and an unexplained part are shown as such, and never as callers" {
	page -e runtime-pm "$DATA/owners.txt"
	run -0 browse text .frame search '^child:1-1$' text '#matched, .found, #holders tbody tr'
	for name in 'leaky_io [disk]' '? [hub]' 'owned by child:1-1' '? (unexplained)'; do
		[[ "| ${lines[0]} |" == *"| $name |"* ]]
	done
	says '25.0% matched (1) | owned by child:1-1 | 1 runtime-pm usb1 usb 1 ? child:1-1 7 s'
}

@test "a task named </script><b> stays text, and losses are shown" {
	page --by +task <(awkward; echo 'CPU:0 [LOST 5 EVENTS]'
		echo 'probe=p exact=0 gaps=2 age_ns=0 lost=0')
	run -0 --separate-stderr browse eval 'document.querySelectorAll("img, i, u, script, b:not(.track b)").length' \
		text .frame text '#losses' text '.legend > span, .track b' text '#callers tbody tr' \
		point '.track:nth-child(2) canvas' 0.6 eval "$TIP" \
		fragment 'search=%3Cimg%20src%3Dx%20onerror%3Dalert(1)%3E' until search.value \
		eval 'search.value + " " + document.querySelectorAll("img, script").length'
	is "${lines[0]}" 2
	says 'all | </script><b> | <!-- | <img/src=x> | e | p'
	says '5 lost events'
	says 'p is not exact: it has 2 gaps'
	says '<u> (</script><b>) | g (sh) | <i>"\x0a'
	says 'p e </script><b>'
	says 'p f a"b\c\xff\x1b'
	says '1 <u> </script><b> (7)'
	is "${lines[-1]}" '<img src=x onerror=alert(1)> 2'
}
