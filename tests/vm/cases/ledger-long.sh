# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# These need a TIMEOUT of an hour. V=1 shows the counts.

test_a_million_operations_on_memory() { agrees_with_ledger memory 1000000 50; }
test_a_million_operations_on_pages() { agrees_with_ledger pages 1000000 50; }
test_a_million_operations_on_blocked() { agrees_with_ledger blocked 1000000 50; }
test_a_million_operations_on_an_own_watch() { agrees_with_ledger own 1000000 50; }
test_a_million_operations_on_irqs_off() { agrees_with_ledger irqs-off 1000000 10; }
test_a_million_operations_on_preempt_off() { agrees_with_ledger preempt-off 1000000 10; }
