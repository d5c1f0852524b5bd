// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * In active mode the driver clamps P-states to max_perf_pct and min_perf_pct after the QoS
 * requests have been applied. In passive mode those two are QoS requests. no_turbo never is.
 */
#include <dirent.h>

#include "kernel/intel_pstate.h"
#include "trace/abi.h"
#include "util/span.h"

/* The step between P-states, on the processors that have num_pstates. */
#define PSTATE_KHZ 100000

struct driver {
	const char *folder;
	line_fn visit;
	void *data;
	s64 max_pct, min_pct;	/* 100 and 0 if they limit nothing */
	bool no_turbo;
};

/* Returns the number in a file of the CPU folder's @group, or 0 if there is none. */
static s64 read_number(const struct driver *driver, const char *group, const char *file)
{
	char text[32];
	const char *p = text;
	u64 number = 0;

	file_read(text, sizeof(text), "%s/%s/%s", driver->folder, group, file);
	take_decimal(&p, &number);
	return (s64)MIN(number, INT32_MAX);
}

/* The turbo frequency, which the percentages are of. With no_turbo, cpuinfo_max_freq may be less. */
static s64 turbo_khz(const struct driver *driver, const char *policy)
{
	s64 steps = driver->no_turbo ? read_number(driver, "intel_pstate", "num_pstates") - 1 : 0;

	return MAX(read_number(driver, policy, "cpuinfo_max_freq"),
		   read_number(driver, policy, "cpuinfo_min_freq") + steps * PSTATE_KHZ);
}

static int send_row(const struct driver *driver, u64 cpu, const char *limit, s64 khz, const char *setting)
{
	char row[256];
	int len = snprintf(row, sizeof(row),
			   "watch=freq-qos object=policy%llu/%s value=%lld winner=1 age_ns=0 winning_ns=0 effective=%lld cpus=%llu setting=intel_pstate/%s unexplained=1 caller=" WC_UNKNOWN,
			   cpu, limit, khz, khz, cpu, setting);

	return driver->visit(driver->data, row, row + len);
}

/* The driver has a policy for each CPU. The policy's own limits overrule the percentages. */
static int visit_policy(const struct driver *driver, u64 cpu)
{
	char policy[48];
	s64 top, base, least, most;
	int err = 0;

	snprintf(policy, sizeof(policy), "cpufreq/policy%llu", cpu);
	top = read_number(driver, policy, "cpuinfo_max_freq");
	/* The policy of an offline CPU cannot be read. */
	if (!top)
		return 0;
	base = read_number(driver, policy, "base_frequency") ?: top;
	least = read_number(driver, policy, "scaling_min_freq");
	most = read_number(driver, policy, "scaling_max_freq") ?: top;

	if (driver->no_turbo)
		err = send_row(driver, cpu, "max", MIN(base, top), "no_turbo");
	if (driver->max_pct < 100 && !err)
		err = send_row(driver, cpu, "max", MAX(turbo_khz(driver, policy) * driver->max_pct / 100, least),
			       "max_perf_pct");
	if (driver->min_pct && !err)
		err = send_row(driver, cpu, "min", MIN(turbo_khz(driver, policy) * driver->min_pct / 100, most),
			       "min_perf_pct");
	return err;
}

/* Returns whether any setting limits anything. */
static bool read_settings(struct driver *driver)
{
	char status[16], turbo_share[16];

	file_read(status, sizeof(status), "%s/intel_pstate/status", driver->folder);
	if (!starts_with(status, "active") && !starts_with(status, "passive"))
		return false;
	/* A processor that has no turbo range also reports no_turbo. */
	file_read(turbo_share, sizeof(turbo_share), "%s/intel_pstate/turbo_pct", driver->folder);
	driver->no_turbo = read_number(driver, "intel_pstate", "no_turbo") && !starts_with(turbo_share, "0");
	if (starts_with(status, "active")) {
		driver->max_pct = MIN(read_number(driver, "intel_pstate", "max_perf_pct") ?: 100, 100);
		driver->min_pct = MIN(read_number(driver, "intel_pstate", "min_perf_pct"), 100);
	}
	/* min_perf_pct starts at the first CPU's lowest P-state, rounded down. */
	if (turbo_khz(driver, "cpufreq/policy0") * driver->min_pct / 100 <=
	    read_number(driver, "cpufreq/policy0", "cpuinfo_min_freq"))
		driver->min_pct = 0;
	return driver->no_turbo || driver->max_pct < 100 || driver->min_pct;
}

int intel_pstate_each_row(const char *folder, line_fn visit, void *data)
{
	struct driver driver = { .folder = folder, .visit = visit, .data = data, .max_pct = 100 };
	const struct dirent *entry;
	char path[PATH_MAX];
	DIR *policies;
	int err = 0;

	snprintf(path, sizeof(path), "%s/cpufreq", folder);
	policies = read_settings(&driver) ? opendir(path) : NULL;
	if (!policies)
		return 0;
	while (!err && (entry = readdir(policies))) {
		const char *p = entry->d_name;
		u64 cpu;

		if (take(&p, "policy") && take_decimal(&p, &cpu))
			err = visit_policy(&driver, cpu);
	}
	closedir(policies);
	return err;
}
