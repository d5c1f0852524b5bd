# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# These need a TIMEOUT of an hour.

test_1000_loads_and_unloads_under_load() { loads_and_unloads 1000; }
test_1000_cycles_of_another_module_use_nothing_up() { cycles_use_nothing_up 1000; }
test_memory_stays_flat_for_30_minutes() { soaks 1800; }
