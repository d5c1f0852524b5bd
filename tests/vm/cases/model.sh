# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A short model run for each watch that lists the kernel's objects.

test_freq_qos_agrees_with_its_model() { agrees_with_model freq-qos 3000 30; }
test_cpu_latency_agrees_with_its_model() { agrees_with_model cpu-latency 3000 30; }
test_wakeup_agrees_with_its_model() { agrees_with_model wakeup 3000 30; }
test_runtime_pm_agrees_with_its_model() { agrees_with_model runtime-pm 3000 30; }
test_clk_agrees_with_its_model() { agrees_with_model clk 3000 30; }
test_regulator_agrees_with_its_model() { agrees_with_model regulator 3000 30; }
