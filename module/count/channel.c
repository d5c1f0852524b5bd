// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each buffer is a ring of cells with one writer, the hits that hold one guard, and one reader,
 * who holds the channel's mutex. So neither side needs a lock or an atomic operation. A call
 * that finds its buffer full is counted and dropped: overwriting would lose texts too.
 */
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/uaccess.h>

#include "../base/clock.h"
#include "../base/mutex.h"
#include "channel.h"

/* A buffer has room for the longest text, however small it was asked to be. */
#define LEAST_BYTES	SZ_8K
/* The buffer for NMIs is used only by those that interrupt a hit. */
#define NMI_SHARE	16

/* Cells that a call may need beside its own: a loss and a task before it, and a last loss. */
#define SPARE_CELLS	3

/* The text of calls that share theirs with no other. */
#define SINGLE_USE_ID	0

/* What a text was made from. All zeroes matches no call. */
struct source {
	u64 row;		/* wc_row_identity() */
	u64 interrupt;		/* its kind and handler, and the sweep that the handler's id is of */
};

struct wc_channel_buffer {
	struct wc_cell *cells;
	struct source *sources;	/* by the text's id */
	u32 size;		/* in cells; one always stays free */
	u32 head;		/* the next cell to write */
	u32 tail;		/* the next cell to read */
	pid_t pid;		/* this and @comm are what the last task cell said */
	char comm[TASK_COMM_LEN];
	u64 lost;		/* calls dropped since the last cell */
} ____cacheline_aligned;

/* Written under wc_mutex. Hits read @sweeps. */
static LIST_HEAD(channels);
static u32 sweeps __read_mostly;

static unsigned int nr_buffers(void)
{
	return nr_cpu_ids * WC_CHANNEL_BUFFERS_A_CPU;
}

static __always_inline struct wc_channel_buffer *buffer_of(struct wc_channel *channel,
							   const struct wc_hit *hit)
{
	return &channel->buffers[raw_smp_processor_id() * WC_CHANNEL_BUFFERS_A_CPU +
				 !hit->walk.guard.nmi];
}

static __always_inline bool has_room(const struct wc_channel_buffer *buffer, u32 cells)
{
	/* Pairs with take_cells(), so that no cell is overwritten before it has been copied. */
	u32 tail = smp_load_acquire(&buffer->tail);

	return tail - buffer->head + (tail > buffer->head ? 0 : buffer->size) > cells;
}

static __always_inline u32 advance(const struct wc_channel_buffer *buffer, u32 at, u32 cells)
{
	return at + cells < buffer->size ? at + cells : at + cells - buffer->size;
}

/* The cell at *@head, which moves on. The reader sees the cell after publish(). */
static __always_inline struct wc_cell *next_cell(struct wc_channel_buffer *buffer, u32 *head)
{
	struct wc_cell *cell = &buffer->cells[*head];

	*head = advance(buffer, *head, 1);
	return cell;
}

static __always_inline void publish(struct wc_channel *channel, struct wc_channel_buffer *buffer,
				    u32 head)
{
	/* Pairs with take_cells(). */
	smp_store_release(&buffer->head, head);
	/* Pairs with wc_channel_poll(): either it sees the cells, or we see that it waits. */
	smp_mb();
	if (unlikely(READ_ONCE(channel->is_awaited))) {
		WRITE_ONCE(channel->is_awaited, false);
		/* A hit may be inside the scheduler, so it cannot wake a task itself. */
		irq_work_queue(&channel->wake_work);
	}
}

static __always_inline void add_losses(struct wc_channel_buffer *buffer, u32 *head)
{
	if (likely(!buffer->lost))
		return;
	*next_cell(buffer, head) = (struct wc_cell){ .kind = WC_CELL_LOST, .lost = buffer->lost };
	buffer->lost = 0;
}

static __always_inline bool is_last_task(const struct wc_channel_buffer *buffer)
{
	return buffer->pid == current->pid &&
	       !__builtin_memcmp(buffer->comm, current->comm, sizeof(buffer->comm));
}

static __always_inline void add_call(struct wc_channel *channel, struct wc_channel_buffer *buffer,
				     u32 head, u32 id, s64 value)
{
	struct wc_cell *cell;

	add_losses(buffer, &head);
	if (unlikely(!is_last_task(buffer))) {
		buffer->pid = current->pid;
		memcpy(buffer->comm, current->comm, sizeof(buffer->comm));
		cell = next_cell(buffer, &head);
		cell->kind = WC_CELL_TASK;
		cell->pid = buffer->pid;
		memcpy(cell->comm, buffer->comm, sizeof(cell->comm));
	}
	cell = next_cell(buffer, &head);
	cell->kind = WC_CELL_CALL;
	cell->id = id;
	cell->value = value;
	cell->time = wc_now();
	publish(channel, buffer, head);
}

/* A row fixes all of a text but its interrupt. Returns the id that the text has when it is sent. */
static __always_inline u32 identify(const struct wc_key *key, const struct wc_row *row,
				    struct source *source)
{
	enum wc_context context = wc_key_context(key);
	u32 hash = row->slot;

	source->row = wc_row_identity(row, key);
	source->interrupt = 0;
	if (unlikely(context)) {
		source->interrupt = (u64)(READ_ONCE(sweeps) << 2 | context) << 32 | key->handler;
		hash += (key->handler << 2 | context) * GOLDEN_RATIO_32 >> 16;
	}
	return hash % WC_CHANNEL_TEXTS ?: SINGLE_USE_ID + 1;
}

bool wc_channel_send_again(struct wc_channel *channel, const struct wc_hit *hit,
			   const struct wc_row *row, s64 value)
{
	struct wc_channel_buffer *buffer = buffer_of(channel, hit);
	struct source source;
	u32 id = identify(&hit->key, row, &source);

	if (unlikely(!has_room(buffer, 1 + SPARE_CELLS))) {
		buffer->lost++;
		return true;
	}
	if (unlikely(buffer->sources[id].row != source.row ||
		     buffer->sources[id].interrupt != source.interrupt))
		return false;
	add_call(channel, buffer, buffer->head, id, value);
	return true;
}

/* Copies @string to the byte at *@at, which moves on and may wrap around. */
static void add_string(struct wc_channel_buffer *buffer, size_t *at, const struct wc_string *string)
{
	size_t to_end = (size_t)buffer->size * sizeof(struct wc_cell) - *at;
	char *bytes = (char *)buffer->cells;

	if (likely(string->len < to_end)) {
		memcpy(bytes + *at, string->text, string->len);
		*at += string->len;
		return;
	}
	memcpy(bytes + *at, string->text, to_end);
	*at = string->len - to_end;
	memcpy(bytes, string->text + to_end, *at);
}

void wc_channel_send(struct wc_channel *channel, const struct wc_hit *hit,
		     const struct wc_row *row, s64 value, const struct wc_string *probe)
{
	static const u8 flags[] = {
		[WC_IN_SOFTIRQ] = WC_FLAG_SOFTIRQ, [WC_IN_HARDIRQ] = WC_FLAG_HARDIRQ,
		[WC_IN_NMI] = WC_FLAG_NMI,
	};
	const struct wc_string *strings[WC_NR_TEXT_STRINGS] = {
		[WC_TEXT_PROBE] = probe, [WC_TEXT_CALLER] = &hit->event.caller,
		[WC_TEXT_STACK] = &hit->event.stack, [WC_TEXT_NOTES] = &hit->event.notes,
	};
	struct wc_cell text = { .kind = WC_CELL_TEXT, .id = SINGLE_USE_ID };
	struct wc_channel_buffer *buffer = buffer_of(channel, hit);
	u32 i, head = buffer->head;
	struct source source;
	size_t at;

	text.flags = flags[wc_key_context(&hit->key)];
	for (i = 0; i < WC_NR_TEXT_STRINGS; i++)
		text.lens[i] = strings[i]->len;
	if (!has_room(buffer, 2 + wc_text_cells(&text) + SPARE_CELLS)) {
		buffer->lost++;
		return;
	}
	/* An overflow row has no key, as it counts calls of all kinds. */
	if (row && row->pairs) {
		text.id = identify(&hit->key, row, &source);
		buffer->sources[text.id] = source;
	}
	*next_cell(buffer, &head) = text;
	at = (size_t)head * sizeof(text);
	for (i = 0; i < WC_NR_TEXT_STRINGS; i++)
		add_string(buffer, &at, strings[i]);
	add_call(channel, buffer, advance(buffer, head, wc_text_cells(&text)), text.id, value);
}

void wc_channel_finish(struct wc_channel *channel)
{
	struct wc_channel_buffer *buffer;
	u32 head;

	lockdep_assert_held(&wc_mutex);
	for (buffer = channel->buffers; buffer < channel->buffers + nr_buffers(); buffer++) {
		head = buffer->head;
		if (!buffer->lost || !has_room(buffer, 1))
			continue;
		add_losses(buffer, &head);
		publish(channel, buffer, head);
	}
}

/* Stops at the end of the ring. The rest is for the next read. */
static ssize_t take_cells(struct wc_channel_buffer *buffer, char __user *to, size_t most)
{
	/* Pairs with publish(). */
	u32 head = smp_load_acquire(&buffer->head), tail = buffer->tail;
	size_t cells = min_t(size_t, most, (head < tail ? buffer->size : head) - tail);

	if (!cells)
		return 0;
	if (copy_to_user(to, &buffer->cells[tail], cells * sizeof(struct wc_cell)))
		return -EFAULT;
	/* Pairs with has_room(). */
	smp_store_release(&buffer->tail, advance(buffer, tail, cells));
	return cells * sizeof(struct wc_cell);
}

ssize_t wc_channel_read(struct wc_channel *channel, u64 number, char __user *to, size_t size)
{
	ssize_t len = 0;

	WRITE_ONCE(channel->has_news, false);
	mutex_lock(&channel->mutex);
	if (number < nr_buffers())
		len = take_cells(&channel->buffers[number], to, size / sizeof(struct wc_cell));
	mutex_unlock(&channel->mutex);
	return len;
}

__poll_t wc_channel_poll(struct wc_channel *channel, struct file *file, poll_table *table)
{
	bool is_ready;
	unsigned int i;

	poll_wait(file, &channel->readers, table);
	WRITE_ONCE(channel->is_awaited, true);
	/* Pairs with publish(). */
	smp_mb();
	is_ready = READ_ONCE(channel->has_news);
	for (i = 0; i < nr_buffers(); i++)
		is_ready |= READ_ONCE(channel->buffers[i].head) !=
			    READ_ONCE(channel->buffers[i].tail);
	return is_ready ? EPOLLIN | EPOLLRDNORM : 0;
}

static void wake_readers(struct irq_work *work)
{
	wake_up_interruptible(&container_of(work, struct wc_channel, wake_work)->readers);
}

void wc_channels_notify(void)
{
	struct wc_channel *channel;

	lockdep_assert_held(&wc_mutex);
	list_for_each_entry(channel, &channels, node) {
		WRITE_ONCE(channel->has_news, true);
		wake_up_interruptible(&channel->readers);
	}
}

void wc_channels_forget(void)
{
	lockdep_assert_held(&wc_mutex);
	WRITE_ONCE(sweeps, sweeps + 1);
	/* Every hit that may find a freed id in use again must see the new number. */
	if (!list_empty(&channels))
		wc_guard_synchronize();
}

static int allocate_buffer(struct wc_channel_buffer *buffer, u64 bytes)
{
	u32 size = div_u64(max_t(u64, bytes, LEAST_BYTES), sizeof(struct wc_cell));

	buffer->cells = wc_table_alloc(size, sizeof(struct wc_cell));
	buffer->sources = wc_table_alloc(WC_CHANNEL_TEXTS, sizeof(struct source));
	if (!buffer->cells || !buffer->sources)
		return -ENOMEM;
	buffer->size = size;
	buffer->pid = -1;
	return 0;
}

int wc_channel_allocate(struct wc_channel *channel, unsigned int kb)
{
	struct wc_channel_buffer *buffers;
	unsigned int cpu;
	int err = 0;

	lockdep_assert_held(&wc_mutex);
	/* Fail at once, as tracefs does, rather than push everything else out of memory first. */
	if ((u64)kb * SZ_1K * num_present_cpus() > (u64)si_mem_available() << PAGE_SHIFT)
		return -ENOMEM;
	for_each_possible_cpu(cpu) {
		/* A CPU that is plugged in later has the least room, and counts what it loses. */
		u64 bytes = cpu_present(cpu) ? (u64)kb * SZ_1K : 0;

		buffers = &channel->buffers[cpu * WC_CHANNEL_BUFFERS_A_CPU];
		if (buffers[0].cells || buffers[0].sources)
			return -EBUSY;
		err = err ?: allocate_buffer(&buffers[0], bytes) ?:
		      allocate_buffer(&buffers[1], bytes / NMI_SHARE);
	}
	channel->is_sized = !err;
	return err;
}

int wc_channel_init(struct wc_channel *channel)
{
	channel->buffers = wc_table_alloc(nr_buffers(), sizeof(*channel->buffers));
	if (!channel->buffers)
		return -ENOMEM;
	init_irq_work(&channel->wake_work, wake_readers);
	init_waitqueue_head(&channel->readers);
	mutex_init(&channel->mutex);
	mutex_lock(&wc_mutex);
	list_add(&channel->node, &channels);
	mutex_unlock(&wc_mutex);
	return 0;
}

void wc_channel_cleanup(struct wc_channel *channel)
{
	unsigned int i;

	mutex_lock(&wc_mutex);
	list_del(&channel->node);
	mutex_unlock(&wc_mutex);
	irq_work_sync(&channel->wake_work);
	for (i = 0; i < nr_buffers(); i++) {
		vfree(channel->buffers[i].cells);
		vfree(channel->buffers[i].sources);
	}
	vfree(channel->buffers);
}
