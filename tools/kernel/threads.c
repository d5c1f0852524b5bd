// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/android.h"
#include "kernel/session.h"
#include "kernel/threads.h"
#include "util/row.h"

#define STAT_CPU_FIELD	39
/* A running thread can move between a CPU and a run queue while we look, so try several times. */
#define LOCATE_TRIES	3

static enum whereabouts from_letter(char state)
{
	switch (state) {
	case 'R':
		return THREAD_RUNNING;
	case 'D':
		return THREAD_BLOCKED;
	case 'I':
	case 'P':
		return THREAD_IDLE;
	case 'T':
	case 't':
		return THREAD_STOPPED;
	case 'Z':
		return THREAD_ZOMBIE;
	case 'X':
		return THREAD_GONE;
	default:
		return THREAD_SLEEPING;
	}
}

/* "TID (COMM) STATE ...", where COMM may have any byte in it. */
static void read_state(struct thread *thread)
{
	char text[1024], *open, *p;

	file_read(text, sizeof(text), "/proc/%d/task/%d/stat", thread->tid, thread->tid);
	open = strchr(text, '(');
	p = strrchr(text, ')');
	thread->where = open && p && p[1] ? from_letter(p[2]) : THREAD_GONE;
	if (thread->where == THREAD_GONE)
		return;
	snprintf(thread->comm, sizeof(thread->comm), "%.*s", (int)(p - open - 1), open + 1);
	for (int field = 2; p && field < STAT_CPU_FIELD; field++)
		p = strchr(p + 1, ' ');
	thread->cpu = p ? (int)strtol(p, NULL, 10) : -1;
}

static int set_stack(struct thread *thread, struct span stack)
{
	free(thread->stack);
	thread->stack = stack.len ? strndup(stack.at, stack.len) : NULL;
	return stack.len && !thread->stack ? -ENOMEM : 0;
}

/* Each line is "[<0>] SYMBOL". */
static int read_stack(struct thread *thread, struct error *error)
{
	char text[16 << 10], *rest = text, *to = text;
	int len = file_read(text, sizeof(text), "/proc/%d/task/%d/stack", thread->tid, thread->tid);

	if (len == -EACCES || len == -EPERM)
		return fail(error, len, "only root can read a thread's stack; %s",
			    how_to_be_root(is_android()));
	if (len == -ENOENT && access("/proc/self/stack", F_OK))
		return fail(error, len, "this kernel has no /proc/PID/stack, which comes with CONFIG_STACKTRACE");

	for (char *line; (line = strsep(&rest, "\n")) && strchr(line, ' ');) {
		const char *symbol = strchr(line, ' ') + 1;
		size_t size;

		/* Never print a raw kernel address. */
		symbol = starts_with(symbol, "0x") ? WC_UNKNOWN : symbol;
		size = strlen(symbol);
		if (to > text)
			*to++ = ';';
		to = (char *)memmove(to, symbol, size) + size;
	}
	return set_stack(thread, span_between(text, to));
}

/*
 * /proc/PID/stack is valid only for a thread that is off its CPU, so read the state after the
 * stack.
 */
static int look_at(struct thread *thread, struct error *error)
{
	int err = read_stack(thread, error);

	read_state(thread);
	if (!thread->stack && thread->where > THREAD_RUNNABLE && thread->where < THREAD_ZOMBIE) {
		err = err ?: read_stack(thread, error);
		read_state(thread);
	}
	return err;
}

static int add_thread(struct array *threads, int tid, struct error *error)
{
	struct thread *thread = array_add(threads, sizeof(*thread));

	if (!thread)
		return -ENOMEM;
	thread->tid = tid;
	return look_at(thread, error);
}

static int each_number(const char *path, struct array *threads, typeof(threads_add) *add,
		       struct error *error)
{
	DIR *folder = opendir(path);
	const struct dirent *entry;
	int err = 0;

	if (!folder)
		return errno == ENOENT ? -ESRCH : -errno;
	while (!err && (entry = readdir(folder)))
		if (is_digit(*entry->d_name))
			err = add(threads, (int)strtol(entry->d_name, NULL, 10), error);
	closedir(folder);
	return err;
}

static int add_process(struct array *threads, int pid, struct error *error)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	return each_number(path, threads, add_thread, error);
}

int threads_add(struct array *threads, int pid, struct error *error)
{
	char status[1024], leader[32];

	if (file_read(status, sizeof(status), "/proc/%d/status", pid) <= 0)
		return -ESRCH;
	snprintf(leader, sizeof(leader), "\nTgid:\t%d\n", pid);
	return strstr(status, leader) ? add_process(threads, pid, error) : add_thread(threads, pid, error);
}

static int add_other(struct array *threads, int pid, struct error *error)
{
	int err = pid == getpid() ? 0 : add_process(threads, pid, error);

	return err == -ESRCH ? 0 : err;
}

int threads_add_all(struct array *threads, struct error *error)
{
	return each_number("/proc", threads, add_other, error);
}

bool threads_any_running(const struct array *threads)
{
	const struct thread *thread;

	array_for_each(thread, threads)
		if (thread->where == THREAD_RUNNING)
			return true;
	return false;
}

/*
 * The module reports ids of the initial pid namespace, which may not be ours, so compare names
 * too.
 */
static bool is_on_cpu(const struct thread *thread, struct fields *fields)
{
	struct span comm = fields_find(fields, "task");

	return fields_number_or(fields, "pid", -1) == thread->tid && comm.at &&
	       !strncmp(thread->comm, comm.at, comm.len);
}

static int read_cpu(void *threads, char *line, char *end)
{
	struct thread *thread;
	struct fields fields;
	struct span state;
	int cpu, err = 0;

	if (!fields_parse(&fields, line, end))
		return -EBADMSG;
	state = fields_text(&fields, "state");
	cpu = (int)fields_number(&fields, "cpu");

	array_for_each(thread, (struct array *)threads) {
		if (thread->where != THREAD_RUNNING)
			continue;
		if (span_is(state, "unreachable") && thread->cpu == cpu)
			thread->where = THREAD_UNREACHABLE;
		else if (is_on_cpu(thread, &fields))
			thread->where = span_is(state, "user") ? THREAD_IN_USER : THREAD_IN_KERNEL;
		else
			continue;
		thread->cpu = cpu;
		err = err ?: set_stack(thread, fields_find(&fields, "stack"));
	}
	return err;
}

/* In another pid namespace, a thread that no CPU seems to have may be on one all the same. */
static bool shares_modules_pids(void)
{
	const ino_t initial_namespace = 0xeffffffc;	/* the kernel's PROC_PID_INIT_INO */
	struct stat st;

	return stat("/proc/self/ns/pid", &st) || st.st_ino == initial_namespace;
}

int threads_locate(struct array *threads, struct error *error)
{
	struct thread *thread;
	int err = 0;

	for (int try = 1; try <= LOCATE_TRIES && !err && threads_any_running(threads); try++) {
		err = module_read("running", read_cpu, threads, error);
		array_for_each(thread, threads) {
			if (err || thread->where != THREAD_RUNNING)
				continue;
			err = look_at(thread, error);
			if (try == LOCATE_TRIES && thread->where == THREAD_RUNNING && shares_modules_pids())
				thread->where = THREAD_RUNNABLE;
		}
	}
	return err;
}

void threads_free(struct array *threads)
{
	struct thread *thread;

	array_for_each(thread, threads)
		free(thread->stack);
	free(threads->items);
}
