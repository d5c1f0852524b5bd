# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints caps.txt in an arm64 guest: the demo's two parties, and two more, over twenty seconds.

# after SECONDS TASK VALUE FILE
after() {
	sleep "$1"
	(printf %s "$2" > /proc/self/comm; echo "$3" > "$4")
}

little=/sys/devices/system/cpu/cpufreq/policy0
big=/sys/devices/system/cpu/cpufreq/policy2
cooling=/sys/class/thermal/cooling_device

load
probe -freq-qos
probe watch freq-qos stack
probe watch cpu-latency stack
enable_event hold

after 0 powerhal 1600000 $little/scaling_max_freq
after 0 powerhal 2000000 $big/scaling_max_freq
after 2 game-mode 1200000 $big/scaling_min_freq
(printf audioserver > /proc/self/comm; exec 4> /dev/cpu_dma_latency; printf 0x032 >&4; sleep 7; :) &
after 2 thermal-engine 1 ${cooling}1/cur_state
after 1 powerhal 1200000 $little/scaling_max_freq
after 2 thermal-engine 2 ${cooling}1/cur_state
after 1 game-mode 400000 $big/scaling_min_freq
after 1 thermal-engine 3 ${cooling}0/cur_state
after 1 thermal-engine 4 ${cooling}0/cur_state
after 0 thermal-engine 3 ${cooling}1/cur_state
after 3 thermal-engine 0 ${cooling}0/cur_state
after 1 thermal-engine 1 ${cooling}1/cur_state
after 2 powerhal 2000000 $little/scaling_max_freq
after 0 thermal-engine 0 ${cooling}1/cur_state
after 2 powerhal 1600000 $big/scaling_max_freq
after 2 powerhal 1600000 $big/scaling_max_freq
cat "$TRACEFS/trace"
