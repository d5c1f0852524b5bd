# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The main job in an arm64 guest, from the archive that "make dist" made, as its README has it.

unset WHOCALLED_MODULE
tar -xzf /given
cd whocalled-* || fail 'the archive has no folder'
has "$(cat README)" "adb push whocalled-.*-$(uname -r) "
insmod whocalled.ko
echo 1200000 > "${POLICY}0/scaling_max_freq"
has "$(./whocalled holders)" '> 1200 MHz +store_scaling_max_freq'
./whocalled doctor
