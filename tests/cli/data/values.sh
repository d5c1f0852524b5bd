# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Prints the folder values as a gzipped tar file in base64: opens with their names, results and
# durations, and sleeps in two functions of which one calls the other.

load
mkdir values
cd values || exit
long=/none/$(printf %0300d 0)
cat > /tmp/work <<END
printf worker > /proc/self/comm
for name in /dev/null /dev/null /none/a '/none/b c=;\\' "\$(printf '/none/\\033\\377')" '' $long; do
	true 2>&- < "\$name"
done
usleep 20000
usleep 40000
END

whocalled record do_sys_openat2 --comm worker --value retval:s32 -o record.dat -- sh /tmp/work
whocalled record hrtimer_nanosleep do_nanosleep --value duration -o sleeps.dat -- sh /tmp/work

probe do_sys_openat2 name=open comm=worker value=arg2:str,retval:s32,duration by=duration emit
probe do_sys_openat2 name=result comm=worker value=retval:s32 by=value
probe do_sys_openat2 name=how comm=worker value=arg3@0:x64 by=value
probe hrtimer_nanosleep value=duration by=duration emit
probe do_nanosleep value=duration by=duration emit
enable_event call
sh /tmp/work
cat "$WC/callers" "$WC/stats" > proc
echo 0 > "$TRACEFS/tracing_on"
cat "$TRACEFS/trace" > trace
cd ..
echo BEGIN
tar c values | gzip -9 | base64
