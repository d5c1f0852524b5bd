# slow
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# The locks watch: holders that run or have exited, the kernel's own locks, and long runs.

holder_is() { [ "$(actor_waits | pick_or_none holder_state holder_at)" = "$1 wc_takes" ]; }
pid_of() { sed -n "s/^\([0-9]*\) ($1) .*/\1/p" /proc/[0-9]*/stat | grep .; }
pin() { taskset -p "$2" "$(pid_of "$1")" > /dev/null; }
has_waiter() { holders locks | grep -q " pid=$1 "; }
wait_of() { holders locks | sed -n "s/\\\\x20/ /g; / pid=$1 /p"; }

test_a_holder_that_runs_or_is_preempted_is_found_where_it_is() {
	start_actors
	probe watch locks stack
	move_to 0
	pin actor0 2
	pin actor2 2
	orders 'take 0 0' 'take 1 0' 'spin 0'
	eventually holder_is 'running wc_spins'
	has "$(actor_waits | bare)" ' holder_stack=wc_spins;'
	renice 19 "$(pid_of actor0)"
	run spin 2
	eventually holder_is 'runnable wc_spins'
}

test_a_holder_that_has_exited_is_not_taken_for_a_newer_task() {
	local pid

	start_actors
	probe watch locks
	pid=$(pid_of actor0)
	orders 'take 0 0' 'take 1 0' 'leave 0 1' 'take 2 1' 'leave 2' 'try 3 1'
	for _ in $(seq 100); do sleep 99 & done
	actor_waits > rows
	run rescue 0
	same "$(pick task holder holder_task holder_pid holder_state holder_at deadlock < rows)" \
		"actor1 - actor0 $pid exited - - wc_takes, actor3 ? - - exited - - wc_takes"
}

test_a_task_that_waits_for_itself_is_a_deadlock() {
	start_actors
	orders 'take 0 0' 'try 0 0' 'take 1 4' 'try_read 1 4'
	probe watch locks
	orders 'take 2 8' 'try 2 8' 'take 3 5' 'try 3 5'
	same "$(actor_waits | pick task holder_task deadlock)" \
		'actor0 actor0 1 wc_takes, actor1 actor1 1 wc_reads, actor2 actor2 1 wc_takes, actor3 actor3 1 wc_takes'
}

test_a_reader_is_never_named() {
	start_actors
	probe watch locks
	# The rwsem's owner field is left pointing at actor1.
	orders 'read 0 4' 'read 1 4' 'give 1 4' 'take 2 4' 'read 3 4' 'take 4 5' 'take 5 5' 'downgrade 4 5'
	same "$(actor_waits | pick task holder holder_task)" \
		'actor2 readers - wc_takes, actor3 readers - wc_reads, actor5 readers - wc_takes'
}

test_a_deadlock_is_found_through_tasks_that_the_filter_leaves_out() {
	start_actors
	orders 'take 0 0' 'take 1 1' 'take 2 4' 'try 0 1' 'try 1 4' 'try 2 0'
	probe watch locks comm=actor1
	same "$(holders locks | pick task holder_task holder_state deadlock)" 'actor1 actor2 waiting 1 wc_takes'
}

test_a_full_table_counts_its_loss_and_a_later_read_finds_the_waiter() {
	start_actors
	probe watch locks size=1 comm=actor*
	run take 0 0
	for actor in 1 2 3 4 5 6 7; do run try $actor 0; done
	[ "$(stat_of locks size)" -lt 7 ] || skip 'the smallest table has room for all the actors'
	between "$(stat_of locks lost_full)" 1 99
	stats_say locks exact=0
	for actor in 1 2 3 4 5 6; do run signal $actor; done
	same "$(actor_waits | pick task holder_task older)" 'actor7 actor0 1 wc_takes'
}

test_an_older_wait_that_ends_is_charged_and_gone() {
	start_actors
	orders 'take 0 0' 'take 1 0' 'take 2 4' 'read 3 4'
	probe watch locks
	usleep 200000
	orders 'give 0 0' 'give 2 4'
	between "$(caused actor0)" 200000000 "$(stat_of locks age_ns)"
	between "$(caused actor2)" 200000000 "$(stat_of locks age_ns)"
	prints_nothing actor_waits
}

test_writers_wait_for_an_inode() {
	start_actors
	exec 7> file
	orders 'borrow_inode 7' 'take 0 9'
	for older in 1 -; do
		echo text >> file &
		eventually is_in_disk_sleep $!
		[ $older = - ] || probe watch locks
		has "$(wait_of $! | pick lock holder_task holder_at older)" \
			"^rwsem-write actor0 wc_rests $older (shmem|generic)_file_write_iter$"
	done
	run give 0 9
	wait
	same "$(totals locks | grep holder_task=actor0 | total holds) $(wc -l < file)" '2 2'
}

is_in_disk_sleep() { grep -q '^State:.D' "/proc/$1/status"; }

test_a_reader_of_proc_waits_for_mmap_lock() {
	local sleeper

	start_actors
	sleep 99 &
	sleeper=$!
	eventually grep -q '(sleep) S' /proc/$sleeper/stat
	orders "borrow_mm $sleeper" 'take 0 9'
	cat /proc/$sleeper/environ > /dev/null &
	eventually is_in_disk_sleep $!
	probe watch locks stack
	has "$(wait_of $! | bare)" 'lock=rwsem-read holder_task=actor0 .* older=1 .*;environ_read;'
	kill -9 $!
	wait $! || true
	same "$(wait_of $! | pick_or_none)" none
}

# A terminal's reader sleeps with a mutex held, so the next one waits for it.
test_who_holds_up_a_reader_of_a_terminal() {
	local first

	start_actors
	mkdir pts
	mount -t devpts -o ptmxmode=600 none pts || skip 'this kernel has no devpts'
	exec 7<> pts/ptmx
	head -c 1 <&7 &
	first=$!
	eventually grep -q '(head) S' /proc/$first/stat
	cat <&7 &
	eventually grep -q '(cat) S' /proc/$!/stat
	whocalled holders locks > answer
	probe watch locks
	wait_of $! > row
	kill $first $!
	wait
	exec 7>&-
	umount pts
	cat answer
	same "$(pick lock holder_task holder_pid holder_state holder_at < row)" \
		"mutex head $first sleeping n_tty_read n_tty_read"
}

test_locks_that_are_taken_in_order_never_look_like_a_deadlock() {
	start_actors
	for actor in 0 1 2 3 4 5 6 7; do run storm $actor $((actor + 1)); done
	probe watch locks stack
	for _ in $(seq 300); do cat "$WC/holders"; done | grep ' task=actor' > rows
	for actor in 0 1 2 3 4 5 6 7; do run signal $actor; done
	echo "$(wc -l < rows) rows, $(grep -c =waiting rows) in chains, of $(actor_totals | total holds) waits"
	has "$(grep -m 1 holder_state=waiting rows)" holder_task=actor
	file_lacks rows 'deadlock=1|=exited|holder=\?|holder_task=[^a]| task=(actor.) .* holder_task=\1'
	prints_nothing actor_waits
	actor_totals > sums
	file_lacks sums 'holder_task=[^a]|lock=mutex holder=readers'
	echo "$(caused '\?') of $(total held_ns < sums) ns had no known holder"
	stats_say locks 'lost=0 missed_releases=0'
}

test_thousands_of_random_steps_agree_with_a_ledger() {
	start_actors
	locks_agree_with_model 7 200
	has "$(grep -m 1 deadlock=1 all-rows)" holder_state=waiting
}

test_under_preempt_rt_the_watch_is_refused() {
	kconfig PREEMPT_RT || skip 'this kernel is not PREEMPT_RT'
	load
	fails 1 PREEMPT_RT whocalled holders locks
}
