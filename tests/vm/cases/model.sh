# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# A short model run for each watch that lists the kernel's objects.

test_freq_qos_agrees_with_its_model() { agrees_with_model freq-qos 3000 30; }
test_cpu_latency_agrees_with_its_model() { agrees_with_model cpu-latency 3000 30; }
test_wakeup_agrees_with_its_model() { agrees_with_model wakeup 3000 30; }
test_runtime_pm_agrees_with_its_model() { agrees_with_model runtime-pm 3000 30; }
test_clk_agrees_with_its_model() { agrees_with_model clk 3000 30; }
test_regulator_agrees_with_its_model() { agrees_with_model regulator 1500 20; }
test_modules_agrees_with_its_model() { agrees_with_model modules 3000 30; }
test_a_counted_watch_agrees_with_its_model() { agrees_with_model counted 3000 30; }

# A count and a limit, with rows that are right. Process 1 is alive, and 99999 is not.
write_right_rows() {
	cat > ledger <<-END
	operations=0
	object=wc_count instance=one effective=4
	value=1 tgid=1 caller=open [a]
	value=1 tgid=99999 caller=open [a]
	value=1 tgid=0 caller=event [b]
	value=1 owner=child:port caller=?
	object=wc_count instance=two effective=0
	object=wc_limit limit=1 effective=5
	value=5 winner=1 tgid=1 caller=open [a]
	value=9 winner=0 idle_limit=hardware owner=requests+0x8[b] tgid=1 caller=open [b]
	END
	cat > right <<-END
	watch=w object=wc_count instance=one value=1 winner=1 effective=4 caller=? [a]
	watch=w object=wc_count instance=one value=1 winner=1 pid=99999 exited=1 effective=4 caller=open+0x1/0x2 [a]
	watch=w object=wc_count instance=one value=1 winner=1 effective=4 unexplained=1 caller=?
	watch=w object=wc_count instance=one value=1 winner=1 effective=4 owner=child:port caller=?
	watch=w object=wc_limit value=5 winner=1 pid=7 tgid=1 effective=5 caller=open+0x1/0x2 [a] stack=x;y [b]
	watch=w object=wc_limit value=9 winner=0 effective=5 idle_limit=hardware owner=[b] caller=?
	END
}

# finds FAULT SCRIPT: once sed has spoilt the rows so.
finds() {
	sed "$2" right > spoilt
	fails 1 " $1=1 " model check w ledger spoilt
}

test_the_checker_accepts_right_rows_and_finds_each_kind_of_fault() {
	write_right_rows
	model check w ledger right > counts
	same "$(cat counts)" \
		'objects=3 wrong=0 missing=0 stale=0 unsound=0 holds=6 seen=50.0 named=33.3 owned=33.3 unexplained=16.7'
	finds wrong '2s/open/event/'
	finds wrong '2s/\[a\]/[b]/'
	finds wrong '2s/pid=99999/pid=99998/'
	finds wrong '2s/ exited=1//'
	finds wrong '3s/unexplained=1 caller=?/caller=open [a]/'
	finds wrong '3s/unexplained=1 caller=?/pid=1 caller=event [b]/'
	finds wrong '3s/value=1/value=2/'
	finds wrong '3s/value=1/value=0/'
	finds wrong '3s/ unexplained=1//'
	finds wrong '4s/child:port/child:other/'
	finds wrong '4s/effective=4/effective=3/'
	finds wrong '5s/value=5/value=6/'
	finds wrong '5s/winner=1/winner=0/'
	finds wrong '6s/ idle_limit=hardware//'
	finds wrong '6s/\[b\]/[a]/'
	finds missing 3d
	finds missing 5,6d
	finds stale '3{p;s/one/two/}'
	finds stale '3{p;s/wc_count/wc_gone/}'
	sed -i s/effective=0/effective=1/ ledger
	finds unsound ''
}
