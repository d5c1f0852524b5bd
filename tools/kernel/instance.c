// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/file.h>
#include <tracefs.h>
#include <unistd.h>

#include "kernel/instance.h"
#include "kernel/tracepoints.h"
#include "trace/abi.h"

#define HEX		"[0-9a-f]"
#define OUR_NAMES	WC_NAME "-t" HEX HEX HEX HEX HEX HEX HEX HEX

struct instance {
	struct tracefs_instance *tracefs;
	int keeper;		/* free_buffer: when it closes, the kernel stops and shrinks the buffer */
	int pipe;		/* trace_pipe, which is only polled */
	int nr_cpus;
	struct tracefs_cpu **cpus;
};

/*
 * Locks the instances folder, so that instances_sweep() cannot remove an instance that another
 * run has made but not yet opened. closedir() unlocks it.
 */
static DIR *lock_instances(const char *tracefs)
{
	char path[PATH_MAX];
	DIR *folder;

	snprintf(path, sizeof(path), "%s/instances", tracefs);
	folder = opendir(path);
	if (folder)
		flock(dirfd(folder), LOCK_EX);
	return folder;
}

void instances_sweep(void)
{
	const struct dirent *entry;
	const char *tracefs;
	DIR *folder;

	if (tracefs_tracing_dir_is_mounted(false, &tracefs) != 1)
		return;
	folder = lock_instances(tracefs);
	if (!folder)
		return;
	while ((entry = readdir(folder)))
		if (!fnmatch(OUR_NAMES, entry->d_name, 0))
			unlinkat(dirfd(folder), entry->d_name, AT_REMOVEDIR);
	closedir(folder);
}

static int make_and_hold(struct instance *instance, const char *token, struct error *error)
{
	const char *tracefs = tracefs_folder(error);
	DIR *lock = tracefs ? lock_instances(tracefs) : NULL;
	char name[64];
	int err = 0;

	if (!tracefs)
		return -ENOENT;
	snprintf(name, sizeof(name), WC_NAME "-%s", token);
	instance->tracefs = lock ? tracefs_instance_create(name) : NULL;
	if (instance->tracefs)
		instance->keeper = tracefs_instance_file_open(instance->tracefs, "free_buffer",
							      O_WRONLY | O_CLOEXEC);
	if (instance->keeper < 0)
		err = fail(error, -EIO, "cannot make an instance in %s: %m", tracefs);
	if (lock)
		closedir(lock);
	return err;
}

static int set(struct instance *instance, const char *file, const char *text, struct error *error)
{
	if (tracefs_instance_file_write(instance->tracefs, file, text) < 0)
		return fail(error, -EIO, "tracefs does not take '%s' for %s: %m", text, file);
	return 0;
}

static int open_buffers(struct instance *instance, struct error *error)
{
	char path[32];
	int count = 0;

	do
		snprintf(path, sizeof(path), "per_cpu/cpu%d", ++count);
	while (tracefs_dir_exists(instance->tracefs, path));

	instance->cpus = calloc(count, sizeof(void *));
	if (!instance->cpus)
		return -ENOMEM;
	for (int cpu = 0; cpu < count; cpu++, instance->nr_cpus++) {
		instance->cpus[cpu] = tracefs_cpu_open(instance->tracefs, cpu, true);
		if (!instance->cpus[cpu])
			return fail(error, -EIO, "cannot open the trace buffer of CPU %d: %m", cpu);
	}
	instance->pipe = tracefs_instance_file_open(instance->tracefs, "trace_pipe", O_RDONLY | O_CLOEXEC);
	return instance->pipe < 0 ? fail(error, -EIO, "cannot open trace_pipe: %m") : 0;
}

int instance_create(struct instance **result, const char *token, size_t buffer_kb,
		    struct error *error)
{
	/* A new instance inherits the top-level options, so set each one that matters. */
	static const char *const settings[][2] = {
		{ "trace_clock", "boot" },	/* the module's clock, and the same on all CPUs */
		{ "trace_options", "nostacktrace" },
		{ "trace_options", "nouserstacktrace" },
		/* Only this mode marks losses in the pages. */
		{ "trace_options", "overwrite" },
		/* Our events name their task, so the scheduler need not be traced for that. */
		{ "trace_options", "norecord-cmd" },
		/* With this option, poll() says at once that there are events. */
		{ "trace_options", "noblock" },
		{ "trace_options", "disable_on_free" },
	};
	struct instance *instance = calloc(1, sizeof(*instance));
	char size[32];
	int err;

	*result = instance;
	if (!instance)
		return -ENOMEM;
	instance->keeper = instance->pipe = -1;
	err = make_and_hold(instance, token, error);
	for (size_t i = 0; i < ARRAY_SIZE(settings); i++)
		err = err ?: set(instance, settings[i][0], settings[i][1], error);
	snprintf(size, sizeof(size), "%zu", buffer_kb);
	return err ?: set(instance, "buffer_size_kb", size, error) ?: open_buffers(instance, error);
}

void instance_remove(struct instance *instance)
{
	if (!instance)
		return;
	for (int cpu = 0; cpu < instance->nr_cpus; cpu++)
		tracefs_cpu_close(instance->cpus[cpu]);
	if (instance->keeper >= 0)
		close(instance->keeper);
	if (instance->pipe >= 0)
		close(instance->pipe);
	if (instance->tracefs)
		tracefs_instance_destroy(instance->tracefs);
	tracefs_instance_free(instance->tracefs);
	free(instance->cpus);
	free(instance);
}

int instance_enable(struct instance *instance, const char *event, const char *filter,
		    struct error *error)
{
	char filter_file[64], enable_file[64];

	snprintf(filter_file, sizeof(filter_file), "events/" WC_NAME "/%s/filter", event);
	snprintf(enable_file, sizeof(enable_file), "events/" WC_NAME "/%s/enable", event);
	return set(instance, "tracing_on", "0", error) ?: set(instance, filter_file, filter, error) ?:
	       set(instance, enable_file, "1", error) ?: set(instance, "tracing_on", "1", error);
}

void instance_stop(struct instance *instance)
{
	tracefs_trace_off(instance->tracefs);
}

int instance_fd(const struct instance *instance)
{
	return instance->pipe;
}

int instance_cpus(const struct instance *instance)
{
	return instance->nr_cpus;
}

size_t instance_page_size(const struct instance *instance)
{
	return tracefs_cpu_read_size(instance->cpus[0]);
}

int instance_read_page(struct instance *instance, int cpu, void *page, struct error *error)
{
	int len = tracefs_cpu_read(instance->cpus[cpu], page, true);

	/* A CPU that has never been online has no buffer. */
	if (len < 0 && errno != EAGAIN && errno != EINTR && errno != ENODEV)
		return fail(error, -errno, "cannot read the buffer of CPU %d: %m", cpu);
	return len > 0;
}

char *instance_text(struct instance *instance, const char *file)
{
	return tracefs_instance_file_read(instance->tracefs, file, NULL);
}

/* clock_gettime() would differ from it in a time namespace. */
u64 instance_now(struct instance *instance)
{
	char *stats = instance_text(instance, "per_cpu/cpu0/stats");
	const char *p = stats ? strstr(stats, "now ts:") : NULL;
	u64 seconds, now = 0;

	if (p) {
		p = skip_spaces(p + strlen("now ts:"));
		if (take_decimal(&p, &seconds) && take(&p, "."))
			now = seconds * NSEC_PER_SEC + take_fraction(&p);
	}
	free(stats);
	return now;
}

static int add_loss(void *lost, char *line, char *end __maybe_unused)
{
	const char *p = line;
	u64 count;

	if ((take(&p, "overrun: ") || take(&p, "commit overrun: ") || take(&p, "dropped events: ")) &&
	    take_decimal(&p, &count))
		*(s64 *)lost += (s64)count;
	return 0;
}

s64 instance_lost(struct instance *instance)
{
	s64 lost = 0;

	for (int cpu = 0; cpu < instance->nr_cpus; cpu++) {
		char file[40], *text;

		snprintf(file, sizeof(file), "per_cpu/cpu%d/stats", cpu);
		text = instance_text(instance, file);
		text_each_line(text, text ? strlen(text) : 0, add_loss, &lost);
		free(text);
	}
	return lost;
}
