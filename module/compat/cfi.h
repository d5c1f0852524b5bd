/* SPDX-License-Identifier: GPL-2.0-only */
/* Control-flow integrity. */
#ifndef WC_COMPAT_CFI_H
#define WC_COMPAT_CFI_H

#define WC_CFI (IS_ENABLED(CONFIG_CFI_CLANG) || IS_ENABLED(CONFIG_CFI))

#endif
