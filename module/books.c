// SPDX-License-Identifier: GPL-2.0-only
/* Sums and clears the per-CPU counts of filtered and lost hits. */
#include "books.h"

u64 wc_books_read(const struct wc_books *books, struct wc_book_counts *sums)
{
	unsigned int book, cpu;
	u64 lost = 0;

	for (book = 0; book < WC_NR_BOOKS; book++) {
		sums->of[book] = -books->cleared.of[book];
		for_each_possible_cpu(cpu)
			sums->of[book] += READ_ONCE(per_cpu_ptr(books->counts, cpu)->of[book]);
		if (book >= WC_FIRST_LOSS)
			lost += sums->of[book];
	}
	return lost;
}

void wc_books_clear(struct wc_books *books)
{
	struct wc_book_counts sums;
	unsigned int book;

	wc_books_read(books, &sums);
	for (book = 0; book < WC_NR_BOOKS; book++)
		books->cleared.of[book] += sums.of[book];
}

int wc_books_init(struct wc_books *books)
{
	books->counts = alloc_percpu(struct wc_book_counts);
	return books->counts ? 0 : -ENOMEM;
}

void wc_books_cleanup(struct wc_books *books)
{
	free_percpu(books->counts);
}
