# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Packages of any Debian suite and architecture, unpacked and never installed.
# Each suite and architecture has a private apt state in the cache.

# debian_mirror LABEL: where this machine's apt gets "Debian" or "Debian-Security".
debian_mirror() {
	# shellcheck disable=SC2016 # apt expands it
	local query=(apt-get indextargets --format '$(REPO_URI)' "Label: $1") uris

	uris=$("${query[@]}")
	if [[ -z $uris ]]; then
		as_root apt-get -qq update >&2 || true
		uris=$("${query[@]}")
	fi
	[[ $uris ]] || die "apt has no source labelled $1"
	echo "${uris%%$'\n'*}"
}

debian_sources() {
	local base=${1%-backports} main security
	local deb='deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'

	main=$(debian_mirror Debian)
	security=$(debian_mirror Debian-Security)
	echo "$deb $main $base main"
	[[ $base == bullseye ]] || echo "$deb $security $base-security main"
	[[ $base == "$1" ]] || echo "$deb $main $1 main"
}

# debian_apt SUITE ARCH PROGRAM ARGUMENT...: run apt-get or apt-cache there.
debian_apt() {
	local state=$CACHE/apt/$1-$2
	local options=(-o "Dir::State=$state" -o "Dir::State::status=$state/status"
		-o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
		-o "Dir::Cache::pkgcache=pkgcache.bin" -o Dir::Etc::SourceParts=-
		-o "APT::Architecture=$2" -o "APT::Architectures=$2"
		-o APT::Sandbox::User=root -o APT::Install-Recommends=0
		-o Acquire::Retries=3 -o Acquire::Languages=none)

	[[ $1 != *-backports ]] || options+=(-t "$1")
	locked "$state.lock" debian_update "$1" "$state" "${options[@]}"
	"$3" "${options[@]}" "${@:4}"
}

# Old versions leave the mirror, so lists are trusted for an hour only.
debian_update() {
	[[ -z $(find "$2/status" -mmin -60 2> /dev/null) ]] || return 0
	mkdir -p "$2/lists/partial" "$2/archives/partial"
	debian_sources "$1" > "$2/sources.list"
	apt-get "${@:3}" -qq --error-on=any update >&2
	touch "$2/status"
}

# debian_depends SUITE ARCH PACKAGE REGEX: its direct dependencies that match.
debian_depends() {
	debian_apt "$1" "$2" apt-cache depends "$3" |
		sed -nE "s/^ *\|?Depends: ($4)\$/\1/p"
}

# debian_closure SUITE ARCH PACKAGE...: these and all that they depend on.
debian_closure() {
	debian_apt "$1" "$2" apt-get -s install "${@:3}" | awk '/^Inst / { print $2 }'
}

# debian_unpack SUITE ARCH PACKAGE... DIR
debian_unpack() (
	local dir=${*: -1} packages=("${@:3:$#-3}") deb

	say "unpacking ${packages[*]} ($1, $2)"
	mkdir -p "$dir/.debs"
	cd "$dir/.debs"
	debian_apt "$1" "$2" apt-get -qq download "${packages[@]}" >&2
	for deb in *.deb; do
		dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$dir"
	done
	rm -r "$dir/.debs"
)

# debian_root SUITE ARCH PACKAGE... DIR: the same with all dependencies, as a
# tree to link against or to chroot into.
debian_root() {
	local dir=${*: -1} packages top

	for top in bin sbin lib lib64; do
		mkdir -p "$dir/usr/$top"
		ln -s "usr/$top" "$dir/$top"
	done
	mkdir -p "$dir"/{dev,proc,sys,tmp}
	packages=$(debian_closure "${@:1:$#-1}")
	# shellcheck disable=SC2086 # one word for each package
	debian_unpack "$1" "$2" $packages "$dir"
}
