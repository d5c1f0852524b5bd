# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Strings, symbols, hex, several values, and conditions with || and !.

test_a_string_is_an_argument_a_member_or_an_array() {
	local name

	start_strings
	probe 'wc_named name=argument value=arg1:str'
	probe 'wc_named name=member value=arg2@8:str'
	probe 'wc_named name=array value=arg2+16:str'
	probe 'wc_named name=far value=arg2@0@0+16:str'
	say one
	say two
	say one
	say ''
	for name in argument member array far; do same "$name $(texts $name)" "$name 1 [], 1 [two], 2 [one]"; done
	has "$(rows array | bare)" '^probe=array target=wc_named count=2 sum=0 values=arg2\+16:str text=one caller=wc_says$'
}

test_a_string_is_a_field_of_any_kind() {
	local name fields='dynamic pointer:str'

	start_strings
	need_hook perf
	linux_before 5.18 || fields="$fields relative"
	for name in fixed $fields; do probe "wc_strings:wc_said name=$name value=$name"; done
	probe 'wc_strings:wc_said name=p value=function:sym,retval,duration if=dynamic~"eight*"&&fixed=="eight ch"'
	say ''
	say short
	say 'eight chars'
	same "$(texts fixed)" '1 [], 1 [eight\x20ch], 1 [short]'
	for name in $fields; do same "$name $(texts "$name")" "$name 1 [], 1 [eight\\x20chars], 1 [short]"; done
	same "$(rows p | pick count text sum2 sum3 timed | cut -d ' ' -f -5)" '1 wc_callback\x20[wc_strings] -5 6 -'
	echo clear > "$WC/callers"
	say "$(letters 255)"
	say "$(letters 256)"
	for name in $fields; do same "$name $(texts "$name")" "$name 1 [$(letters 255)], 1 [$(letters 255)]..."; done
	refused EINVAL numbers 'wc_strings:wc_said value=numbers'
	refused EINVAL 'is a string' 'wc_strings:wc_said value=fixed:u8'
	refused EINVAL 'too small' 'wc_strings:wc_said value=retval:str'
}

test_a_long_string_is_cut_and_decides_only_what_it_can() {
	local most

	most=$(letters 255)
	start_strings
	probe 'wc_named name=p value=arg1:str'
	probe "wc_named name=equal if=arg1:str==$most"
	probe "wc_named name=unequal if=arg1:str!=$most"
	probe 'wc_named name=start if=arg1:str~xx*'
	probe 'wc_named name=other if=arg1:str~y*'
	probe 'wc_named name=end if=arg1:str~*y'
	probe 'wc_named name=last if=arg1:str~*x'
	say "$most"
	say "${most}y"
	say "$most${most}y"
	same "$(texts p)" "1 [$most], 2 [$most]..."
	stats_say equal 'counted=1 filtered=2'
	stats_say unequal 'counted=2 filtered=1'
	stats_say start 'counted=3'
	stats_say other 'filtered=3'
	stats_say end 'filtered=1 lost=2 lost_cut=2'
	stats_say last 'counted=1 lost=2 lost_cut=2'
}

test_a_string_may_end_where_its_memory_does_and_a_bad_one_is_lost() {
	local command length address

	start_strings
	probe 'wc_named name=p value=arg1:str'
	probe 'wc_named name=equal if=arg1:str==eee'
	probe 'wc_named name=unequal if=arg1:str!=eee'
	for command in edge user; do
		for length in 0 3 8 255; do run $command $length 1; done
		run $command 256 0
		same "$(texts p)" "1 [], 1 [eee], 1 [eeeeeeee], 1 [$(letters 255 e)], 1 [$(letters 255 e)]..."
		stats_say equal 'counted=1 filtered=4 lost=0'
		stats_say unequal 'counted=4 filtered=1 lost=0'
		echo clear > "$WC/callers"
		run $command 3 0
		stats_say p 'counted=0 lost_fault=1'
		stats_say equal 'counted=0 lost_fault=1'
		echo clear > "$WC/callers"
	done
	# A page that was never touched; then NULL, a low address, an errno and a hole.
	run user 3 1 1
	for address in 0 8 -22 $((0x0123456789abcdef)); do run address "$address"; done
	stats_say p 'hits=5 lost=5 lost_fault=5'
	stats_say unequal 'hits=5 lost=5 lost_fault=5'
	run user 3 1 2
	same "$(texts p)" '1 [eee]'
}

test_a_string_cannot_forge_a_field_or_a_row() {
	local escaped='a\x20caller\x3db\x3b\x5c\x0aprobe\x3d"\x1b[1m\xc2\x9b'

	start_strings
	enable_event call
	probe 'wc_named name=p emit value=arg1:str'
	printf '%s\n' 'wc_named name=exact if=arg1:str=="a caller=b;\\\x0aprobe=\"\x1b[1m\xc2\x9b"' > "$WC/probes"
	say 'a caller=b;\\\nprobe="\033[1m\0302\0233'
	same "$(rows p | field text) $(rows p | pick count)" "$escaped 1 wc_says"
	events call > seen
	same "$(field text < seen) $(pick value < seen)" "$escaped 0 wc_says"
	stats_say exact counted=1

	# The longest text that there can be, beside the longest stack.
	probe -p
	probe 'wc_named name=p emit value=arg1:str stack'
	say "$(letters 300 =)"
	escaped=$(letters 255 | sed 's/x/\\x3d/g')
	same "$(texts p)" "1 [$escaped]..."
	# An event is smaller before Linux 5.16, and has less of it.
	has "$(events call | pick text text_cut)" '^(\\x3d){200,255} 1 wc_says$'

	cat "$WC/probes" > saved
	cat saved > "$WC/probes"
	same "$(cat "$WC/probes")" "$(cat saved)"
}

test_strings_past_a_full_table_are_counted_and_starve_no_caller() {
	start_strings symbols=128 keys=128
	probe 'wc_named name=p value=arg1:str'
	run many 3000
	stats_say p 'hits=3000 counted=3000 lost=0'
	same "$(rows p | total count)" 3000
	between "$(stat_of p overflow)" 1 2999
	same "$(rows p | grep overflow=1 | field count)" "$(stat_of p overflow)"
	same "$(rows p | grep -v overflow=1 | grep -E ' count=1 .* text=text-[0-9]+ caller=wc_says_many' |
		field text | sort -u | wc -l)" $((3000 - $(stat_of p overflow)))
	probe 'wc_named name=other'
	say one
	same "$(rows other | pick count)" '1 wc_says'
	echo clear > "$WC/callers"
	say two
	same "$(texts p)" '1 [two]'
}

test_a_function_pointer_has_its_name() {
	start_strings
	probe 'wc_named name=p value=arg3:sym'
	probe 'wc_named name=equal if=arg3:sym==wc_callback'
	probe 'wc_named name=glob if=arg3:sym~"msleep_*"'
	probe 'wc_named name=constant if=arg3:u64==wc_callback||arg3:u64==msleep_interruptible'
	say one
	run vmlinux
	run edge 0 1
	run address 0
	same "$(texts p)" '1 [?], 1 [NULL], 1 [msleep_interruptible], 1 [wc_callback\x20[wc_strings]]'
	same "$(rows equal | pick), $(rows glob | pick)" 'wc_says, wc_points_to_vmlinux'
	same "$(rows constant | pick)" 'wc_points_to_vmlinux, wc_says'
	echo clear > "$WC/callers"
	run address $((0x$(address_of wc_says) + 4))
	has "$(rows p | field text)" '^wc_says\+0x4/0x[0-9a-f]+\\x20\[wc_strings\]$'
}

test_several_values_are_each_summed_and_hex_is_spelled() {
	load probes=-freq-qos
	fixture wc_calls
	enable_event call
	probe 'wc_target name=p value=arg1:s32,arg1:u8,arg2@0:s32,arg2@8@4:u16 emit'
	probe 'wc_target name=repeated value=arg1:s32 value=arg2@0:s32 by=value'
	probe 'wc_target name=hex value=arg1:x32 by=value'
	probe 'wc_target name=byte value=arg1:x8 by=value'
	run chain 2 -1 32
	same "$(rows p | pick count sum min max sum2 min2 max2 sum3 sum4 values)" \
		'2 30 -1 31 286 31 255 -14 1026 arg1:s32,arg1:u8,arg2@0:s32,arg2@8@4:u16 wc_inner'
	same "$(events call | pick value value2 value3 value4)" '-1 255 -7 513 wc_inner, 31 31 -7 513 wc_inner'
	same "$(rows repeated | pick value sum2)" '-1 -7 wc_inner, 31 -7 wc_inner'
	same "$(rows hex | pick text value)" '0x1f 31 wc_inner, 0xffffffff 4294967295 wc_inner'
	same "$(texts byte)" '1 [0x1f], 1 [0xff]'
	run null
	stats_say p 'hits=3 counted=2 lost_fault=1'
}

# Each means the same to the shell, with a for the argument and r for the result.
CONDITIONS='a<3||a>12
!(a<3||a>12)
a==1||a>4&&a<8
(a==1||a>4)&&a<8
a>4&&a<8||a==1
!a
!!(a&4)
a&1&&!(a&2)||!(a&1)&&a&2
!(!(a>2&&!(a==5))||!(a<9||a==14))
((((((((a>=7))))))))
a==0||a==2||a==3||a==5||a==7||a==11||a==13||a>3&&a!=4&&a!=6&&a!=8&&a!=9&&a!=10&&a!=12&&a!=14&&a<=15
r<3||a>12
a<8&&r&1
a<8||r&1
!(r&2&&a&4)&&(a>9||r<=5)
(a<2||r>14)||!(r!=7)'

test_conditions_agree_with_the_shells_arithmetic() {
	local condition expected number=0 a r

	load_for_returns
	fixture wc_returns
	echo "$CONDITIONS" | sed 's/r/R/g; s/a/arg1:s32/g; s/R/retval:s32/g' |
		awk '{ print "wc_jumps name=p" NR " value=arg1:s32 by=value if=" $0 }' > lines
	cat lines > "$WC/probes"
	run jump 16
	echo "$CONDITIONS" > conditions
	while read -r condition; do
		number=$((number + 1)) expected=''
		for a in $(seq 0 15); do
			# shellcheck disable=SC2034 # the conditions use it
			r=$((a + 1))
			# shellcheck disable=SC2004 # it is an expression
			[ $(($condition)) = 0 ] || expected="$expected $a"
		done
		same "$condition: $(rows p$number | field value | sort -n | xargs)" "$condition:$expected"
	done < conditions
	same $number 16
}

test_a_comparison_that_is_not_reached_cannot_fault() {
	load_for_returns
	fixture wc_returns
	probe 'wc_echo name=or if=!arg3:u64||arg3@0:s32==1'
	probe 'wc_echo name=and if=retval:s32==1&&arg3@0:s32==-7'
	probe 'wc_echo name=value if=retval:s32==1 value=arg3+16:str'
	run each 1 1
	run slowly 0
	run slowly 1
	stats_say or 'counted=2 filtered=1 lost=0'
	stats_say and 'counted=1 filtered=1 lost_fault=1'
	stats_say value 'counted=1 filtered=1 lost_fault=1'
}

test_the_kernels_own_strings_and_functions() {
	load probes=-freq-qos
	need_hook perf
	probe 'sched:sched_process_exec name=exec value=filename if=filename~"*/bin/?c"'
	probe 'task:task_rename name=rename value=newcomm if=newcomm~a?b'
	probe 'timer:hrtimer_start name=timer value=function:sym comm=usleep if=function==hrtimer_wakeup'
	/bin/wc /proc/version
	(printf 'a b' > /proc/self/comm)
	/bin/usleep 1000
	same "$(texts exec), $(texts rename)" '1 [/bin/wc], 1 [a\x20b]'
	same "$(texts timer)" '1 [hrtimer_wakeup]'
}
