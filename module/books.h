/* SPDX-License-Identifier: GPL-2.0-only */
/* What became of the hits that are in no row. */
#ifndef WC_BOOKS_H
#define WC_BOOKS_H

#include <linux/percpu.h>

enum wc_book {
	WC_BOOK_HITS,		/* kept by watches; a probe's are the sum of the rest and its rows */
	WC_BOOK_FILTERED,
	WC_BOOK_UNSENT,		/* counted, but with no event: RCU was not watching */
	WC_BOOK_REPLACED,	/* a live key was acquired again, so its release was missed */
	WC_LOST_RECURSION,	/* the call was our own */
	WC_LOST_MISSED,		/* the kernel's kprobe code could not deliver it */
	WC_LOST_FAULT,		/* an operand led to memory that cannot be read */
	WC_LOST_FULL,		/* no room for a hold */
	WC_LOST_BUSY,		/* an NMI found a hold's lock taken */
	WC_NR_BOOKS,
	WC_FIRST_LOSS = WC_LOST_RECURSION,
};

struct wc_book_counts {
	u64 of[WC_NR_BOOKS];
};

struct wc_books {
	struct wc_book_counts __percpu *counts;
	struct wc_book_counts cleared;	/* what they stood at when last cleared; under wc_mutex */
};

/* Any context. */
static __always_inline void wc_books_add(struct wc_books *books, enum wc_book book, u64 count)
{
	this_cpu_add(books->counts->of[book], count);
}

/* Under wc_mutex. Returns the sum of the losses. */
u64 wc_books_read(const struct wc_books *books, struct wc_book_counts *sums);
void wc_books_clear(struct wc_books *books);

int wc_books_init(struct wc_books *books);
void wc_books_cleanup(struct wc_books *books);

#endif
