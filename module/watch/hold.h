/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a watch's table stores.
 *
 * A hold is a value that one holder has on an object. In a keyed watch, such as memory,
 * that is all there is. A watch on objects that the kernel can list also has a record
 * for each object, and each of its holds is part of a larger struct wc_claim.
 *
 * A hold is "seen" if a hook saw it begin. Otherwise it was "found" in the kernel's own
 * state, and has no row.
 */
#ifndef WC_WATCH_HOLD_H
#define WC_WATCH_HOLD_H

#include <linux/rbtree.h>

#include "../../common/netting.h"
#include "../count/counts.h"

#define WC_OBJECT_NAME_SIZE	96
#define WC_INSTANCE_SIZE	32
#define WC_OWNER_SIZE		96

#define WC_MAX_POOLS		6

#define WC_NO_TASK (-1)

struct wc_task {
	pid_t pid, tgid;		/* both WC_NO_TASK in an interrupt, or if unknown */
	char comm[TASK_COMM_LEN];
	char process[TASK_COMM_LEN];	/* the leader's name; set only if pid != tgid */
};

/* Any context, if @from cannot be released meanwhile. */
static __always_inline void wc_task_set(struct wc_task *task, const struct task_struct *from)
{
	task->pid = from->pid;
	task->tgid = from->tgid;
	memcpy(task->comm, from->comm, TASK_COMM_LEN);
	if (task->pid != task->tgid)
		memcpy(task->process, from->group_leader->comm, TASK_COMM_LEN);
}

static __always_inline void wc_task_clear(struct wc_task *task)
{
	task->pid = WC_NO_TASK;
	task->tgid = WC_NO_TASK;
}

/* Makes @task name its process, for a hold that is no longer one thread's. */
static inline void wc_task_keep_process(struct wc_task *task)
{
	if (task->pid != task->tgid)
		memcpy(task->comm, task->process, TASK_COMM_LEN);
	task->pid = task->tgid;
}

enum {
	WC_HOLD_OLDER		= BIT(0),	/* has a caller, but began before the watch */
	WC_HOLD_IDLE		= BIT(1),	/* a kernel thread that waits for work */
	WC_HOLD_ANY_PROCESS	= BIT(2),	/* stands for gets by several processes */
	WC_HOLD_DERIVED		= BIT(3),	/* a part of a count that no hook follows */
	WC_HOLD_WAS_SHORT	= BIT(4),	/* in this census, the kernel once had more */
	WC_HOLD_WAS_OVER	= BIT(5),	/* in this census, the kernel once had less */
	WC_HOLD_UNSORTED	= BIT(6),	/* a request that has not joined its level yet */
};

struct wc_hold {
	struct wc_hold *next;	/* in its bucket */
	u64 object;
	u64 handle;		/* tells apart the holds on one object */
	s64 value;
	u64 id;
	u64 since;		/* when the current holder took it */
	struct wc_row *row;	/* the caller and its totals; NULL for a found hold */
	struct wc_task task;
	u32 flags;
	u32 pool;		/* in a keyed watch; 0 unless that is of WC_SHAPE_POOLED */
};

/* A request on a limit. Equal requests form a level, whose oldest request is its leader. */
struct wc_request {
	struct rb_node node;	/* a leader's, in the limit's tree */
	s64 rank;		/* its value or minus that: the least rank is the strictest */
	struct list_head ties;	/* a ring of the level's requests by age, or the unsorted list */
	u64 level_won;		/* a leader's: how long the level has won, before this spell */
	u64 won_before;		/* how long the level had won when this request joined it */
};

/* One holder's share of a count. */
struct wc_share {
	u64 via;		/* the consumer's handle, where puts may use another; or 0 */
	u64 hashes;		/* of the caller's module and function; set for each put */
	enum wc_netting netted;	/* the coarsest grouping that a put has needed */
	u32 noticed;		/* of a found share: gets that hooks noticed since the census */
};

struct wc_claim {
	struct wc_hold hold;
	struct hlist_node node;		/* among its object's claims */
	u32 census;			/* the last one that agreed with it, or was under way */
	union {
		struct wc_request request;
		struct wc_share share;
	};
	char owner[WC_OWNER_SIZE];	/* whose a found hold is; empty if it is unexplained */
};

/* What a limit's Perfetto tracks last showed. */
struct wc_track {
	u32 recording[2];		/* for each event, the recording that it was sent to */
	s64 value;
	u64 hold_id, hold_since;	/* of the open slice; the id is 0 if there is none */
};

struct wc_limit {
	struct rb_root_cached levels;	/* the strictest first */
	struct list_head unsorted;	/* by age; each is weaker than the strictest level */
	unsigned int nr_unsorted;
	bool raises;			/* the greatest value is the strictest */
	struct wc_claim *winner;	/* the leader of the level that bites, or NULL */
	u64 won_at;			/* when the winner's spell began */
	s64 bound;			/* the hardware's own limit, or WC_DEFAULT_VALUE */
	struct wc_object *opposite;	/* a minimum's maximum and the reverse, or NULL */
	struct wc_track track;
};

struct wc_label {
	char name[WC_OBJECT_NAME_SIZE];
	char instance[WC_INSTANCE_SIZE];	/* tells apart objects of one name; may be empty */
};

/* The record of an object that has claims. */
struct wc_object {
	struct wc_object *next;		/* in its bucket */
	u64 key;			/* the object of its holds */
	struct hlist_head claims;
	bool is_labelled;
	bool is_permanent;		/* the record stays when it has no claims */
	bool mixes_processes;		/* a put has come from a process that had no get */
	u32 filtered;			/* gets that the watch's filter left out, less their puts */
	pid_t filtered_by;		/* the process that made the latest of those */
	struct wc_limit limit;		/* only in a watch of WC_SHAPE_LIMIT */
	struct wc_label label;
};

#define wc_for_each_claim(claim, object) hlist_for_each_entry(claim, &(object)->claims, node)

/* The loop's body may end @claim. */
#define wc_for_each_claim_safe(claim, after, object) \
	hlist_for_each_entry_safe(claim, after, &(object)->claims, node)

#endif
