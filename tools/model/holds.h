/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Who holds what: copied from the module's files, or rebuilt from its events.
 * Times are a recording's timestamps. In a saved file, the moment of saving is 0.
 */
#ifndef WHOCALLED_MODEL_HOLDS_H
#define WHOCALLED_MODEL_HOLDS_H

#include <sys/queue.h>

#include "model/account.h"
#include "model/names.h"
#include "model/parked.h"
#include "model/profile.h"
#include "trace/abi.h"
#include "util/array.h"

/* The most live requests on one limit in a recording. Capped, since each change visits them all. */
#define MAX_REQUESTS 10000

/* How much of what is held a watch's rows show, and so what it means if there are none. */
struct coverage {
	bool has_stats;
	bool says_listed;	/* its stats have listed=, which older modules do not print */
	bool unlisted;		/* some input has only what was acquired while it was watched */
	bool narrowed;		/* the module left out some tasks or CPUs */
	bool is_recorded;
	bool in_recording;	/* it has events in the input that is being read */
	s64 age_ns;		/* how long it was watched for; 0 if unknown */
	s64 hidden;		/* holds that a filter kept out of a snapshot */
};

/* How a watch is shown. The first two are a count or a limit on each object. */
enum watch_style { STYLE_OBJECTS, STYLE_MODULES, STYLE_OWN, STYLE_MEMORY, STYLE_BLOCKED, STYLE_LOCKS };

struct watch_kind {
	const char *name;	/* "" for a user's own watch */
	enum wc_combine combine;
	const char *unit;
};

/* @watch may have a tag. */
const struct watch_kind *watch_kind_of(const char *watch);
enum watch_style watch_style_of(const char *watch);

struct watch {
	enum wc_combine combine;
	enum watch_style style;
	const char *unit;
	bool has_kinds;		/* it is of memory, and from a module that follows more than the slab */
	struct account accounts[NR_SIDES];
	s64 lost[NR_SIDES];
	s64 full_size;		/* the room in its table, if that was too little; else 0 */
	struct accuracy accuracy;
	struct coverage coverage;
	char name[];
};

/* One input. Objects of different inputs are never mixed; totals are. */
struct source {
	const char *name;
	bool recorded;		/* rebuilt from events */
	bool timeless;		/* on a clock that does not count time */
	bool deadlock_ended;	/* in a recording, so those that it began with may be over */
	enum side side;
	s64 opened;		/* when a recording listed its first holders, or 0 */
	s64 since;		/* when a recording begins */
	s64 now;		/* the moment at which its holds are live */
	struct source *next;
};

struct holder {
	struct site *caller;
	struct stack *stack;	/* or NULL */
	struct cause *cause;	/* or NULL */
	struct task *task;	/* or an interrupt, or NULL */
	struct task *process;	/* or NULL, if the task is not known to be a thread of another */
	const char *owner;	/* whose hold it is, if its call was not seen; else NULL */
	int pid, tgid;
};

/* Who has a lock that is waited for. Stored once, so compared as a pointer. */
struct blocker {
	struct task *task;	/* or NULL */
	const char *unnamed;	/* with no task, why: the value of holder= */
	s64 pid;
};

/* What is known of the lock that a hold of the locks watch waits for. Stored once. */
struct wait {
	const char *lock;	/* the value of lock= */
	const struct blocker *blocker;
	const char *state;	/* of the blocker's task. This and the next two may be NULL */
	struct site *at;
	struct stack *stack;
	u32 deadlock;
	u32 stale;		/* the blocker had the lock earlier, and may have passed it on */
};

/* A value that one caller holds on an object. For a reference count, gets and puts change it. */
struct hold {
	struct object *object;
	struct holder holder;
	u64 id;
	s64 value;
	s64 since, until;	/* until is set when it ends */
	s64 winning_since;
	s64 won_ns;		/* time spent winning, not counting the current spell */
	s64 gets, puts;
	s64 more;		/* in a batch: how many holds it stands for, besides the oldest */
	s64 spread_ns;		/* in a batch: from the oldest's start to the youngest's */
	const struct wait *wait;	/* or NULL */
	s64 handed_at;		/* of a wait in a recording: when its lock last changed hands, or 0 */
	/* These three are NULL, or the row's value of that key: see docs/formats.md. */
	const char *netted, *idle_limit, *setting;
	bool is_past_part;	/* a copy of a wait, kept for the history when its lock changed hands */
	bool winner;
	bool exited;		/* its process has */
	bool older;		/* it began at some time before since */
	bool idle;		/* a kernel thread that waits for work */
	bool unloaded;		/* its caller's module has been unloaded since it began */
	bool listed;		/* from a recording's list of holders, and not from an event */
	bool confirmed;		/* it is in the list that ends the recording */
	/* An unpaired count that began with a put; not a hold in the totals. */
	bool owed;
	bool unexplained;	/* its caller is unknown: it began at some time before since */

	LIST_ENTRY(hold) link;
};

/* From time on, the effective value was this. */
struct step {
	s64 time;
	s64 effective;
};

/* A period in which this hold decided a limit. The reigns of tied holds overlap. */
struct reign {
	const struct hold *hold;
	s64 since, until;
};

LIST_HEAD(hold_list, hold);

struct object {
	struct object_key {
		struct watch *watch;
		struct source *source;
		const char *name;
		const char *instance;	/* tells objects of one name apart; "" if there is none */
	} key;
	bool has_namesake;
	const char *cpus;	/* of a cpufreq policy, or NULL */
	s64 effective;
	bool unpaired;		/* each hold is one caller's gets less its puts */
	struct hold_list live;

	/*
	 * Filled only from a recording, with KEEP_HISTORY. A sum has no reigns, as all its
	 * holds win.
	 */
	struct hold_list ended;	/* the last to end first */
	struct array steps;	/* in order of time */
	struct array reigns;	/* in order of their ends; the last end at source->now */

	/* While events are replayed. */
	struct hold *remainder;	/* the part of the effective value that no hold explains */
	s64 known;		/* the sum of the other holds */
	s64 owned;		/* the part of that sum which has owners, and so no events */
	size_t nr_live, nr_winners;
};

struct total_key {
	struct watch *watch;
	struct site *caller;	/* NULL in a total that is by module or by cause alone */
	struct stack *stack;
	struct cause *cause;
	const char *module;	/* only with KEY_MODULE */
	const struct blocker *blocker;	/* only for the locks watch */
	/* Only from a recording with KEEP_HISTORY, and in a view with KEY_TRAIL. Each may be NULL. */
	struct total_trail {
		const struct object *object;
		const struct task *task, *process;
	} trail;
	s64 side;
};

struct total {
	struct total_key key;
	s64 holds, held_ns, winning_ns, longest_ns, unchanged, stray;
};

struct holds {
	struct map watches, objects, totals;
	struct map namesakes;	/* the first object of each name */
	struct source *sources;	/* the newest first */
	struct map ids;		/* the live holds of the recording that is being read */
	struct parked parked;	/* more of them: see batches.h */
	struct map batches;
	size_t nr_singles;	/* holds of memory from saved files that are in no batch */
	struct map blockers, waits;
	s64 from[NR_CLOCKS];	/* --from, on each kind of clock; or 0 */
	bool keep_history;
	bool keep_singles;	/* make no batches */
	bool keep_pids;		/* in batches */
	bool has_unloaded;
	bool has_list;		/* some input could have had holders rows, unlike a bare stats file */
};

/* Each of these returns NULL if memory runs out. Strings are from struct names. */
struct watch *holds_watch(struct holds *holds, struct span name);
struct source *holds_new_source(struct holds *holds, const char *name);
struct object *holds_object(struct holds *holds, const struct object_key *key);
struct hold *holds_new_hold(struct object *object, const struct hold *like);
const struct blocker *holds_blocker(struct holds *holds, const struct blocker *like);
const struct wait *holds_wait(struct holds *holds, const struct wait *like);

/*
 * Adds a limit that a driver applies on top of the requests, and lets it win if it is the
 * strictest. If an unexplained hold has its value already, that one gets its setting.
 */
int holds_impose(const struct hold *limit);

/* Adds @total to the one in @totals that has its key. */
int totals_add(struct map *totals, const struct total *total);

void holds_free(struct holds *holds);

static inline bool holds_exist(const struct holds *holds)
{
	return map_count(&holds->objects) || map_count(&holds->totals);
}

/* The time from which the holds of a recording count. */
static inline s64 holds_from(const struct holds *holds, const struct source *source)
{
	return holds->from[source->timeless ? CLOCK_TICKS : CLOCK_NS];
}

/* A wait is counted once, under the first holder of its lock after --from. */
static inline bool hold_is_counted_earlier(const struct holds *holds, const struct hold *hold)
{
	return hold->handed_at && hold->handed_at >= holds_from(holds, hold->object->key.source);
}

/* Whether a watch that has no rows holds nothing. */
static inline bool watch_is_listed(const struct holds *holds, const struct watch *watch)
{
	return holds->has_list && watch->coverage.says_listed && !watch->coverage.unlisted;
}

static inline bool watch_is_memory(const struct watch *watch)
{
	return watch->style == STYLE_MEMORY;
}

static inline bool watch_is_blocked(const struct watch *watch)
{
	return watch->style == STYLE_BLOCKED;
}

static inline bool watch_is_locks(const struct watch *watch)
{
	return watch->style == STYLE_LOCKS;
}

/* These watches have an object for each hold, so they are shown by caller and not by object. */
static inline bool watch_is_grouped(const struct watch *watch)
{
	return watch->style == STYLE_OWN || watch_is_memory(watch) || watch_is_blocked(watch);
}

/* Whether @object is the growth of the kernel's memory that no hold explains. */
static inline bool object_is_rest(const struct object *object)
{
	return watch_is_memory(object->key.watch) && !strcmp(object->key.name, MEMORY_REST);
}

static inline s64 hold_count(const struct hold *hold)
{
	return add_clamped(hold->more, 1);
}

static inline bool hold_is_deadlocked(const struct hold *hold)
{
	const struct wait *wait = hold->wait;

	return wait && wait->deadlock && !(wait->stale && hold->object->key.source->deadlock_ended);
}

struct object_label {
	char text[256];
};

/* The object's name, and its instance if another object has that name too: "vdd (regulator.3)". */
struct object_label object_label(const struct object *object);

/* Negative if @a is closer than @b to winning on the limit @object. */
int limit_compare(const struct object *object, s64 a, s64 b);

static inline s64 elapsed(s64 since, s64 until)
{
	return until > since ? sub_clamped(until, since) : 0;
}

/* How much of the last @ns of an input is after --from. */
static inline s64 holds_time_in_range(const struct holds *holds, const struct source *source, s64 ns)
{
	s64 from = source->recorded ? holds_from(holds, source) : 0;

	return from ? MIN(ns, elapsed(from, source->now)) : ns;
}

#endif /* WHOCALLED_MODEL_HOLDS_H */
