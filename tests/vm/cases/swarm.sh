# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The short forms of swarm-long.sh.

test_probing_locks_and_rcu_which_we_use_ourselves() { probes_what_we_call 12; }
test_probing_the_busiest_tracepoints() { probes_tracepoints '^(kmem|sched|irq|rcu|timer|lock):'; }
test_probing_a_thousand_functions() { probes_functions 'v*'; }
