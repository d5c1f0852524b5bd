// SPDX-License-Identifier: GPL-2.0-or-later
#include <strings.h>

#include "util/quantity.h"
#include "util/span.h"

static const struct {
	const char *name;
	struct quantity size;
} units[] = {
	{ "Hz", { 1, DIMENSION_HZ } }, { "kHz", { 1000, DIMENSION_HZ } },
	{ "MHz", { 1000000, DIMENSION_HZ } }, { "GHz", { 1000000000, DIMENSION_HZ } },
	{ "ns", { 1, DIMENSION_NS } }, { "us", { NSEC_PER_USEC, DIMENSION_NS } },
	{ "ms", { NSEC_PER_MSEC, DIMENSION_NS } }, { "s", { NSEC_PER_SEC, DIMENSION_NS } },
	{ "min", { 60 * NSEC_PER_SEC, DIMENSION_NS } }, { "h", { 3600 * NSEC_PER_SEC, DIMENSION_NS } },
	{ "B", { 1, DIMENSION_BYTES } },
	{ "K", { 1 << 10, DIMENSION_BYTES } }, { "KB", { 1 << 10, DIMENSION_BYTES } },
	{ "KiB", { 1 << 10, DIMENSION_BYTES } },
	{ "M", { 1 << 20, DIMENSION_BYTES } }, { "MB", { 1 << 20, DIMENSION_BYTES } },
	{ "MiB", { 1 << 20, DIMENSION_BYTES } },
	{ "G", { 1 << 30, DIMENSION_BYTES } }, { "GB", { 1 << 30, DIMENSION_BYTES } },
	{ "GiB", { 1 << 30, DIMENSION_BYTES } },
};

struct quantity quantity_unit(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (!strcasecmp(name, units[i].name))
			return units[i].size;
	return (struct quantity){ 1, DIMENSION_NONE };
}

bool quantity_parse(const char *text, struct quantity *quantity)
{
	const char *p = text;
	s64 fraction, unit;
	bool has_digits;
	u64 whole = 0;

	quantity->dimension = DIMENSION_NONE;
	if (take_integer(&p, &quantity->number) && !*p)
		return true;
	p = text;
	has_digits = take_decimal(&p, &whole);
	fraction = take(&p, ".") ? take_fraction(&p) : 0;
	*quantity = quantity_unit(skip_spaces(p));
	unit = quantity->number;
	if (!quantity->dimension || (fraction ? unit == 1 : !has_digits))
		return false;
	fraction = fraction * (unit / NSEC_PER_SEC) + fraction * (unit % NSEC_PER_SEC) / NSEC_PER_SEC;
	return !__builtin_mul_overflow(whole, unit, &quantity->number) &&
	       !__builtin_add_overflow(quantity->number, fraction, &quantity->number);
}
