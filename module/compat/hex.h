/* SPDX-License-Identifier: GPL-2.0-only */
/* hex_to_bin() and hex_byte_pack(), which newer kernels keep out of kernel.h. */
#ifndef WC_COMPAT_HEX_H
#define WC_COMPAT_HEX_H

#include <linux/kernel.h>
#ifdef WC_HAVE_HEX_H
#include <linux/hex.h>
#endif

#endif
