// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * usage: make-trace text|dat|counts EVENTS
 *
 * Prints the same seeded run of kmem_cache_alloc events as ftrace text, as a
 * trace.dat of version 6, or as the number of events of each caller. A few
 * callers make most of the calls, and tasks come and go, as in a build.
 */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CPUS		4
#define NR_CALLERS	200
#define NR_SYMBOLS	100000	/* about what a distribution's kernel has */
#define NR_PIDS		2000
#define FIRST_PID	1000
#define TEXT_START	0xffffffff81000000ULL
#define FUNCTION_BYTES	0x1c0
#define PAGE_BYTES	4096
#define EVENT_ID	500
#define GAP_NS		2000
#define OPTION_TRACECLOCK 4

static const char *const comms[] = {
	"cc1", "make", "sh", "as", "ld", "kworker/u16:3", "Web Content", "systemd-journal",
};

/* As in the ring buffer, after its header word. */
struct entry {
	uint16_t type;
	uint8_t flags, preempt_count;
	int32_t pid;
	uint64_t call_site, ptr, bytes_req, bytes_alloc, gfp_flags;
	int32_t node;
};

#define FIELD(name, offset, size, sign) \
	"\tfield:" name ";\toffset:" #offset ";\tsize:" #size ";\tsigned:" #sign ";\n"

static const char *const page_format[] = {
	FIELD(" u64 timestamp", 0, 8, 0), FIELD(" local_t commit", 8, 8, 1),
	FIELD(" int overwrite", 8, 1, 1), FIELD(" char data", 16, 4080, 0), NULL
};

static const char *const event_format[] = {
	"name: kmem_cache_alloc\nID: 500\nformat:\n",
	FIELD("unsigned short common_type", 0, 2, 0), FIELD("unsigned char common_flags", 2, 1, 0),
	FIELD("unsigned char common_preempt_count", 3, 1, 0), FIELD("int common_pid", 4, 4, 1), "\n",
	FIELD("unsigned long call_site", 8, 8, 0), FIELD("const void * ptr", 16, 8, 0),
	FIELD("size_t bytes_req", 24, 8, 0), FIELD("size_t bytes_alloc", 32, 8, 0),
	FIELD("unsigned long gfp_flags", 40, 8, 0), FIELD("int node", 48, 4, 1),
	"\nprint fmt: \"call_site=%pS ptr=%p bytes_req=%zu bytes_alloc=%zu node=%d\", ",
	"(void *)REC->call_site, REC->ptr, REC->bytes_req, REC->bytes_alloc, REC->node\n", NULL
};

#define ENTRY_BYTES	(offsetof(struct entry, node) + sizeof(int32_t))
#define PER_PAGE	((PAGE_BYTES - 16) / (4 + ENTRY_BYTES))

static uint64_t mix(uint64_t n)
{
	n = (n + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
	n = (n ^ n >> 29) * 0x94d049bb133111eb;
	return n ^ n >> 32;
}

static unsigned int caller_of(uint64_t n)
{
	return mix(n) % (1 + mix(~n) % (1 + mix(n << 20) % NR_CALLERS));
}

/* Event @n is on CPU n % CPUS, where a task runs for 50 events. */
static struct entry entry_of(uint64_t n)
{
	uint64_t caller = caller_of(n), bytes = 16 << caller % 9;

	return (struct entry){
		.type = EVENT_ID,
		.pid = FIRST_PID + mix(n / CPUS / 50 * CPUS + n % CPUS) % NR_PIDS,
		.call_site = TEXT_START + caller * FUNCTION_BYTES + 0x26 + 0x40 * (mix(n) >> 63),
		.ptr = (uint32_t)mix(n),
		.bytes_req = bytes,
		.bytes_alloc = bytes,
		.node = -1,
	};
}

static uint64_t time_of(uint64_t n)
{
	return 100000000000ULL + n * GAP_NS;
}

static const char *comm_of(int pid)
{
	return comms[pid % (sizeof(comms) / sizeof(*comms))];
}

static void print_text(uint64_t events)
{
	printf("# tracer: nop\n#\n# entries-in-buffer/entries-written: %lu/%lu   #P:%d\n#\n",
	       events, events, CPUS);
	for (uint64_t n = 0; n < events; n++) {
		struct entry e = entry_of(n);

		printf("%16s-%-7d [%03lu] ..... %5lu.%06lu: kmem_cache_alloc: ", comm_of(e.pid), e.pid,
		       n % CPUS, time_of(n) / 1000000000, time_of(n) / 1000 % 1000000);
		printf("call_site=kernel_function_%u+0x%llx/0x%x ptr=%016lx ", caller_of(n),
		       (e.call_site - TEXT_START) % FUNCTION_BYTES, FUNCTION_BYTES, e.ptr);
		printf("bytes_req=%lu bytes_alloc=%lu gfp_flags=GFP_KERNEL_ACCOUNT|__GFP_ZERO %s\n",
		       e.bytes_req, e.bytes_alloc, "node=-1 accounted=false");
	}
}

static void print_counts(uint64_t events)
{
	uint64_t counts[NR_CALLERS] = {};

	for (uint64_t n = 0; n < events; n++)
		counts[caller_of(n)]++;
	for (int i = 0; i < NR_CALLERS; i++)
		if (counts[i])
			printf("kernel_function_%d %lu\n", i, counts[i]);
}

static uint64_t written;

static void put(const void *data, size_t size)
{
	written += fwrite(data, 1, size, stdout);
}

static void put_string(const char *text)
{
	put(text, strlen(text) + 1);
}

/* The file is little-endian, as the machines that run this are. */
static void put_number(uint64_t n, size_t size)
{
	put(&n, size);
}

static void put_lines(const char *const *lines)
{
	size_t size = 0;

	for (int i = 0; lines[i]; i++)
		size += strlen(lines[i]);
	put_number(size, 8);
	for (int i = 0; lines[i]; i++)
		put(lines[i], strlen(lines[i]));
}

static int symbol_line(char *line, int i)
{
	return sprintf(line, "%llx T kernel_function_%d\n", TEXT_START + i * FUNCTION_BYTES, i);
}

static int task_line(char *line, int i)
{
	return sprintf(line, "%d %s\n", FIRST_PID + i, comm_of(FIRST_PID + i));
}

static void put_table(int (*make_line)(char *line, int i), int count, size_t size_bytes)
{
	uint64_t size = 0;
	char line[64];

	for (int i = 0; i < count; i++)
		size += make_line(line, i);
	put_number(size, size_bytes);
	for (int i = 0; i < count; i++)
		put(line, make_line(line, i));
}

static void pad_page(void)
{
	static const char zeros[PAGE_BYTES];

	put(zeros, -written % PAGE_BYTES);
}

static uint64_t events_on(int cpu, uint64_t events)
{
	return (events + CPUS - 1 - cpu) / CPUS;
}

static void put_pages(int cpu, uint64_t events)
{
	uint64_t n = cpu;

	for (uint64_t left = events_on(cpu, events); left;) {
		uint64_t count = left < PER_PAGE ? left : PER_PAGE;

		put_number(time_of(n), 8);
		put_number(count * (4 + ENTRY_BYTES), 8);
		for (uint64_t i = 0; i < count; i++, n += CPUS) {
			struct entry e = entry_of(n);

			put_number(ENTRY_BYTES / 4 | (i ? GAP_NS * CPUS : 0) << 5, 4);
			put(&e, ENTRY_BYTES);
		}
		pad_page();
		left -= count;
	}
}

/* See trace-cmd.dat.v6(5). */
static void print_dat(uint64_t events)
{
	static const char *const clock[] = { "[local]", NULL };
	uint64_t offset;

	put_string("\x17\x08\x44tracing6");
	put_number(0, 1);
	put_number(8, 1);
	put_number(PAGE_BYTES, 4);
	put_string("header_page");
	put_lines(page_format);
	put_string("header_event");
	put_lines((const char *const []){ "# compressed entry header\n", NULL });
	put_number(0, 4);
	put_number(1, 4);
	put_string("kmem");
	put_number(1, 4);
	put_lines(event_format);
	put_table(symbol_line, NR_SYMBOLS, 4);
	put_number(0, 4);
	put_table(task_line, NR_PIDS, 8);
	put_number(CPUS, 4);
	put_string("options  ");
	put_number(OPTION_TRACECLOCK, 2);
	put_number(0, 4);
	put_number(0, 2);
	put_string("flyrecord");

	offset = written + CPUS * 16 + 8 + strlen(clock[0]);
	offset += -offset % PAGE_BYTES;
	for (int cpu = 0; cpu < CPUS; cpu++) {
		uint64_t size = (events_on(cpu, events) + PER_PAGE - 1) / PER_PAGE * PAGE_BYTES;

		put_number(offset, 8);
		put_number(size, 8);
		offset += size;
	}
	put_lines(clock);
	pad_page();
	for (int cpu = 0; cpu < CPUS; cpu++)
		put_pages(cpu, events);
}

int main(int argc, char **argv)
{
	uint64_t events = argc == 3 ? strtoull(argv[2], NULL, 10) : 0;

	if (events && !strcmp(argv[1], "text")) {
		print_text(events);
	} else if (events && !strcmp(argv[1], "dat")) {
		print_dat(events);
	} else if (events && !strcmp(argv[1], "counts")) {
		print_counts(events);
	} else {
		fputs("usage: make-trace text|dat|counts EVENTS\n", stderr);
		return 2;
	}
	return fclose(stdout) ? 1 : 0;
}
