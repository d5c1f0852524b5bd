// SPDX-License-Identifier: GPL-2.0-only
/*
 * Escapes control characters and leaves the rest of UTF-8 alone. string_escape_mem()
 * would either escape all of UTF-8 or let its control characters through.
 */
#include <linux/string.h>

#include "../compat/hex.h"
#include "escape.h"

#define UTF8_C1_LEAD 0xc2

static bool is_c1(u8 byte)
{
	return byte >= 0x80 && byte < 0xa0;
}

/* Is text[@i] part of a control character? A C1 control is one raw byte, or two in UTF-8. */
static bool is_control(const u8 *text, size_t i, size_t len)
{
	if (text[i] == UTF8_C1_LEAD)
		return i + 1 < len && is_c1(text[i + 1]);
	if (is_c1(text[i]))
		return !i || text[i - 1] < 0x80 || text[i - 1] == UTF8_C1_LEAD;
	return text[i] < ' ' || text[i] == 0x7f;
}

size_t wc_escape(char *out, size_t size, const char *text, size_t len, const char *also)
{
	size_t i, used = 0;

	for (i = 0; i < len && text[i] && used + WC_ESCAPED_SIZE(1) <= size; i++) {
		if (is_control((const u8 *)text, i, len) || strchr(also, text[i])) {
			out[used++] = '\\';
			out[used++] = 'x';
			used = hex_byte_pack(out + used, text[i]) - out;
		} else {
			out[used++] = text[i];
		}
	}
	out[used] = '\0';
	return used;
}
