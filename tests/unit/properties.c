// SPDX-License-Identifier: GPL-2.0-only
/* The fuzzer's properties, on seeded changes to its seeds; and lines whose meaning is known. */
#include "fixture.h"
#include "module/spec/spec.h"
#include "tests/fuzz/properties.h"

#define SEEDS "tests/fuzz/seeds/"

static size_t read_seeds(const char *path, char *text, size_t size)
{
	FILE *file = fopen(path, "re");
	size_t len;

	cr_assert(file, "%s", path);
	len = fread(text, 1, size - 1, file);
	cr_assert(len && feof(file), "%s is empty, or too long", path);
	text[len] = '\0';
	fclose(file);
	return len;
}

/* Overwrites a few bytes, drops a few runs, or cuts the end off. Returns the new length. */
static size_t damage(char *text, size_t len)
{
	static const char bytes[] = "\n =;:<->()[]\"?+/\\x09@&|!~,\x1b\xff";

	for (u32 changes = random_below(1 + MIN(len / 16, 12)); changes--;) {
		size_t at = random_below(len), gap = random_below(MIN(len - at, 12));

		if (random_below(2)) {
			text[at] = bytes[random_below(sizeof(bytes))];
		} else {
			memmove(text + at, text + at + gap, len + 1 - at - gap);
			len -= gap;
		}
	}
	return len - random_below(2) * random_below(len);
}

static void survives(const char *seed, int rounds, const char *(*check)(const char *, size_t))
{
	while (rounds--) {
		char *text = strdup(seed);
		size_t len = damage(text, strlen(text));
		const char *broken = check(text, len);

		cr_assert_null(broken, "%s:\n%.*s", broken, (int)len, text);
		free(text);
	}
}

Test(properties, damaged_input_gives_sound_output_or_an_error)
{
	char seeds[BUFSIZ];
	size_t len = read_seeds(SEEDS "text.txt", seeds, sizeof(seeds));

	survives(seeds, 200, check_input);
	read_seeds(SEEDS "snapshot.txt", seeds + len, sizeof(seeds) - len);
	survives(seeds + len, 200, check_input);
	survives(seeds, 100, check_input);
	read_seeds(SEEDS "logs.txt", seeds, sizeof(seeds));
	survives(seeds, 100, check_input);
	survives(seeds, 1000, check_reading);
}

Test(properties, a_damaged_line_is_refused_with_a_reason_or_can_be_written_back)
{
	char seeds[BUFSIZ], *rest = seeds;

	read_seeds(SEEDS "lines.txt", seeds, sizeof(seeds));
	cr_assert_lt(strspn(seeds, "\n"), strlen(seeds), "there are only blank lines");
	for (const char *line; (line = strsep(&rest, "\n"));)
		if (*line)
			survives(line, 2000, check_line);
}

Test(properties, a_line_is_accepted_just_when_its_numbers_are_in_range)
{
	for (int round = 0; round < 5000; round++) {
		u32 level = random_below(40), depth = random_below(80), arg = random_below(8);
		s64 constant = (s64)random_below(INT32_MAX) - INT32_MAX / 2;
		int offset = (int)random_below(2000) - 1000, len, err;
		u32 bytes = 1 << random_below(4);
		struct wc_refusal why;
		struct wc_spec *spec;
		char line[128];

		len = sprintf(line, " f\tlevel=%u  stack=%u if=n>1&&arg%u@%d:s%u<=%lld\r", level, depth,
			      arg, offset, 8 * bytes, constant);
		spec = calloc(1, wc_spec_size(len));
		err = wc_spec_parse(spec, line, len, &why);
		cr_assert_eq(!err, level <= 32 && depth >= 1 && depth <= 64 && arg >= 1 && arg <= 6,
			     "%s", line);
		if (!err) {
			const struct wc_test *test = &spec->tests[1];

			cr_assert(spec->level == level && spec->depth == depth && spec->nr_tests == 2 &&
				  test->operand.arg == arg - 1 && test->operand.derefs[0] == offset &&
				  test->operand.type.size == bytes && test->operand.type.is_signed &&
				  test->comparison == WC_LE && test->constant == constant, "%s", line);
		}
		free(spec);
	}
}
