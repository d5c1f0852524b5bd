# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A refused line fails the write, says why, and changes nothing.

test_unknown_and_untraceable_targets() {
	load
	refused ENOENT 'no function matches wc_nonesuch' wc_nonesuch
	refused ENOENT 'no function matches' 'wc_nonesuch*'
	refused ENOENT 'no function matches' wc_control_line
	refused ENOENT 'no tracepoint kmem:nonesuch' kmem:nonesuch
	refused ENOENT 'no tracepoint sched:kmalloc' sched:kmalloc
	refused EINVAL 'takes no glob' 'kmem:*'
	refused EINVAL 'our own event' whocalled:call
	refused EPERM 'never be let go' :android_rvh_anything
	if [ "$ARCH" = x86 ]; then
		refused EINVAL 'exc_nmi cannot be traced' exc_nmi
	else
		refused EINVAL '_sync_handler cannot be traced' "$(grep -m 1 -oE 'el1(h_64)?_sync_handler$' /proc/kallsyms)"
	fi
}

test_an_event_that_is_refused_is_let_go_of() {
	[ -e "$TRACEFS/kprobe_events" ] || skip 'this kernel has no kprobe events'
	load
	echo 'p:mine/read vfs_read' > "$TRACEFS/kprobe_events"
	refused EINVAL 'not a tracepoint' mine:read
	echo -:mine/read >> "$TRACEFS/kprobe_events"
	prints_nothing cat "$TRACEFS/kprobe_events"
}

test_bad_options() {
	load
	refused EINVAL "unknown option 'colour'" vfs_read colour=red
	refused EINVAL 'given twice' vfs_read emit emit
	refused EINVAL 'takes no value' vfs_read emit=1
	refused EINVAL 'needs a value' vfs_read skip=
	refused EINVAL 'skip pattern is missing' vfs_read skip=a,,b
	refused EINVAL 'needs a type' vfs_read value=arg3
	refused EINVAL 'arg1 to arg6' vfs_read value=arg7:u8
	refused EINVAL 'a type is' vfs_read value=arg1:u24
	refused EINVAL 'no field .count.' vfs_read value=count
	refused EINVAL 'needs one of' vfs_read if=arg1:u8=3
	refused EINVAL 'not an integer' vfs_read if=arg1:u8==x
	refused EINVAL 'by=value needs value=' vfs_read by=value
	refused EINVAL 'children needs pid=' vfs_read children
	refused EINVAL 'cpu= takes a list' vfs_read cpu=9999
	refused EINVAL 'only letters' 'vfs_read name=a;b'
	refused EINVAL 'does not apply to a probe' vfs_read size=4
	refused EINVAL 'control byte' "$(printf 'vfs_read comm=\033[1m')"
	lacks "$(cat "$WC/errors")" "$(printf '\033')"
}

test_bad_operands_and_conditions() {
	load
	refused EINVAL 'retval needs a type' vfs_read value=retval
	refused EINVAL 'duration takes no type' vfs_read value=duration:u32
	refused EINVAL 'calls= needs' vfs_read calls=5
	refused EINVAL 'by=duration needs a function' kmem:kmalloc by=duration
	refused EINVAL 'only a probe has retval' watch w acquire=vfs_read release=vfs_write key=retval:u64
	refused EINVAL 'are numbers' watch w acquire=vfs_read release=vfs_write key=arg2:str
	refused EINVAL 'only the first value' vfs_read value=arg3:u64,arg2:str
	refused EINVAL 'offset of a string' vfs_read value=arg1+8:u32
	refused EINVAL 'compared by' 'vfs_read if=arg2:str<b'
	refused EINVAL 'are for :str and :sym' 'vfs_read if=arg3:u64~1*'
	refused ENOENT 'names no number or function' vfs_read if=arg1:u64==wc_nonesuch
	refused EINVAL 'not an integer' vfs_read if=retval:s32==-ENONESUCH
	refused EINVAL 'no closing quote' 'vfs_read if=arg2:str=="a b'
	refused EINVAL 'a backslash begins' 'vfs_read if=arg2:str=="\x00"'
	refused EINVAL 'a \) is missing' 'vfs_read if=(arg1:u8'
	refused EINVAL 'an operand is missing' 'vfs_read if=arg1:u8||'
}

test_returns_of_too_many_functions() {
	load_for_returns
	refused E2BIG 'with calls=131072, .* at most 2 functions' 'vfs_[rw]* value=duration calls=131072'
}

test_names() {
	load
	probe vfs_read
	probe vfs_read
	refused EEXIST 'is taken' vfs_read stack
	refused EEXIST 'is taken' vfs_write name=vfs_read
	refused ENOENT 'no probe or watch called' -vfs_write
	refused ENOENT 'or one of the names freq-qos' watch nonesuch
	refused EINVAL 'does not apply to this watch' watch memory emit
}

test_limits() {
	load
	refused EINVAL 'from 1 to 64' vfs_read stack=65
	refused EINVAL 'from 0 to 32' vfs_read level=33
	refused E2BIG 'at most 64 patterns' "vfs_read skip=$(seq -s , 65)"
	refused E2BIG 'at most 4 dereferences' vfs_read value=arg1@0@0@0@0@0:u8
	refused E2BIG 'at most 4 operands' vfs_read value=arg1:u8,arg2:u8,arg3:u8 value=arg4:u8,arg5:u8
	refused E2BIG 'value= has at most 127 bytes' "vfs_read value=arg1@$(printf %0120d 0):u8"
	refused EINVAL 'at most 16 comparisons' "vfs_read if=$(seq -s '||arg1:u8!=' 18 | cut -c 4-)"
	refused EINVAL 'at most 8 deep' 'vfs_read if=(((((((((arg1:u8)))))))))'
	refused E2BIG 'at most 255 bytes' "vfs_read if=arg2:str==$(printf %0256d 0)"
	refused EINVAL 'from 1 to 262144' vfs_read value=duration calls=262145
	refused EINVAL 'from 1 to 262144' vfs_read value=duration calls=0
	refused ENAMETOOLONG 'at most 127 bytes' "$(printf 'f%0127d' 0)"
	printf '%070000d\n' 0 > long
	if dd if=long of="$WC/probes" bs=70001 2> /dev/null; then fail 'took a long line'; fi
	has "$(tail -n 1 "$WC/errors")" 'E2BIG.*at most 4095 bytes'
}

test_one_probe_too_many() {
	load
	fixture wc_calls
	seq 1023 | sed 's/^/wc_target name=p/' > lines
	cat lines > "$WC/probes"
	refused ENOSPC 'at most 1024' wc_target
	run chain 2
	same "$(grep -c 'count=2 ' "$WC/callers")" 1023
	echo clear > "$WC/callers"
	same "$(wc -l < "$WC/callers")" 1
}

test_arguments_of_a_compiler_clone() {
	load
	fixture wc_calls
	refused EINVAL 'wc_cloned.isra.0 is a compiler clone' wc_cloned value=arg1:s32
	refused EINVAL 'wc_split.part.0 is a compiler clone' wc_split if=arg1:s32==1
	refused EINVAL 'whose result may differ' wc_cloned value=retval:s32
	probe wc_split value=arg1:s32 noclones
	run split 2
	same "$(rows wc_split | pick count sum)" '1 2 wc_calls_split'
}

test_only_root_can_open_the_files() {
	local file

	load
	for file in "$WC"/*; do
		has "$(stat -c %a "$file")" '^[46]00$'
		chmod 666 "$file"
		if su nobody -c "cat $file" 2> /dev/null; then fail "nobody read $file"; fi
	done
}

test_bad_sizes_fail_the_load() {
	if load keys=1 2> /dev/null; then fail 'loaded with keys=1'; fi
	has "$(dmesg)" 'keys= takes a number from 16'
}
