# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash disable=SC2034 # the cases use the kinds
# Drives wc_handoff, whose callbacks all end in wc_reached().

WORK=1 DELAYED=2 KTHREAD=3 KTHREAD_DELAYED=4 TIMER=5 HRTIMER=6 SOFT_HRTIMER=7 BH_WORK=8
HANDOFFS="$WORK $DELAYED $KTHREAD $KTHREAD_DELAYED $TIMER $HRTIMER $SOFT_HRTIMER"
linux_before 6.9 || HANDOFFS="$HANDOFFS $BH_WORK"

# reach [OPTION...]: a probe p on wc_reached(), with wc_handoff as the fixture.
reach() {
	[ -e "$WC" ] || load
	fixture wc_handoff
	probe wc_reached name=p "$@"
}

# callback_of KIND
callback_of() {
	case $1 in
	"$KTHREAD" | "$KTHREAD_DELAYED")	echo wc_on_kthread ;;
	"$TIMER")				echo wc_on_timer ;;
	"$HRTIMER" | "$SOFT_HRTIMER")		echo wc_on_hrtimer ;;
	*)					echo wc_on_work ;;
	esac
}

# is_untraced KIND: this kernel has no tracepoints for it.
is_untraced() { [ "$(callback_of "$1")" = wc_on_kthread ] && linux_before 5.11; }

# afresh ITEM KIND [COUNT]: set items up, and clear the counts.
afresh() {
	run setup "$@"
	echo clear > "$WC/callers"
}

# unescaped < ROWS: without the modules of the symbols before caller=.
unescaped() { sed -E 's/\\x20\[[a-z0-9_]+\]//g; s/\\x20\(tail\)//g'; }

# notes KEY... < ROWS: as pick gives them, with no caller.
notes() { unescaped | sed 's/ caller=.*/ caller=/' | pick "$@" | sed 's/ ,/,/g; s/ $//'; }
