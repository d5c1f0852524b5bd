// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>

#include "util/gzip.h"
#include "util/types.h"

#define GZIP_WINDOW	(16 + MAX_WBITS)
#define MEMORY_LEVEL	8

int gzip_write(FILE *out, const void *bytes, size_t len)
{
	z_stream zlib = { .next_in = (Bytef *)bytes, .avail_in = len };
	u8 chunk[BUFSIZ];
	int status;

	if (len > UINT_MAX)
		return -EFBIG;
	if (deflateInit2(&zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
			 Z_DEFAULT_STRATEGY) != Z_OK)
		return -ENOMEM;
	do {
		zlib.next_out = chunk;
		zlib.avail_out = sizeof(chunk);
		status = deflate(&zlib, Z_FINISH);
		fwrite(chunk, 1, sizeof(chunk) - zlib.avail_out, out);
	} while (status == Z_OK);
	deflateEnd(&zlib);
	return status == Z_STREAM_END ? 0 : -EIO;
}
