# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The host's side of the rig, for a script to source.

here=${BASH_SOURCE[0]%/*}
# shellcheck source=tests/lib/common.sh
. "$here/../../lib/common.sh"
. "$ROOT/tests/lib/debian.sh"
. "$ROOT/tests/vm/host/kernel.sh"
. "$ROOT/tests/vm/host/source.sh"
. "$ROOT/tests/vm/host/folder.sh"
. "$ROOT/tests/vm/host/build.sh"
. "$ROOT/tests/vm/host/initramfs.sh"
. "$ROOT/tests/vm/host/qemu.sh"
. "$ROOT/tests/vm/host/results.sh"
