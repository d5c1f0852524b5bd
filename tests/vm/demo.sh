# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# "make demo", in an arm64 guest: two parties cap the CPU frequency, and whocalled names them.

say() { printf '\n%s\n' "$*"; }
run() { echo "# $1"; eval "$1"; }

policy=/sys/devices/system/cpu/cpufreq/policy0
cooling=/sys/class/thermal/cooling_device0

say "Linux $(uname -r) on $(uname -m), with the $(cat $policy/scaling_driver) driver."
run 'insmod /modules/whocalled.ko'
run 'echo 1 > /sys/kernel/tracing/events/whocalled/freq_qos_user_setting/enable'

say 'A user caps the frequency, and then the thermal cooling device does.'
run "echo 1200000 > $policy/scaling_max_freq"
run "echo 4 > $cooling/cur_state"

say 'Who asked?'
run 'head -n 2 /sys/kernel/tracing/trace_pipe | tee trace.txt'
grep -q 'value=1200000 caller=store_scaling_max_freq+' trace.txt || fail 'no line for the user'
grep -q 'value=400000 caller=cpufreq_set_cur_state+' trace.txt || fail 'no line for the cooling device'
echo
run 'whocalled report trace.txt'

say 'Who holds it down now?'
run 'whocalled holders'
