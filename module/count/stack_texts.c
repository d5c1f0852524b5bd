// SPDX-License-Identifier: GPL-2.0-only
/* Allocates the cache of formatted stacks for as long as a probe needs it. */
#include "../base/mutex.h"
#include "stack_texts.h"

struct wc_stack_text *wc_stack_texts __read_mostly;

/* Guarded by wc_mutex. */
static unsigned int users;

int wc_stack_texts_get(void)
{
	lockdep_assert_held(&wc_mutex);
	if (!users)
		wc_stack_texts = wc_table_alloc(nr_cpu_ids * WC_STACK_TEXTS,
						sizeof(*wc_stack_texts));
	if (!wc_stack_texts)
		return -ENOMEM;
	users++;
	return 0;
}

void wc_stack_texts_put(void)
{
	lockdep_assert_held(&wc_mutex);
	if (--users)
		return;
	vfree(wc_stack_texts);
	wc_stack_texts = NULL;
}

size_t wc_stack_texts_memory(void)
{
	return users ? (size_t)nr_cpu_ids * WC_STACK_TEXTS * sizeof(*wc_stack_texts) : 0;
}
