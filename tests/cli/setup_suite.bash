# SPDX-License-Identifier: GPL-2.0-or-later
# All tests share one pair of browsers, which the first that needs them starts.
# shellcheck disable=SC2154 # bats sets it

setup_suite() { export BROWSE_SOCKET=$BATS_SUITE_TMPDIR/browse; }

teardown_suite() { [[ ! -e $BROWSE_SOCKET ]] || "${BASH_SOURCE[0]%/*}/browse" --quit; }
