# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints the folder held as a gzipped tar file in base64: the watches locks and memory, each in a
# recording and in the module's files.

save() { for file in holders totals stats; do grep "^watch=$1 " "$WC/$file"; done > "$1"; }

mkdir held
cd held || exit

# A lock that changes hands, a deadlock, a chain, and a writer behind a reader.
start_actors
probe watch locks stack=6
whocalled record locks -o locks.dat -- sh -c "$(script \
	'take 0 0' 'take 1 0' 'take 2 0' 'give 0 0' 'give 1 0' 'give 2 0' \
	'take 0 0' 'take 1 1' 'try 0 1' 'try 1 0' \
	'take 2 2' 'take 3 3' 'try 3 2' 'try 4 3' \
	'read 5 4' 'try 6 4')"
save locks
probe -locks
rmmod wc_wait

# A module takes memory of four kinds, and is unloaded.
probe watch memory comm=leaker
fixture wc_leaky
whocalled record memory -o memory.dat -- sh -c \
	"printf leaker > /proc/self/comm; $(script 'take 8388608') rmmod wc_leaky"
save memory

cd ..
echo BEGIN
tar c held | gzip -9 | base64
