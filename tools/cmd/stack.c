// SPDX-License-Identifier: GPL-2.0-or-later
#include "cmd/live_cmd.h"
#include "kernel/load.h"
#include "kernel/threads.h"
#include "output/escape.h"

#define THREADS_NAMED 8

struct stack_command {
	struct array pids;
	bool all;
	const char *module_path;
};

/* Threads with the same state and stack, which are adjacent in the sorted array. */
struct group {
	const struct thread *first;
	size_t count;
};

static const char *const places[] = {
	[THREAD_IN_KERNEL]	= "running in the kernel",
	[THREAD_IN_USER]	= "running in user mode",
	[THREAD_UNREACHABLE]	= "stack unknown, as interrupts stay off",
	[THREAD_RUNNING]	= "running or runnable, stack unknown",
	[THREAD_RUNNABLE]	= "waiting for a CPU",
	[THREAD_BLOCKED]	= "in uninterruptible sleep",
	[THREAD_SLEEPING]	= "sleeping",
	[THREAD_IDLE]		= "idle",
	[THREAD_STOPPED]	= "stopped",
	[THREAD_ZOMBIE]		= "exited, and not yet waited for",
	[THREAD_GONE]		= "exited",
};

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct stack_command *stack = state->input;
	int *pid;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &stack->module_path;
		break;
	case 'a':
		stack->all = true;
		break;
	case ARGP_KEY_ARG:
		pid = array_add(&stack->pids, sizeof(*pid));
		if (pid)
			*pid = (int)option_number(state, "PID", arg, INT32_MAX);
		else
			argp_failure(state, STATUS_FAILED, ENOMEM, "options");
		break;
	case ARGP_KEY_END:
		if (stack->all == !!stack->pids.count)
			argp_error(state, "name processes or threads by their ids, or give --all");
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

static const struct argp stack_argp = {
	.options = (const struct argp_option []){ { "all", 'a', NULL, 0, "Every thread", 0 }, {} },
	.parser = parse_option,
	.args_doc = "PID...\n--all",
	.doc = "Show where threads are in the kernel now, whether they are asleep or running on another CPU. The id of a process selects all its threads. Threads with the same stack are shown together.",
	.children = (const struct argp_child []){ { &module_argp, 0, NULL, 0 }, {} },
};

static const char *stack_of(const struct thread *thread)
{
	return thread->where == THREAD_RUNNING ? "" : thread->stack ?: "";
}

static int compare_places(const struct thread *a, const struct thread *b)
{
	return COMPARE(a->where, b->where) ?: strcmp(stack_of(a), stack_of(b));
}

static int compare_threads(const void *a, const void *b)
{
	return compare_places(a, b) ?:
	       COMPARE(((const struct thread *)a)->tid, ((const struct thread *)b)->tid);
}

/*
 * Running threads first, then those in uninterruptible sleep; within a state, the largest
 * group first.
 */
static int compare_groups(const void *left, const void *right)
{
	const struct group *a = left, *b = right;

	return COMPARE(a->first->where, b->first->where) ?: COMPARE(b->count, a->count) ?:
	       COMPARE(a->first->tid, b->first->tid);
}

static void print_group(const struct group *group, size_t most)
{
	char *rest = *stack_of(group->first) ? group->first->stack : NULL;

	if (group->count > 1)
		printf("%zu threads ", group->count);
	printf("%s: ", places[group->first->where]);
	for (size_t i = 0; i < MIN(group->count, most); i++) {
		const struct thread *thread = group->first + i;

		fputs(i ? ", " : "", stdout);
		escape_print(stdout, thread->comm, "");
		printf(" (%d)", thread->tid);
		if (thread->where <= THREAD_UNREACHABLE)
			printf(" on CPU %d", thread->cpu);
	}
	if (group->count > most)
		printf(" and %zu more", group->count - most);

	for (const char *frame; (frame = strsep(&rest, ";"));) {
		fputs("\n    ", stdout);
		escape_print(stdout, frame, "");
	}
	fputs("\n\n", stdout);
}

static int print_threads(struct array *threads, bool all)
{
	struct group *group = NULL;
	struct array groups = {};
	struct thread *thread;
	int err = 0;

	array_sort(threads, sizeof(*thread), compare_threads);
	array_for_each(thread, threads) {
		if (all && thread->where == THREAD_GONE)
			break;
		if (!group || compare_places(group->first, thread))
			group = array_add(&groups, sizeof(*group));
		if (!group) {
			err = -ENOMEM;
			break;
		}
		group->first = thread - group->count++;
	}
	array_sort(&groups, sizeof(*group), compare_groups);
	array_for_each(group, &groups)
		print_group(group, all ? THREADS_NAMED : SIZE_MAX);
	free(groups.items);
	return err;
}

enum status cmd_stack(int argc, char **argv)
{
	struct stack_command stack = {};
	enum status status = STATUS_OK;
	struct array threads = {};
	struct error error = {};
	int err = 0, *pid;

	if (argp_parse(&stack_argp, argc, argv, 0, NULL, &stack))
		return STATUS_MISUSE;

	if (stack.all)
		err = threads_add_all(&threads, &error);
	array_for_each(pid, &stack.pids) {
		err = err ?: threads_add(&threads, *pid, &error);
		if (err == -ESRCH) {
			status = say(fail(&error, err, "there is no process or thread %d", *pid), &error, status);
			err = 0;
		}
	}
	/* Only a running thread needs the module, and the others are worth showing without it. */
	if (!err && threads_any_running(&threads))
		status = say(module_load(stack.module_path, &error) ?: threads_locate(&threads, &error),
			     &error, status);
	status = say(err ?: print_threads(&threads, stack.all), &error, status);

	threads_free(&threads);
	free(stack.pids.items);
	return flush_output(status);
}
