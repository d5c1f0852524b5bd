# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The main job in an x86 guest, with nothing of ours but what is installed in the root that /given names.

root=$REPO/$(cat /given)
for dir in proc sys dev; do mount --rbind /$dir "$root/$dir"; done
installed() { chroot "$root" /usr/bin/env -u WHOCALLED_MODULE PATH=/usr/local/bin:/usr/sbin:/usr/bin "$@"; }

need_policies
installed modprobe whocalled
enable_event freq_qos_user_setting
echo 1200000 > "${POLICY}0/scaling_max_freq"
has "$(head -n 1 "$TRACEFS/trace_pipe" | installed whocalled report -)" 'store_scaling_max_freq .* 1200 MHz'
has "$(installed whocalled holders)" '> 1200 MHz +store_scaling_max_freq'

# The tool finds the module by itself.
echo 0 > "$EVENTS/enable"
rmmod whocalled
has "$(installed whocalled stat vfs_read -- head /proc/version)" ksys_read
