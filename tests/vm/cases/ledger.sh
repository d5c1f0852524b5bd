# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Short runs of the model tests in ledger.inc.

test_memory_agrees_with_its_ledger() { agrees_with_ledger memory 12000 3; }
test_pages_vmalloc_and_percpu_agree_with_their_ledger() { agrees_with_ledger pages 6000 2; }
test_blocked_agrees_with_its_ledger_and_proc() { agrees_with_ledger blocked 3000 2; }
test_an_own_watch_agrees_with_its_ledger() { agrees_with_ledger own 6000 2; }
test_irqs_off_agrees_with_its_ledger() { agrees_with_ledger irqs-off 2000 2; }
test_preempt_off_agrees_with_its_ledger() { agrees_with_ledger preempt-off 2000 2; }

test_the_comparison_finds_wrong_and_missing_rows() {
	printf '%s\n' 'a 1 2' 'a 10 20' 'b 5 5' 'c 7 7' > ledger
	printf '%s\n' 'a 16' 'a 2' 'b 6' 'd 7' > rows
	same "$(compare_rows ledger rows)" '4 2 1'
}
