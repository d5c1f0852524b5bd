/* SPDX-License-Identifier: GPL-2.0-only */
/* The latency requests that processes make by keeping a device file open. */
#ifndef WC_WATCH_OPEN_FILES_H
#define WC_WATCH_OPEN_FILES_H

#include <linux/pm_qos.h>

#include "../hold.h"

/* The requests of any more files than this are left unexplained. */
#define WC_MAX_OPEN_FILES 256

struct wc_open_files {
	const struct pm_qos_constraints *dma;		/* of /dev/cpu_dma_latency */
	const struct pm_qos_constraints *wakeup;	/* of /dev/cpu_wakeup_latency, if open */
	unsigned int count;
	struct wc_open_file {
		const struct pm_qos_request *request;
		struct wc_task task;
	} files[WC_MAX_OPEN_FILES];
};

/* Fills @open, which is zeroed but for its dma. Process context; does not sleep. */
void wc_open_files_scan(struct wc_open_files *open);

/* The oldest process that has @request's file open, or NULL. Any context. */
const struct wc_task *wc_open_files_find(const struct wc_open_files *open,
					 const struct pm_qos_request *request);

#endif
