// SPDX-License-Identifier: GPL-2.0-only
/*
 * Reads PM QoS request lists. Their lock is private and we hold no reference, so any
 * read may fault, and what it returns is trusted only if it passes a consistency check.
 */
#include <linux/kallsyms.h>

#include "../../base/peek.h"
#include "qos.h"

/* A walk starts again if the list changes under it. */
#define WC_QOS_WALKS		16
/* Bounds a walk, which could loop in freed memory. */
#define WC_QOS_MAX_REQUESTS	(1 << 20)

/* Returns false if the walk did not get back to the list's head. */
static bool walk(struct wc_census *census, struct wc_qos_list *list)
{
	const struct list_head *head = &list->constraints->list.node_list, *link = head, *next;
	const struct plist_node *address;
	struct plist_node node;
	const void *back;
	unsigned int i;
	s32 none;

	if (!wc_peek(none, list->constraints->default_value) || !wc_peek(next, head->next))
		return false;
	for (i = 0; i < WC_QOS_MAX_REQUESTS && next != head; i++) {
		address = list_entry(next, struct plist_node, node_list);
		if (!wc_peek(node, *address) || node.node_list.prev != link ||
		    !wc_peek_bytes(&back, (void *)address + list->back_offset, sizeof(back)) ||
		    back != list->back)
			return false;
		list->audit.request.handle = (unsigned long)address;
		list->audit.request.value = wc_qos_value(node.prio, none);
		wc_limit_audit(census, &list->audit);
		link = next;
		next = node.node_list.next;
	}
	return next == head;
}

void wc_qos_audit(struct wc_census *census, struct wc_qos_list *list)
{
	unsigned int i;

	for (i = 0; i < WC_QOS_WALKS; i++)
		if (walk(census, list))
			return;
	census->incomplete = true;
}

void wc_qos_find_variable(struct wc_claim *claim, const void *request)
{
	char symbol[KSYM_SYMBOL_LEN], *size, *module, *offset;

	/* This gives "name+0xoffset/0xsize [module]", or the address if it is in no image. */
	sprint_symbol(symbol, (unsigned long)request);
	offset = strchr(symbol, '+');
	size = offset ? strchr(offset, '/') : NULL;
	if (!size)
		return;
	module = strchrnul(size, '[');
	*size = '\0';
	if (!strcmp(offset, "+0x0"))
		*offset = '\0';
	/* Without KALLSYMS_ALL, the name is only that of the last function before the data. */
	scnprintf(claim->owner, sizeof(claim->owner), "%s%s",
		  IS_ENABLED(CONFIG_KALLSYMS_ALL) ? symbol : "", module);
}
