// SPDX-License-Identifier: GPL-2.0-or-later
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fixture.h"
#include "kernel/intel_pstate.h"

static char folder[64], rows[2048];

static void set(const char *path, const char *text)
{
	FILE *file = fopen(path, "w");

	cr_assert(file, "%s", path);
	fprintf(file, "%s\n", text);
	fclose(file);
}

/* One CPU that goes from 800 MHz to 3000 MHz, or 4000 MHz with turbo, as the driver starts it. */
static void make_folder(void)
{
	snprintf(folder, sizeof(folder), P_tmpdir "/whocalled-cpu-XXXXXX");
	cr_assert(mkdtemp(folder) && !chdir(folder));
	cr_assert(!mkdir("intel_pstate", 0700) && !mkdir("cpufreq", 0700) && !mkdir("cpufreq/policy0", 0700));
	set("intel_pstate/status", "active");
	set("intel_pstate/max_perf_pct", "100");
	set("intel_pstate/min_perf_pct", "20");
	set("intel_pstate/no_turbo", "0");
	set("intel_pstate/num_pstates", "33");
	set("intel_pstate/turbo_pct", "31");
	set("cpufreq/policy0/cpuinfo_min_freq", "800000");
	set("cpufreq/policy0/cpuinfo_max_freq", "4000000");
}

static int remove_entry(const char *path, const struct stat *st __maybe_unused, int type __maybe_unused,
			struct FTW *walk __maybe_unused)
{
	return remove(path);
}

static void remove_folder(void)
{
	nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
	fixture_free();
}

TestSuite(intel_pstate, .init = make_folder, .fini = remove_folder);

static int keep_row(void *data __maybe_unused, char *line, char *end __maybe_unused)
{
	sprintf(strchr(rows, '\0'), "%s\n", line);
	return 0;
}

static const char *read_rows(void)
{
	*rows = '\0';
	cr_assert_eq(intel_pstate_each_row(folder, keep_row, NULL), 0);
	return rows;
}

Test(intel_pstate, the_defaults_limit_nothing)
{
	cr_expect_str_empty(read_rows());
	set("intel_pstate/no_turbo", "1");
	set("intel_pstate/turbo_pct", "0");
	cr_expect_str_empty(read_rows());
}

Test(intel_pstate, percentages_are_rows_in_active_mode_only)
{
	set("intel_pstate/max_perf_pct", "50");
	set("intel_pstate/min_perf_pct", "30");
	cr_expect(strstr(read_rows(), "object=policy0/max value=2000000 "), "%s", rows);
	cr_expect(strstr(rows, "object=policy0/min value=1200000 "), "%s", rows);
	set("intel_pstate/status", "passive");
	cr_expect_str_empty(read_rows());
}

Test(intel_pstate, no_turbo_is_a_row_in_both_modes_and_leaves_percentages_as_they_were)
{
	set("intel_pstate/no_turbo", "1");
	set("intel_pstate/max_perf_pct", "50");
	set("cpufreq/policy0/cpuinfo_max_freq", "3000000");
	cr_expect(strstr(read_rows(), "value=2000000 "), "%s", rows);
	set("intel_pstate/status", "passive");
	cr_expect(strstr(read_rows(), "effective=3000000 cpus=0 setting=intel_pstate/no_turbo "), "%s", rows);
	set("intel_pstate/status", "off");
	cr_expect_str_empty(read_rows());
}

#define REQUEST(khz) \
	"watch=freq-qos object=policy0/max value=" khz " winner=1 age_ns=1 id=1 effective=" khz " caller=f\n"

Test(intel_pstate, the_stricter_of_a_setting_and_a_request_wins)
{
	const char *table;

	set("intel_pstate/max_perf_pct", "50");
	read_rows();
	keep_row(NULL, REQUEST("2500000"), NULL);
	feed(rows);
	table = render(format_named("table"), DEFAULT_KEYS);
	cr_expect(strstr(table, "max: 2000 MHz\n  > 2000 MHz  ?  unexplained by any request: set by intel_pstate/max_perf_pct\n    2500 MHz  f"),
		  "%s", table);

	fixture_free();
	read_rows();
	keep_row(NULL, REQUEST("1000000"), NULL);
	feed(rows);
	table = render(format_named("table"), DEFAULT_KEYS);
	cr_expect(strstr(table, "max: 1000 MHz\n  > 1000 MHz  f") && strstr(table, "\n    2000 MHz  ?"), "%s", table);
}
