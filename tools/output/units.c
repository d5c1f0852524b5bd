// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <string.h>

#include "model/profile.h"
#include "output/units.h"
#include "trace/abi.h"

struct scale {
	double size;
	const char *name;
};

/*
 * Formats @value in the largest unit of @scales that it reaches, with one decimal if it is
 * below 10.
 */
static struct label scaled(s64 value, const struct scale *scales)
{
	double size = value < 0 ? -(double)value : (double)value;
	struct label label;

	while (scales->size > 1 && size < scales->size)
		scales++;
	snprintf(label.text, sizeof(label.text), "%.*f %s",
		 scales->size > 1 && size < 9.95 * scales->size, (double)value / scales->size,
		 scales->name);
	return label;
}

struct label duration_label(s64 ns)
{
	static const struct scale scales[] = {
		{ 3600e9, "h" }, { 60e9, "min" }, { 1e9, "s" }, { 1e6, "ms" }, { 1e3, "us" }, { 1, "ns" },
	};

	/* Use seconds up to ten minutes, so that the time can be matched against a log. */
	return scaled(ns, ns < 600 * NSEC_PER_SEC ? scales + 2 : scales);
}

struct label value_label(s64 value, const char *unit)
{
	static const struct scale bytes[] = {
		{ 1 << 30, "GiB" }, { 1 << 20, "MiB" }, { 1 << 10, "KiB" }, { 1, "B" },
	};
	bool is_freq = !strcmp(unit, UNIT_KHZ);
	struct label label;

	if (!strcmp(unit, "B"))
		return scaled(value, bytes);
	if (!strcmp(unit, "ns"))
		return duration_label(value);
	if (*unit && value == WC_DEFAULT_VALUE)
		return (struct label){ "default" };
	if (is_freq && value == INT32_MAX)
		return (struct label){ "no limit" };

	if (is_freq)
		snprintf(label.text, sizeof(label.text), "%.10g MHz", (double)value / 1000);
	else
		snprintf(label.text, sizeof(label.text), "%lld%s%s", value, *unit ? " " : "", unit);
	return label;
}

struct label effective_label(s64 value, const char *unit)
{
	return *unit && value == WC_DEFAULT_VALUE ? (struct label){ "no limit" } :
						    value_label(value, unit);
}
