# SPDX-License-Identifier: GPL-2.0-or-later
# tests/run: counting, and going on after an interruption or a failure.

setup() {
	RUN=$BATS_TEST_DIRNAME/../run
	cd "$BATS_TEST_TMPDIR" || return
	export JOB_LIST=$PWD/list LOGS=$PWD/logs JOBS=1
	printf '#!/bin/sh\nprintf "%s/job %%s\\n" a b c\n' "$PWD" > list
	# A job notes that it ran, and then fails or hangs if a file says so.
	cat > job <<-'END'
	#!/bin/sh
	cd "$(dirname "$0")"
	echo "$1" >> ran
	[ ! -e "hang-$1" ] || { echo $$ > pid; exec sleep 100; }
	[ ! -e "fail-$1" ]
	END
	chmod +x list job
}

@test "a run that is interrupted stops its job, and goes on from there" {
	touch hang-b
	"$RUN" --resume all > /dev/null 3>&- &
	until [ -s pid ]; do sleep 0.1; done
	kill -TERM $!
	wait $! || true
	timeout 20 tail --pid "$(cat pid)" -s 0.1 -f /dev/null
	rm hang-b
	run "$RUN" --resume all
	[ "${lines[-1]}" = '3 passed, 0 failed, 0 skipped' ]
	[ "$(xargs < ran)" = 'a b b c' ]
}

@test "after a failure only that job runs again, and after a whole run all do" {
	touch fail-b
	run "$RUN" --resume all
	[ "$status ${lines[-1]}" = '1 2 passed, 1 failed, 0 skipped' ]
	rm fail-b
	"$RUN" --resume all
	"$RUN" --resume all
	[ "$(xargs < ran)" = 'a b c b a b c' ]
}

@test "a result for other source is not kept, unless that is asked for" {
	touch fail-c
	run "$RUN" --resume all
	sed -i 's/.*/other/' logs/all/*.passed
	run env KEEP=1 "$RUN" --resume all
	[[ $output == *'# 2 jobs passed before the source changed'* ]]
	run "$RUN" --resume all
	run "$RUN" all
	[ "$(xargs < ran)" = 'a b c c a b c a b c' ]
}
