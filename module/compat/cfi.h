/* SPDX-License-Identifier: GPL-2.0-only */
/* Control-flow integrity. */
#ifndef WC_COMPAT_CFI_H
#define WC_COMPAT_CFI_H

#define WC_CFI (IS_ENABLED(CONFIG_CFI_CLANG) || IS_ENABLED(CONFIG_CFI))

/* Older Android kernels do not check the type of a tracepoint's probe: the call is __nocfi. */
#define WC_CFI_CHECKS_PROBES (WC_CFI && !__is_defined(WC_HAVE_NOCFI_TRACEITER))

#endif
