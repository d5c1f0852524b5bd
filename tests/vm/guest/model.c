// SPDX-License-Identifier: GPL-2.0-only
/*
 * model run WATCH SEED OPERATIONS ROUNDS WORKERS
 *	Has processes make random operations through wc_model, and checks the watch after each
 *	round. Rounds that begin with the watch off are extra.
 * model check WATCH LEDGER HOLDERS
 *	Compares two files.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model_run.h"

#define RUN		"/sys/module/wc_model/parameters/run"
#define LEDGER		"/proc/wc_model/ledger"
#define HISTORY		"/proc/wc_model/history"

#define BOARDS		3
#define MAX_WORKERS	16
/* The watch is started again after this many rounds. */
#define EPOCH		100

/* A worker that is given no steps closes what it has open, and exits. */
struct order {
	long seed, steps;
};

struct worker {
	pid_t pid;
	int orders, replies;
};

static struct worker workers[MAX_WORKERS];
static int nr_workers;

static void *obey(void *argument)
{
	const struct order *order = argument;

	tell(RUN, "steps %ld %ld\n", order->seed, order->steps);
	return NULL;
}

/* One order in eight is obeyed by a thread, which then exits. */
static void work(int cpu, int orders, int replies)
{
	struct order order;
	pthread_t thread;
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(cpu, &cpus);
	if (sched_setaffinity(0, sizeof(cpus), &cpus))
		err(2, "CPU %d", cpu);
	while (read(orders, &order, sizeof(order)) == sizeof(order) && order.steps) {
		if (order.seed % 8)
			obey(&order);
		else if (pthread_create(&thread, NULL, obey, &order) || pthread_join(thread, NULL))
			errx(2, "no thread");
		if (write(replies, "", 1) != 1)
			err(2, "reply");
	}
	tell(RUN, "close\n");
	exit(0);
}

static void hire(struct worker *worker)
{
	int orders[2], replies[2];

	fflush(stdout);
	worker->pid = pipe(orders) || pipe(replies) ? -1 : fork();
	if (worker->pid < 0)
		err(2, "no worker");
	if (!worker->pid) {
		close(orders[1]);
		work((worker - workers) % sysconf(_SC_NPROCESSORS_ONLN), orders[0], replies[1]);
	}
	close(orders[0]);
	close(replies[1]);
	worker->orders = orders[1];
	worker->replies = replies[0];
}

static void give(const struct worker *worker, struct order order)
{
	if (write(worker->orders, &order, sizeof(order)) != sizeof(order))
		err(2, "order");
}

static void dismiss(const struct worker *worker)
{
	int status;

	give(worker, (struct order){});
	if (waitpid(worker->pid, &status, 0) < 0 || status)
		errx(2, "a worker failed");
	close(worker->orders);
	close(worker->replies);
}

/* Loads the second driver, or unloads it. */
static void toggle_driver(void)
{
	int fd;

	if (!syscall(SYS_delete_module, "wc_model_b", 0))
		return;
	fd = open("/modules/wc_model_b.ko", O_RDONLY);
	if (fd < 0 || syscall(SYS_finit_module, fd, "", 0))
		err(2, "wc_model_b");
	close(fd);
}

/* What goes on while the workers are busy. Each kind comes round every few rounds. */
static void disturb(long round)
{
	if (round % 3 == 2)
		tell(RUN, "replace %ld\n", random() % BOARDS);
	/* The driver is away for two rounds in ten. */
	if (round % 10 == 6 || round % 10 == 8)
		toggle_driver();
	if (round % 4 == 0)
		free_rows(read_rows(HOLDERS));
}

static void start_round(long operations)
{
	for (int i = 0; i < nr_workers; i++)
		give(&workers[i], (struct order){ random(), operations / nr_workers + 1 });
}

static void end_round(long round)
{
	struct worker *leaver = &workers[random() % nr_workers];
	char reply;

	for (int i = 0; i < nr_workers; i++)
		if (read(workers[i].replies, &reply, 1) != 1)
			errx(2, "a worker died");
	if (round % 5 == 3) {
		dismiss(leaver);
		hire(leaver);
	}
	tell(RUN, "settle\n");
}

/* A round with no watch, and one in the middle of which it starts: with stacks every other time. */
static void start_watch(struct tally *tally, long epoch)
{
	/* A watch with no census must be on from the first operation, so it is not ours to start. */
	if (getenv("WATCH_IS_ON"))
		return;
	if (epoch)
		tell(PROBES, "-%s\n", tally->watch);
	start_round(200);
	end_round(tally->rounds++);
	start_round(200);
	tell(PROBES, "watch %s%s\n", tally->watch, epoch % 2 ? " stack" : "");
	end_round(tally->rounds++);
}

/* Three rounds in four are short, so that a fault has few operations behind it. */
static long round_size(long left, long rounds_left)
{
	if (rounds_left > 1 && random() % 4)
		return 4 + random() % 40;
	return rounds_left < 4 ? left / rounds_left : 4 * left / rounds_left;
}

static int run(struct tally *tally, long seed, long operations, long rounds)
{
	long made = 0, before = 0;

	srandom(seed);
	for (int i = 0; i < nr_workers; i++)
		hire(&workers[i]);
	for (long round = 0; round < rounds; round++) {
		if (round % EPOCH == 0) {
			start_watch(tally, round / EPOCH);
			before = check_files(tally, LEDGER, HOLDERS) - made;
		}
		start_round(made < operations ? round_size(operations - made, rounds - round) : 0);
		disturb(tally->rounds);
		end_round(tally->rounds++);
		made = check_files(tally, LEDGER, HOLDERS) - before;
	}
	for (int i = 0; i < nr_workers; i++)
		dismiss(&workers[i]);
	printf("watch=%s seed=%ld operations=%ld rounds=%ld ", tally->watch, seed, made, rounds);
	return report(tally);
}

int main(int argc, char **argv)
{
	struct tally tally = {};

	if (argc == 5 && !strcmp(argv[1], "check")) {
		tally.watch = argv[2];
		check_files(&tally, argv[3], argv[4]);
		return report(&tally);
	}
	if (argc != 7 || strcmp(argv[1], "run"))
		errx(2, "usage: model run WATCH SEED OPERATIONS ROUNDS WORKERS | check WATCH LEDGER HOLDERS");
	tally.watch = argv[2];
	tally.history = HISTORY;
	nr_workers = atoi(argv[6]);
	if (nr_workers < 1 || nr_workers > MAX_WORKERS)
		errx(2, "there can be 1 to %d workers", MAX_WORKERS);
	return run(&tally, atol(argv[3]), atol(argv[4]), atol(argv[5]));
}
