# SPDX-License-Identifier: GPL-2.0-or-later
# Small inputs for the tests of pictures and exports.

# shellcheck disable=SC2034 # the tests use it
CAPS=$DATA/caps.txt

# call COUNT SUM TASK STACK: a row of a callers file, whose caller is the stack's second frame.
call() {
	local caller=${4#*;}

	echo "probe=alloc target=alloc count=$1 sum=$2 task=$3 pid=1 caller=${caller%%;*} stack=$4"
}

profile() {
	call 60 600 cat 'alloc+0x0/0x9;open+0x1/0x9;syscall+0x1/0x9'
	call 30 9000 cat 'alloc+0x0/0x9;read+0x1/0x9 [fs];syscall+0x2/0x9'
	call 10 400 sh 'alloc+0x0/0x9;open+0x2/0x9;worker+0x1/0x9'
}

# Names that would end a string, a tag, a label or a line.
awkward() {
	event '</script><b>-7' 1 'call: probe=p value=1 caller=e stack=p;e;<img/src=x>+0x1/0x2;<!--'
	event $'a"b\\c\xff\e-8' 2 'call: probe=p value=1 caller=f stack=p;f'
	event '</script><b>-7' 3 'hold: watch=clk object=<i>"\x0a id=1 action=acquire old=0 new=1 effective=1 caller=<u>'
	event sh-1 4 'hold: watch=clk object=<i>"\x0a id=2 action=acquire old=0 new=1 effective=2 caller=g'
	event sh-1 5 'hold: watch=clk object=<i>"\x0a id=2 action=release old=1 new=0 effective=1 caller=g'
}
