// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "output/escape.h"
#include "util/types.h"

/*
 * Returns the length of the character at @p, or 0 if it is not UTF-8. mbrtowc()
 * would need a locale, which a device does not have.
 */
static int decode(const u8 *p, u32 *code)
{
	static const u32 least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	int len = *p < 0x80 ? 1 : *p < 0xc0 ? 0 : *p < 0xe0 ? 2 : *p < 0xf0 ? 3 : *p < 0xf8 ? 4 : 0;

	*code = len == 1 ? *p : *p & (0x7f >> len);
	for (int i = 1; i < len; i++) {
		if ((p[i] & 0xc0) != 0x80)
			return 0;
		*code = *code << 6 | (p[i] & 0x3f);
	}
	return *code < least[len] || *code > 0x10ffff || (*code >> 11) == 0x1b ? 0 : len;
}

static bool is_control(u32 code)
{
	return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
	       (code >= 0x2066 && code <= 0x2069);
}

void escape_print(FILE *out, const char *text, const char *also)
{
	const char *plain = text;

	while (*text) {
		u32 code;
		int len = decode((const u8 *)text, &code);

		if (len && !is_control(code) && !(*also && strchr(also, *text))) {
			text += len;
			continue;
		}
		fwrite(plain, 1, text - plain, out);
		fprintf(out, "\\x%02x", (u8)*text++);
		plain = text;
	}
	fputs(plain, out);
}

char *escape_copy(const char *text, const char *also)
{
	char *copy = NULL;
	size_t size;
	FILE *out = open_memstream(&copy, &size);

	if (!out)
		return NULL;
	escape_print(out, text, also);
	if (!fclose(out))
		return copy;
	free(copy);
	return NULL;
}

size_t escape_width(const char *text)
{
	size_t width = 0;

	for (; *text && (u8)*text < 0x80; text++)
		width++;
	while (*text) {
		u32 code;
		int len = decode((const u8 *)text, &code);
		int columns = len > 1 ? wcwidth((wchar_t)code) : 1;

		width += columns < 0 ? 1 : columns;
		text += len ?: 1;
	}
	return width;
}
