// SPDX-License-Identifier: GPL-2.0-only
/* The filters pid=, children, comm=, cpu= and if=. */
#include <linux/bitmap.h>
#include <linux/pid.h>

#include "compat/glob.h"
#include "family.h"
#include "filter.h"
#include "operand.h"

static bool task_passes(const struct wc_filter *filter)
{
	const struct wc_spec *spec = filter->spec;

	if (filter->cpus && !test_bit(raw_smp_processor_id(), filter->cpus))
		return false;
	if (filter->family) {
		if (!wc_family_has(filter->family, current))
			return false;
	} else if (wc_spec_has(spec, PID) && current->tgid != filter->pid &&
		   current->pid != filter->pid) {
		return false;
	}
	return !spec->comm || wc_compat_glob(spec->comm, current->comm);
}

static bool holds(const struct wc_test *test, s64 value)
{
	s64 constant = test->constant;
	bool less = test->operand.type.is_signed ? value < constant : (u64)value < (u64)constant;

	switch (test->comparison) {
	case WC_EQ:
		return value == constant;
	case WC_NE:
		return value != constant;
	case WC_LT:
		return less;
	case WC_LE:
		return less || value == constant;
	case WC_GT:
		return !less && value != constant;
	case WC_GE:
		return !less;
	default:
		return value & constant;
	}
}

bool wc_filter_passes(const struct wc_filter *filter, struct wc_hit *hit,
		      struct wc_books *books)
{
	const struct wc_test *test = filter->spec->tests, *end = test + filter->spec->nr_tests;
	enum wc_book book = WC_BOOK_FILTERED;

	if (!task_passes(filter))
		goto out;
	for (; test < end; test++) {
		if (!wc_operand_read(&test->operand, hit)) {
			book = WC_LOST_FAULT;
			goto out;
		}
		if (!holds(test, hit->operand))
			goto out;
	}
	return true;
out:
	wc_books_add(books, book, 1);
	return false;
}

static int init_cpus(struct wc_filter *filter, const char *list, struct wc_refusal *why)
{
	filter->cpus = bitmap_zalloc(nr_cpu_ids, GFP_KERNEL);
	if (!filter->cpus)
		return -ENOMEM;
	if (bitmap_parselist(list, filter->cpus, nr_cpu_ids) ||
	    bitmap_empty(filter->cpus, nr_cpu_ids))
		return wc_refuse(why, -EINVAL, "cpu= takes a list such as 0,2-3, of CPUs 0 to %u",
				 nr_cpu_ids - 1);
	return 0;
}

/* The writer may be in a container, with ids of its own. */
static pid_t global_pid(pid_t pid)
{
	pid_t global;

	rcu_read_lock();
	global = pid_nr(find_vpid(pid));
	rcu_read_unlock();
	return global ?: pid;
}

int wc_filter_init(struct wc_filter *filter, struct wc_spec *spec, struct wc_tap *tap,
		   struct wc_refusal *why)
{
	struct wc_family *family;
	unsigned int i;
	int err;

	filter->spec = spec;
	filter->active = spec->given & (WC_OPTS_TASK | WC_OPT(IF));
	filter->pid = global_pid(spec->pid);
	err = spec->cpus ? init_cpus(filter, spec->cpus, why) : 0;
	for (i = 0; !err && i < spec->nr_tests; i++)
		err = wc_operand_bind(&spec->tests[i].operand, tap, why);
	if (err || !wc_spec_has(spec, CHILDREN))
		return err;
	family = wc_family_new(filter->pid, why);
	if (IS_ERR(family))
		return PTR_ERR(family);
	filter->family = family;
	return 0;
}

void wc_filter_stop(struct wc_filter *filter)
{
	wc_family_stop(filter->family);
}

void wc_filter_cleanup(struct wc_filter *filter)
{
	wc_family_free(filter->family);
	bitmap_free(filter->cpus);
}
