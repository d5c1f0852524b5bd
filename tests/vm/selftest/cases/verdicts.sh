# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Most of these go wrong on purpose. tests/vm/selftest/run knows what each must give.

test_passes() { insmod /modules/wc_misbehave.ko; echo 1 > /sys/kernel/tracing/events/sched/enable; }
test_starts_clean() { [ ! -d /sys/module/wc_misbehave ]; [ -z "$(cat /sys/kernel/tracing/set_event)" ]; }
test_stops_at_an_error() { false; true; }
test_fails_in_a_pipeline() { fail on purpose | cat; }
test_skips() { skip on purpose; }
test_skips_with_no_reason() { skip; }
test_hangs() { sleep 1000; }
test_warns() { insmod /modules/wc_misbehave.ko warn=1; }
test_hides_a_warning() { test_warns; dmesg -c; }
test_leaks() { insmod /modules/wc_misbehave.ko leak=1; }
test_oopses() { insmod /modules/wc_misbehave.ko oops=1; }
