# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases that run the commands of a recipe.

# answers COMMAND...: leaves what it printed in $answer.
answers() {
	answer=$("$@" 2>&1) || fail "$answer"
	printf '# %s\n%s\n' "$*" "$answer"
}

as_named() { (printf %s "$1" > /proc/self/comm; eval "$2"); }
