# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints the folder causes as a gzipped tar file in base64: the same work, with causes and
# interrupts, in each form that the module and the tool save.

mkdir causes
cd causes || exit
need_policies
fixture wc_handoff
run setup 0 "$WORK"
run setup 1 "$TIMER"
run link 1 0
steps="printf 'the giver' > /proc/self/comm; $(script 'by_a 0' 'await 1' 'by_b 1' 'await 2' \
	'irq 0' 'await 1' 'irq 2' 'await 1')"

whocalled record wc_reached -a -w freq-qos --cause --stack=6 -o record.dat -- sh -c "$steps $(script 'cap 800000')"

probe wc_reached by=task stack=6 cause emit
probe watch freq-qos stack=6 cause
for event in call hold freq_qos_user_setting; do enable_event $event; done
sh -c "$steps $(script 'cap 1200000')"
for file in callers holders totals stats; do cat "$WC/$file"; done > proc
echo 0 > "$TRACEFS/tracing_on"
cat "$TRACEFS/trace" > trace
cd ..
echo BEGIN
tar c causes | gzip -9 | base64
