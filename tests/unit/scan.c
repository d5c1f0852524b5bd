// SPDX-License-Identifier: GPL-2.0-or-later
/* Each text has a block of its own size, so that the sanitizer sees a read outside it. */
#include <stdlib.h>

#include "fixture.h"
#include "util/map_cache.h"

#define TRIALS 3000

static char *random_text(size_t len, const char *letters)
{
	char *text = calloc(1, len + 1);

	cr_assert(text);
	for (size_t i = 0; i < len; i++)
		text[i] = letters[random_below(strlen(letters))];
	text[len] = '\0';
	return text;
}

Test(scan, searches_agree_with_libc_at_every_length)
{
	for (size_t trial = 0; trial < TRIALS; trial++) {
		size_t len = trial % 100;
		char *text = random_text(len, trial % 2 ? "ab" : "aaaaaaaaaaaaaaaaaaaaaaaaaaaab :\xe9");
		char *word = random_text(1 + random_below(trial % 3 ? 6 : 20), trial % 2 ? "ab" : "aaaaaaaab");

		cr_assert_eq(scan_until(text, text + len, " "), strchrnul(text, ' '), "%s", text);
		cr_assert_eq(scan_until(text, text + len, ": "), text + strcspn(text, ": "), "%s", text);
		cr_assert_eq(scan_find(text, text + len, word), strstr(text, word), "%s in %s", word, text);
		free(word);
		free(text);
	}
}

Test(scan, one_odd_byte_is_seen_in_any_place)
{
	for (size_t len = 1; len < 70; len++) {
		char *text = random_text(len, " a~"), *copy = strdup(text);

		cr_assert(copy && scan_same(text, copy, len) && scan_is_printable(span_of(text)));
		for (size_t at = 0; at < len; at++) {
			copy[at] = "\x1f\x7f\x80\xff"[(len + at) % 4];
			cr_assert(!scan_same(text, copy, len) && !scan_is_printable(span_of(copy)), "%zu of %zu",
				  at, len);
			copy[at] = text[at];
		}
		free(copy);
		free(text);
	}
}

Test(scan, the_cache_tells_apart_keys_that_differ_only_in_the_middle)
{
	static struct map_cache cache;
	struct map map = {};
	char key[64];

	for (int i = 0; i < 200; i++) {
		snprintf(key, sizeof(key), "the same start %02d and the very same end as all others", i % 50);
		cr_assert_eq(map_cache_find(&cache, &map, span_of(key), 0), map_find(&map, key, strlen(key)));
		cr_assert(map_get(&map, key, strlen(key), 0, 0));
	}
	cr_expect_eq(map_count(&map), 50);
	map_free(&map);
}
