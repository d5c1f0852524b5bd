# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Turns what the harness says into TAP lines and a verdict. It says, one to a line:
#   start NAME, out TEXT, pass SECONDS, fail REASON, skip REASON, nmi, end

# Seconds. A kernel that panics before it knows how to reboot only falls silent.
BOOT_PATIENCE=300

report_failure() {
	echo "not ok - $LABEL $1"
	failed=$((failed + 1))
}

# A test that was planned and never reached is not a pass.
report_lost() {
	local name test

	tail -n 80 "$CONSOLE" | tr -d '\r' | sed 's/^/#   /'
	report_failure "$current: lost the VM: $1"
	[[ -z $SCRIPT ]] || return 0
	tail -n "+$((started + 1))" "$RUN/root/harness/plan" | while read -r name test; do
		echo "ok - $LABEL $name:$test # SKIP the VM was lost before it"
	done
}

# A vendor's kernel may warn as it boots, before anything of ours is there.
our_console() {
	if [[ $KERNEL_FOLDER ]]; then sed -n '/\] harness: /,$p' "$CONSOLE"; else cat "$CONSOLE"; fi
}

# results_follow: read descriptor 3 to its end, and exit with the verdict.
results_follow() {
	local passed=0 failed=0 skipped=0 started=0 current=boot verdict='lost the VM'
	local patience=$BOOT_PATIENCE line text status why

	while status=0; IFS= read -r -t "$patience" -u 3 line || { status=$?; false; }; do
		text=${line#* }
		case $line in
		'start '*)
			current=$text
			patience=$(($(guest_timeout) + 60))
			[[ $text != *:* ]] || started=$((started + 1))
			;;
		'out '*)
			if [[ $SCRIPT ]]; then printf '%s\n' "$text"; else echo "#   $text"; fi
			;;
		'pass '*)
			[[ $SCRIPT ]] || echo "ok - $LABEL $current ($text s)"
			passed=$((passed + 1))
			;;
		'skip '*)
			echo "ok - $LABEL $current # SKIP $text"
			skipped=$((skipped + 1))
			;;
		'fail '*)	report_failure "$current: $text" ;;
		nmi)		qemu_monitor nmi ;;
		end)		verdict=passed; break ;;
		esac
	done
	qemu_stop

	if [[ $verdict != passed ]]; then
		why='it stopped'
		((status <= 128)) || why="silent for $patience s"
		report_lost "$why"
	elif ((failed == 0)) && our_console | grep -a -E -A 40 -f "$ROOT/tests/vm/harness/complaints" |
			sed 's/^/#   /'; then
		report_failure 'console: the kernel complained'
	fi
	[[ $verdict != passed ]] || ((failed == 0)) || verdict=failed
	if [[ -z $SCRIPT || $verdict != passed ]]; then
		echo "# $LABEL $verdict: $passed passed, $failed failed, $skipped skipped;" \
		     "console in ${CONSOLE#"$ROOT/"}"
	fi
	case $verdict in
	passed)	exit 0 ;;
	failed)	exit 1 ;;
	*)	exit 3 ;;
	esac
}
