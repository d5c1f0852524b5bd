// SPDX-License-Identifier: GPL-2.0-only
/* Spells a key's interrupt, cause, and wait for a lock. */
#include "../base/append.h"
#include "../base/escape.h"
#include "counts.h"
#include "notes.h"

#define WC_ESCAPED_SPACE "\\x20"

#define WC_CONTEXT_NAME(id, name) \
	[WC_IN_##id] = name,
#define WC_HANDOFF_NAME(id, name, ...) \
	[WC_HANDOFF_##id] = name,

static const char * const interrupts[] = { WC_INTERRUPTS(WC_CONTEXT_NAME) };
static const char * const handoffs[] = { WC_HANDOFFS(WC_HANDOFF_NAME) };

struct notes {
	char *at;
	long room;	/* bytes left for symbols */
};

#define add(notes, text) ((notes)->at = wc_append((notes)->at, text))

/* Adds a symbol with its spaces escaped. If it does not fit, adds "?" and returns false. */
static bool add_symbol(struct notes *notes, u32 id, bool with_offset)
{
	const struct wc_symbol *symbol = wc_symbols[id];
	const char *word = symbol->text, *end = strchrnul(word, ' ');

	/* The module and "(tail)" may each have a space before them. */
	notes->room -= symbol->len + 2 * strlen(WC_ESCAPED_SPACE);
	if (notes->room < 0) {
		add(notes, WC_UNKNOWN);
		return false;
	}
	notes->at = wc_append_bytes(notes->at, word,
				    with_offset ? end - word : strcspn(word, "+ "));
	if (*end)
		notes->at += wc_escape(notes->at, symbol->len + 2 * strlen(WC_ESCAPED_SPACE), end,
				       symbol->len, " ");
	return true;
}

static void add_interrupt(struct notes *notes, const char *prefix, const struct wc_key *key)
{
	add(notes, prefix);
	add(notes, "context=");
	add(notes, interrupts[-key->pid]);
	add(notes, prefix);
	add(notes, "handler=");
	add_symbol(notes, key->handler, false);
}

static void add_task(struct notes *notes, const char *prefix, const char *comm, pid_t pid)
{
	add(notes, prefix);
	add(notes, "task=");
	notes->at += wc_escape(notes->at, WC_ESCAPED_SIZE(TASK_COMM_LEN), comm, TASK_COMM_LEN,
			       WC_ESCAPE_FIELD);
	notes->at += sprintf(notes->at, "%spid=%d", prefix, pid);
}

static void add_cause(struct notes *notes, const struct wc_cause *cause)
{
	const struct wc_key *origin = wc_row_stored_key(wc_counts_at(cause->origin));
	unsigned int i;

	add_symbol(notes, origin->caller, true);
	add(notes, " cause_kind=");
	add(notes, handoffs[cause->kind]);
	add(notes, " cause_hops=");
	BUILD_BUG_ON(WC_MAX_HOPS > 9);
	*notes->at++ = '0' + cause->hops;
	if (cause->cut)
		add(notes, " cause_cut=1");
	if (cause->pid < 0)
		add_interrupt(notes, " cause_", origin);
	else
		add_task(notes, " cause_", cause->comm, cause->pid);
	for (i = 0; i < origin->depth; i++) {
		if (i)
			add(notes, ";");
		else
			add(notes, " cause_stack=");
		if (!add_symbol(notes, origin->frames[i], true))
			break;
	}
}

static void add_wait(struct notes *notes, const struct wc_key *key)
{
	static const char * const kinds[] = {
		[WC_WAIT_MUTEX] = "mutex", [WC_WAIT_READ] = "rwsem-read",
		[WC_WAIT_WRITE] = "rwsem-write",
	};
	static const char * const holders[] = {
		[WC_HOLDER_UNKNOWN] = WC_UNKNOWN, [WC_HOLDER_NONE] = "none",
		[WC_HOLDER_READERS] = "readers",
	};
	const char *start = notes->at;

	add(notes, " lock=");
	add(notes, kinds[key->bucket]);
	if (key->value == WC_HOLDER_TASK) {
		add_task(notes, " holder_", key->comm, key->pid);
	} else {
		add(notes, " holder=");
		add(notes, holders[key->value]);
	}
	notes->room -= notes->at - start;
}

unsigned int wc_notes_spell(const struct wc_key *key, char *text, unsigned int size)
{
	struct notes notes = { text, (long)size - WC_NOTES_FIXED };

	if (wc_key_context(key))
		add_interrupt(&notes, " ", key);
	if (key->first <= WC_KEY_PAIR(comm) && key->cpu == WC_KEY_IS_WAIT)
		add_wait(&notes, key);
	if (key->first == WC_KEY_PAIR(cause)) {
		add(&notes, " cause=");
		if (key->cause.hops)
			add_cause(&notes, &key->cause);
		else
			add(&notes, WC_UNKNOWN);
	}
	*notes.at = '\0';
	return notes.at - text;
}
