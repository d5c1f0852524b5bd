#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load ../common
load ../samples

setup_file() {
	# shellcheck disable=SC2016 # the inner shell expands these
	PATH=$(bash -c '. "$0/tests/vm/host/all.sh"
		cached "$CACHE/servers" debian_unpack bookworm amd64 $(make_variable TOOL_SERVER_PACKAGES)
		echo "$CACHE/servers/usr/bin"' "$ROOT"):$PATH
}

teardown() {
	[[ ! ${servers-} ]] || { kill "${servers[@]}"; wait "${servers[@]}" || true; }
}

# eventually COMMAND...: it prints something within two minutes.
eventually() {
	for _ in {1..600}; do
		if "$@" 2> /dev/null | grep .; then return; fi
		sleep 0.2
	done
	false
}

# serve LOG COMMAND...: on a port of loopback that the kernel picks. Sets $address.
serve() {
	"${@:2}" --web.listen-address=127.0.0.1:0 &> "$1" 3>&- &
	servers+=($!)
	address=$(eventually sed -n 's/.*msg="Listening on" address=//p' "$1")
}

@test "promtool passes calls, holds, totals and awkward names" {
	echo 'watch=memory object=slab value=64 winner=1 age_ns=5 winning_ns=5 effective=64 caller=f' > memory
	whocalled report -f prometheus --by +site,task,pid,cpu,value <(profile) <(awkward) "$CAPS" memory > out
	is "$(grep -c '^# TYPE' out)" 16
	promtool check metrics < out
}

@test "promtool passes histograms, strings and several values" {
	whocalled report -f prometheus --by +value "$DATA"/values/* > out
	grep -x '# TYPE whocalled_call_duration_seconds histogram' out
	promtool check metrics < out
}

@test "Prometheus adds up two machines' callers, through node_exporter" {
	for machine in 1 2; do
		mkdir $machine
		whocalled report -f prometheus -o $machine/whocalled.prom <(profile | tail -n +$machine) "$CAPS"
		serve $machine.log prometheus-node-exporter --collector.disable-defaults --collector.textfile \
			--collector.textfile.directory=$machine
		targets+="'$address',"
	done
	echo "scrape_configs: [{job_name: node, scrape_interval: 1s, static_configs: [{targets: [$targets]}]}]" > config
	serve log prometheus --config.file=config --storage.tsdb.path=tsdb
	ask() {
		curl -sf --noproxy '*' "http://$address/api/v1/query" --data-urlencode "query=$1" |
			jq -r '[.data.result[] | "\(.metric.caller) \(.value[1])"] | sort | join(", ")'
	}

	eventually ask 'count(whocalled_unread_lines) == 2'
	is "$(ask 'topk(10, sum by (caller) (whocalled_calls_total))')" 'open 80, read 60'
	is "$(ask 'count by (caller) (whocalled_winning_holds{object="policy2/max"} > 0)')" 'store_scaling_max_freq 2'
}
