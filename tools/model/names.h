/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Every name is stored once, so that the rest of the model compares pointers.
 * Each function that returns a pointer returns NULL if memory runs out.
 */
#ifndef WHOCALLED_MODEL_NAMES_H
#define WHOCALLED_MODEL_NAMES_H

#include "util/map.h"
#include "util/span.h"

/* Frames in a stack. A deeper one is cut, and ends with "?". */
#define MAX_FRAMES 1024

/* The cached result of matching a name against the filter's globs. */
enum verdict { UNDECIDED, MATCHES, DIFFERS };

enum site_flag {
	SITE_UNKNOWN	= BIT(0),	/* "?" */
	SITE_ADDRESS	= BIT(1),	/* a bare address */
	SITE_OFFSET	= BIT(2),	/* offset is known, and size unless it is 0 */
	SITE_TAIL	= BIT(3),	/* left by a tail call */
	SITE_ENTRY	= BIT(4),	/* where an interrupt or an exception enters */
	SITE_TRACER	= BIT(5),	/* tracing machinery, dropped from the top of a stack */
	SITE_HANDLER	= BIT(6),	/* a tracer that is called from a trampoline */
	SITE_TRAP	= BIT(7),	/* a tracer that is called from a breakpoint */
	SITE_RETURN	= BIT(8),	/* a tracer that has taken a return address's place */
	SITE_INLINE	= BIT(9),	/* inlined in the next frame outwards */
	SITE_X86	= BIT(10),	/* only this machine has such a function */
	SITE_ARM64	= BIT(11),
	SITE_TRIGGER	= BIT(12),	/* a tracer that sends one event from within another */
	SITE_MACHINES	= SITE_X86 | SITE_ARM64,
};

/* A code location, as the input wrote it: "name+0x5c/0xa0 [module]". */
struct site {
	struct site *function;	/* this site without its offset; itself if it has none */
	unsigned int flags;
	u32 line;
	struct site *resolved;	/* an address's name, once it has been looked up */
	const char *name;	/* the bare function name */
	const char *module;	/* "" for vmlinux, or where the input does not say */
	const char *file;	/* of its source line, or NULL */
	u64 offset;		/* with SITE_ADDRESS, the address */
	u64 size;
	enum verdict skipped;
	enum verdict wanted;
	char text[];
};

struct stack {
	u32 depth;
	/* Level of frames[0]: 1 if the input omits the traced function, else 0. */
	__u16 first_level;
	__u16 caller_at;	/* where the caller is; depth if it is not there */
	struct site *frames[];	/* innermost first */
};

/* A task's name; or an interrupt, which stands where a task would: "hardirq: handler [module]". */
struct task {
	const char *context;	/* "hardirq" and so on; NULL for a task */
	struct site *handler;
	enum verdict wanted;
	char comm[];
};

struct names {
	struct map texts, sites, stacks, tasks, interrupts;
	bool merge_clones;	/* f.isra.0 and f.part.1 are the function f */
};

const char *names_text(struct names *names, struct span text);
struct task *names_task(struct names *names, struct span comm);
struct task *names_interrupt(struct names *names, struct span context, struct site *handler);
struct site *names_site(struct names *names, struct span text);
struct site *names_unknown(struct names *names);

/*
 * Returns @site with a source line. If @inlined is not NULL, returns the function of that name
 * that is inlined at @site.
 */
struct site *names_located(struct names *names, const struct site *site, const char *inlined,
			   const char *file, u32 line);

/* Finds or adds the stack with @head's depth, first_level and caller_at, and with these frames. */
struct stack *names_stack(struct map *stacks, const struct stack *head, struct site *const *frames);

/* @name less its compiler suffixes, if names->merge_clones. */
struct span names_declone(const struct names *names, struct span name);

void names_free(struct names *names);

/* Orders by text, with NULL first. */
int site_compare(const struct site *a, const struct site *b);
int stack_compare(const struct stack *a, const struct stack *b);
int task_compare(const struct task *a, const struct task *b);

/* A task's name may be empty, which would not show. */
static inline const char *task_name(const struct task *task)
{
	return *task->comm ? task->comm : "\"\"";
}

#endif /* WHOCALLED_MODEL_NAMES_H */
