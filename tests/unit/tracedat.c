// SPDX-License-Identifier: GPL-2.0-or-later
/* The trace.dat writer's sorting of pages, held against the offsets in the header that it writes. */
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "fixture.h"
#include "output/moments.h"

#define PAGE	512
#define CPUS	5

struct test_page {
	u32 cpu, number;
	char rest[PAGE - 2 * sizeof(u32)];
};

static struct tracedat file;
static u32 added[CPUS];

static void begin(void)
{
	file = (struct tracedat){
		.fd = memfd_create("dat", 0), .nr_cpus = CPUS, .long_size = 8, .page_size = PAGE,
		.header_page = strdup("page"), .header_event = strdup("event"), .clock = strdup("[boot]"),
		.formats = { strdup("call"), strdup("hold"), strdup("moment") },
		.notes = strdup(""),
	};
	cr_assert_eq(tracedat_begin(&file), 0);
}

/* The last CPU gets none. */
static int add_page(void)
{
	u32 cpu = random_below(CPUS - 1);
	int err = tracedat_add_page(&file, (int)cpu, &(struct test_page){ cpu, added[cpu], "" }, 1);

	added[cpu] += !err;
	return err;
}

/* Ends with a header that has outgrown its room. Returns the pages that are in order. */
static s64 finish(void)
{
	char *image, *table;
	s64 pages = 0;

	cr_assert_gt(asprintf(&file.tasks, "1 %*s\n", 4 * PAGE, "init"), 0);
	cr_assert_eq(tracedat_finish(&file), 0);
	image = mmap(NULL, tracedat_size(&file), PROT_READ, MAP_PRIVATE, file.fd, 0);
	table = memmem(image, tracedat_size(&file), "flyrecord", sizeof("flyrecord"));
	cr_assert(table);

	for (u32 cpu = 0; cpu < CPUS; cpu++) {
		u64 part[2];

		memcpy(part, table + sizeof("flyrecord") + cpu * sizeof(part), sizeof(part));
		for (u32 i = 0; i < part[1] / PAGE; i++, pages++) {
			const struct test_page *page = (struct test_page *)(image + part[0]) + i;

			cr_assert(page->cpu == cpu && page->number == i);
		}
	}
	cr_expect_eq(pages, file.events);
	tracedat_free(&file);
	return pages;
}

Test(tracedat, each_cpus_pages_end_up_together_and_in_order)
{
	begin();
	for (int i = 0; i < 1000; i++)
		cr_assert_eq(add_page(), 0);
	cr_expect_eq(finish(), 1000);
}

Test(tracedat, with_no_room_left_the_header_takes_that_of_the_newest_pages)
{
	struct rlimit usual, small;
	s64 pages;
	int err;

	getrlimit(RLIMIT_FSIZE, &usual);
	small = (struct rlimit){ 100 * PAGE + 7, usual.rlim_max };
	signal(SIGXFSZ, SIG_IGN);
	begin();
	setrlimit(RLIMIT_FSIZE, &small);
	do
		err = add_page();
	while (!err);
	pages = finish();
	setrlimit(RLIMIT_FSIZE, &usual);

	cr_expect_eq(err, -EFBIG);
	cr_expect_eq(file.dropped_for, -EFBIG);
	cr_expect_eq(pages, 95);
}

Test(tracedat, a_listed_hold_whose_cause_is_too_deep_for_a_page_keeps_its_caller)
{
	char row[4 * PAGE], *end = stpcpy(row, "watch=w cause=f cause_stack=f");
	struct packer packer = { .file = &file };
	struct moments moments = { .packer = &packer };

	for (int i = 0; i < PAGE; i++)
		end = stpcpy(end, ";g");
	stpcpy(end, " caller=h stack=i;h");
	begin();
	cr_assert_eq(moments_add(&moments, "at=start ", row), 0);
	cr_expect(span_has((struct span){ packer.page, PAGE }, ";g;? caller=h stack=i;h"));
	packer_free(&packer);
	tracedat_free(&file);
}
