// SPDX-License-Identifier: GPL-2.0-or-later
#include "model/batches.h"

struct batch *batch_of(struct holds *holds, const struct hold *hold)
{
	struct batch_key key = {
		.object = hold->object, .holder = hold->holder, .winner = hold->winner,
		.exited = hold->exited, .older = hold->older, .idle = hold->idle,
		.unloaded = hold->unloaded, .listed = hold->listed, .unexplained = hold->unexplained,
	};

	if (!holds->keep_pids)
		key.holder.pid = key.holder.tgid = NO_PID;
	return map_intern(&holds->batches, struct batch, key, &key, sizeof(key));
}

struct hold batch_member(const struct batch *batch)
{
	const struct batch_key *key = &batch->key;

	return (struct hold){
		.object = key->object, .holder = key->holder, .winner = key->winner,
		.exited = key->exited, .older = key->older, .idle = key->idle,
		.unloaded = key->unloaded, .listed = key->listed, .unexplained = key->unexplained,
	};
}

int batch_add(struct batch *batch, const struct hold *hold)
{
	s64 latest = add_clamped(hold->since, hold->spread_ns);
	struct hold *sum = batch->sum;

	if (sum) {
		latest = MAX(latest, add_clamped(sum->since, sum->spread_ns));
		sum->since = MIN(sum->since, hold->since);
		sum->more = add_clamped(sum->more, hold_count(hold));
	} else {
		struct hold first = batch_member(batch);

		first.since = hold->since;
		first.more = hold->more;
		sum = batch->sum = holds_new_hold(first.object, &first);
		if (!sum)
			return -ENOMEM;
	}
	sum->value = add_clamped(sum->value, hold->value);
	sum->winning_since = sum->since;
	sum->spread_ns = elapsed(sum->since, latest);
	return 0;
}

int batches_add_hold(struct holds *holds, const struct hold *hold)
{
	struct batch *batch;

	if (!batches_take(holds, hold) || holds->nr_singles++ < MAX_SINGLES)
		return holds_new_hold(hold->object, hold) ? 0 : -ENOMEM;
	batch = batch_of(holds, hold);
	return batch ? batch_add(batch, hold) : -ENOMEM;
}
