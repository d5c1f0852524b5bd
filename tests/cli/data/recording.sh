# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints recording-1.dat in base64: 300 calls on two CPUs, and two holds.

fixture wc_holds
holds=$(script 'latency_add 0 100' 'latency_add 1 20')
fixture wc_calls
whocalled record wc_target -w cpu-latency --value arg1:s32 --stack -o trace.dat -- sh -c \
	"printf maker > /proc/self/comm; $holds taskset 2 sh -c '$(script 'chain 299 2')'; $(script 'null 5')" 2> /dev/null
gzip -9 < trace.dat | base64
