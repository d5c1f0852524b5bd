# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints the folder format-1 as a gzipped tar file in base64: a sample of each saved format,
# and the reports of the same tree's tool on it.

mkdir format-1
cd format-1 || exit
need_policies
fixture wc_holds
limits=$(script 'cap 0 800000 0' 'cap 1 1600000 0' 'update 0 1200000' 'boost 2 800000 0' \
	'latency_add 0 100' 'latency_add 1 20' 'stay_awake 0' 'relax 0' 'relax 1' get get_too put)
release=$(script 'remove 0' 'remove 1' 'remove 2' 'latency_remove 0' 'latency_remove 1' put)
fixture wc_calls
calls="taskset 1 sh -c '$(script 'chain 3 2')'; taskset 2 sh -c '$(script 'chain 4 7' 'null 5')'"
work="printf maker > /proc/self/comm; $limits $calls"
watches='freq-qos cpu-latency wakeup runtime-pm'

whocalled record wc_target -w "$(echo "$watches" | tr ' ' ,)" --value arg1:s32 --stack -o record.dat -- sh -c "$work"
sh -c "$release"
whocalled stat wc_target --value arg1:s32 --by +task,pid,cpu -f snapshot -o calls.snapshot -- sh -c "$work"
sh -c "$release"
# shellcheck disable=SC2086 # a word for each watch
whocalled holders $watches --stack -f snapshot -o holds.snapshot -- sh -c "$work"
sh -c "$release"

probe wc_target value=arg1:s32 by=task stack emit
for watch in $watches; do probe watch "$watch" stack; done
for event in call hold freq_qos_user_setting; do enable_event $event; done
sh -c "$work"
echo 2000000 > "${POLICY}0/scaling_max_freq"
for file in callers holders totals stats; do cat "$WC/$file" > $file; done
echo 0 > "$TRACEFS/tracing_on"
cat "$TRACEFS/trace" > trace
timeout 2 cat "$TRACEFS/trace_pipe" > trace_pipe || true
cat callers holders totals stats > proc
# Only a snapshot of events has the keys object=, unit= and last= in its rows of callers.
whocalled report --by +stack -f snapshot -o events.snapshot trace

samples=$(echo *)
mkdir reports
for sample in $samples; do
	host whocalled report "$sample" > "reports/$sample.txt"
	host whocalled report -f json --by +site,stack,task,pid,cpu "$sample" > "reports/$sample.json"
done
rm proc
cd ..
echo BEGIN
tar c format-1 | gzip -9 | base64
