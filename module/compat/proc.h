/* SPDX-License-Identifier: GPL-2.0-only */
/* procfs. */
#ifndef WC_COMPAT_PROC_H
#define WC_COMPAT_PROC_H

#include <linux/proc_fs.h>

#ifdef WC_HAVE_PDE_DATA
#define wc_compat_proc_data pde_data
#else
#define wc_compat_proc_data PDE_DATA
#endif

#endif
