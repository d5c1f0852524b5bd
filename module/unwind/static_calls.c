// SPDX-License-Identifier: GPL-2.0-only
/*
 * The bounds of vmlinux's table of static call sites are not exported. But a tracepoint's
 * static call key points into the table, and the table is sorted by key, so scan both
 * ways from there until the order breaks. Including a few entries too many does no harm.
 */
#include <linux/static_call.h>
#include <linux/tracepoint.h>

#include "../symbol/decode.h"
#include "static_calls.h"

/* Set in static_call_key.type if it points to sites in vmlinux, not to a list of modules. */
#define WC_KEY_HAS_SITES 1UL

static const struct static_call_site *first, *last;

static unsigned long key_of(const struct static_call_site *site)
{
	return (unsigned long)offset_to_ptr(&site->key) & ~STATIC_CALL_SITE_FLAGS;
}

static void take_site(struct tracepoint *tracepoint, void *unused)
{
	unsigned long type = READ_ONCE(tracepoint->static_call_key->type);

	if (type & WC_KEY_HAS_SITES)
		first = (void *)(type & ~WC_KEY_HAS_SITES);
}

void wc_static_calls_init(void)
{
	for_each_kernel_tracepoint(take_site, NULL);
	if (!first)
		return;
	for (last = first; key_of(last + 1) >= key_of(last); last++)
		;
	while (key_of(first - 1) <= key_of(first))
		first--;
}

bool wc_static_calls_have(const struct module *mod, unsigned long ret)
{
	const struct static_call_site *site = mod ? mod->static_call_sites : first;
	long count = mod ? mod->num_static_call_sites : first ? last - first + 1 : 0;

	for (; count; count--, site++)
		if ((unsigned long)offset_to_ptr(&site->addr) == ret - WC_CALL_SIZE)
			return true;
	return false;
}
