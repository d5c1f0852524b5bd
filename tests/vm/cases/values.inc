# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
# For the cases on strings and symbols.

start_strings() {
	load probes=-freq-qos "$@"
	fixture wc_strings
}

# say TEXT: once. It may have printf's escapes.
say() {
	if [ "$1" ]; then printf %b "$1" > /sys/module/wc_strings/parameters/text; else run blank; fi
	run say 1
}

# letters COUNT [LETTER]
letters() { printf "%0$1d" 0 | tr 0 "${2:-x}"; }

# texts NAME: "COUNT [TEXT]" for each row, with "..." after a text that is cut.
texts() {
	rows "$1" | sed -E 's/.* count=([0-9]+) .* text=([^ ]*)( text_cut=1)?( .*)?$/\1 [\2]\3/; s/ text_cut=1/.../' |
		LC_ALL=C sort | awk '{ printf "%s%s", (NR > 1 ? ", " : ""), $0 }'
}
