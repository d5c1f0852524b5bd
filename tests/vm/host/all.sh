# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash source-path=SCRIPTDIR
# The host's side of the rig, for a script to source.

. "${BASH_SOURCE[0]%/*}/../../lib/common.sh"
. "${BASH_SOURCE[0]%/*}/../../lib/debian.sh"
. "${BASH_SOURCE[0]%/*}/kernel.sh"
. "${BASH_SOURCE[0]%/*}/strict.sh"
. "${BASH_SOURCE[0]%/*}/build.sh"
. "${BASH_SOURCE[0]%/*}/initramfs.sh"
. "${BASH_SOURCE[0]%/*}/qemu.sh"
. "${BASH_SOURCE[0]%/*}/results.sh"
