#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
load common

@test "the tool installs under DESTDIR and PREFIX, and uninstalls without a trace" {
	where=(-s -C "$ROOT" "DESTDIR=$PWD/a b" PREFIX=/opt/wc)
	make "${where[@]}" install-tools
	run -0 'a b/opt/wc/bin/whocalled' report "$DATA/caps.txt"
	for file in man/man1/whocalled{,-stat}.1 bash-completion/completions/whocalled zsh/site-functions/_whocalled; do
		[[ -s "a b/opt/wc/share/$file" ]]
	done
	make "${where[@]}" uninstall-tools
	is_empty "$(find 'a b' ! -type d)"
}

@test "the tool, the packages and the changelog agree on the version" {
	version=$(whocalled --version | cut -d ' ' -f 2)
	grep -Fx "PACKAGE_VERSION=$version" "$ROOT/dkms.conf"
	[[ $(head -n 1 "$ROOT/packaging/debian/changelog") == "whocalled ($version) "* ]]
	is "$(grep -m 1 '^## [0-9]' "$ROOT/CHANGELOG.md")" "## $version"
}
