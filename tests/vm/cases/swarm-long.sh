# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# Probes on all that can be probed.

test_probing_all_that_we_call() { probes_what_we_call 99; }
test_probing_every_tracepoint() { probes_tracepoints .; }

test_probing_every_function() {
	kconfig DYNAMIC_FTRACE || skip 'there are too many functions for kprobes'
	if kconfig KASAN_GENERIC; then skip 'under emulation this takes too long with KASAN'; fi
	! linux_before 5.18 || skip 'this kernel takes one address at a time, which is hours under emulation'
	probes_functions '_*' '[a-c]*' '[d-h]*' '[i-o]*' '[p-r]*' '[s-t]*' '[u-z]*'
}
