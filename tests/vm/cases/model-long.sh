# alone
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# These need a TIMEOUT of an hour. V=1 shows the counts.

test_a_million_operations_on_freq_qos() { agrees_with_model freq-qos 1000000 1000; }
test_a_million_operations_on_cpu_latency() { agrees_with_model cpu-latency 1000000 1000; }
test_a_million_operations_on_wakeup() { agrees_with_model wakeup 1000000 1000; }
test_a_million_operations_on_runtime_pm() { agrees_with_model runtime-pm 1000000 1000; }
test_a_million_operations_on_clk() { agrees_with_model clk 1000000 1000; }
test_a_million_operations_on_regulator() { agrees_with_model regulator 1000000 1000; }
test_a_million_operations_on_modules() { agrees_with_model modules 1000000 1000; }
test_a_million_operations_on_a_counted_watch() { agrees_with_model counted 1000000 1000; }
test_twenty_thousand_operations_on_files() { files_agree_with_model 20000 1000; }
