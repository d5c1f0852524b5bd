// SPDX-License-Identifier: GPL-2.0-only
/*
 * model_files SEED OPERATIONS ROUNDS
 *	Has processes open files that pin modules, take them from each other, close them and exit.
 *	After each round it checks the modules watch against its own ledger. It needs wc_refs and
 *	a node for it called "chrdev", and it uses loop if that is a module.
 */
#define _GNU_SOURCE
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "model_run.h"
#include "work.h"

#define WORKERS	5
#define FILES	16
/* File N is this descriptor plus N, in each process that has it. */
#define FIRST_FD 100
/* The watch is started again after this many rounds. */
#define EPOCH	50

enum way { MISC, CHARACTER, SOCKET, ANONYMOUS, LOOP_CONTROL, BLOCK, WAYS };

/* A file has one or two references, each with its caller. "*" is any function of vmlinux. */
static const struct {
	const char *module, *path, *callers[2];
} ways[WAYS] = {
	[MISC] = { "wc_refs", "/dev/wc_refs", { "misc_open" } },
	[CHARACTER] = { "wc_refs", "chrdev", { "chrdev_open", "chrdev_open" } },
	[SOCKET] = { "wc_refs", NULL, { "*", "create_socket [wc_refs]" } },
	[ANONYMOUS] = { "wc_refs", NULL, { "wc_make_file [wc_refs]" } },
	[LOOP_CONTROL] = { "loop", "/dev/loop-control", { "misc_open" } },
	[BLOCK] = { "loop", "/dev/loop0", { "blkdev_open" } },
};

static struct file {
	unsigned int open_in;	/* a bit for each worker */
	enum way way;
	pid_t opener;
} files[FILES];

struct order {
	enum { OPEN, TAKE, CLOSE, EXIT } action;
	int fd, detail;		/* the way to open it, or the process to take it from */
};

static struct worker {
	pid_t pid;
	int socket;
} workers[WORKERS];

static int open_by(enum way way)
{
	int parent, fd;

	if (way == SOCKET)
		return socket(AF_IPX, SOCK_DGRAM, 0);
	if (way != ANONYMOUS)
		return open(ways[way].path, O_RDONLY);
	parent = (int)must(open_by(CHARACTER), "chrdev");
	fd = ioctl(parent, 0);
	close(parent);
	return fd;
}

static int take_from(pid_t pid, int fd)
{
	int process = (int)must(syscall(SYS_pidfd_open, pid, 0), "pidfd_open");

	fd = syscall(SYS_pidfd_getfd, process, fd, 0);
	close(process);
	return fd;
}

static void work(int director)
{
	struct order order;
	int fd;

	while (read(director, &order, sizeof(order)) == sizeof(order) && order.action != EXIT) {
		fd = order.action == OPEN ? open_by(order.detail) :
		     order.action == TAKE ? take_from(order.detail, order.fd) : order.fd;
		if (order.action != CLOSE)
			must(dup2((int)must(fd, "no file"), order.fd), "dup2");
		must(close(fd), "close");
		must(write(director, "", 1), "reply");
	}
	_exit(0);
}

static void hire(struct worker *worker)
{
	int ends[2];

	must(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), "socketpair");
	worker->pid = (pid_t)must(fork(), "fork");
	if (!worker->pid) {
		close(ends[0]);
		work(ends[1]);
	}
	close(ends[1]);
	worker->socket = ends[0];
}

static void give(int worker, struct order order)
{
	char reply;

	must(write(workers[worker].socket, &order, sizeof(order)), "order");
	if (read(workers[worker].socket, &reply, 1) != (order.action != EXIT))
		errx(2, "a worker died");
}

static void dismiss(int worker)
{
	give(worker, (struct order){ .action = EXIT });
	must(waitpid(workers[worker].pid, NULL, 0), "waitpid");
	close(workers[worker].socket);
	for (int i = 0; i < FILES; i++)
		files[i].open_in &= ~(1U << worker);
}

static pid_t first_holder(const struct file *file)
{
	return workers[__builtin_ctz(file->open_in)].pid;
}

/* Old kernels give all the openers of a block device one reference, so it has only one. */
static enum way choose_way(enum way count)
{
	enum way way = random() % count;

	for (int i = 0; i < FILES; i++)
		if (way == BLOCK && files[i].open_in && files[i].way == BLOCK)
			return LOOP_CONTROL;
	return way;
}

static void step(enum way nr_ways)
{
	int index = random() % FILES, worker = random() % WORKERS, fd = FIRST_FD + index;
	struct file *file = &files[index];

	if (random() % 32 == 0) {
		dismiss(worker);
		hire(&workers[worker]);
	} else if (!file->open_in) {
		*file = (struct file){ 1U << worker, choose_way(nr_ways), workers[worker].pid };
		give(worker, (struct order){ OPEN, fd, file->way });
	} else if (!(file->open_in >> worker & 1) && random() % 2) {
		give(worker, (struct order){ TAKE, fd, first_holder(file) });
		file->open_in |= 1U << worker;
	} else {
		while (!(file->open_in >> worker & 1))
			worker = (worker + 1) % WORKERS;
		give(worker, (struct order){ CLOSE, fd, 0 });
		file->open_in &= ~(1U << worker);
	}
}

static void write_reference(FILE *ledger, const struct file *file, const char *caller)
{
	char link[64], path[256];
	int length;

	snprintf(link, sizeof(link), "/proc/%d/fd/%ld", first_holder(file), FIRST_FD + (file - files));
	length = (int)must(readlink(link, path, sizeof(path)), link);
	fprintf(ledger, "value=1 owner=file:%.*s open_in=,", length, path);
	for (int i = 0; i < WORKERS; i++)
		if (file->open_in >> i & 1)
			fprintf(ledger, "%d,", workers[i].pid);
	fprintf(ledger, " tgid=%d caller=%s\n", file->opener, caller);
}

static void write_module(FILE *ledger, const char *name)
{
	fprintf(ledger, "object=%s effective_in=/sys/module/%s/refcnt\n", name, name);
	for (const struct file *file = files; file < files + FILES; file++) {
		if (!file->open_in || strcmp(ways[file->way].module, name))
			continue;
		for (int i = 0; i < 2 && ways[file->way].callers[i]; i++)
			write_reference(ledger, file, ways[file->way].callers[i]);
	}
}

static void check_round(struct tally *tally, bool has_loop)
{
	FILE *ledger = fopen("ledger", "w");

	if (!ledger)
		err(2, "ledger");
	fprintf(ledger, "operations=0\n");
	write_module(ledger, "wc_refs");
	if (has_loop)
		write_module(ledger, "loop");
	must(fclose(ledger), "ledger");
	check_files(tally, "ledger", HOLDERS);
}

int main(int argc, char **argv)
{
	bool has_loop = !access("/sys/module/loop/refcnt", F_OK);
	struct tally tally = { .watch = "modules" };

	if (argc != 4 || atol(argv[3]) < 1)
		errx(2, "usage: model_files SEED OPERATIONS ROUNDS");
	srandom(atol(argv[1]));
	for (int i = 0; i < WORKERS; i++)
		hire(&workers[i]);
	for (; tally.rounds < atol(argv[3]); tally.rounds++) {
		for (long left = random() % (2 * atol(argv[2]) / atol(argv[3]) + 1); left; left--)
			step(has_loop ? WAYS : LOOP_CONTROL);
		if (tally.rounds % EPOCH == 0)
			tell(PROBES, "%swatch modules\n", tally.rounds ? "-modules\n" : "");
		check_round(&tally, has_loop);
	}
	for (int i = 0; i < WORKERS; i++)
		dismiss(i);
	return report(&tally);
}
