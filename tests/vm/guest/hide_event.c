// SPDX-License-Identifier: GPL-2.0-only
/*
 * usage: hide_event ID COMMAND...
 * Runs the command while the trace event with this id has a BPF program that returns 0.
 */
#include <err.h>
#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	static const struct bpf_insn code[] = {
		{ .code = BPF_ALU64 | BPF_MOV | BPF_K, .dst_reg = BPF_REG_0, .imm = 0 },
		{ .code = BPF_JMP | BPF_EXIT },
	};
	struct perf_event_attr counter = { .type = PERF_TYPE_TRACEPOINT, .size = sizeof(counter) };
	static union bpf_attr load;
	long program, event;

	if (argc < 3)
		errx(2, "usage: hide_event ID COMMAND...");
	load.prog_type = BPF_PROG_TYPE_TRACEPOINT;
	load.insn_cnt = sizeof(code) / sizeof(*code);
	load.insns = (uintptr_t)code;
	load.license = (uintptr_t)"GPL";
	counter.config = strtoul(argv[1], NULL, 10);

	program = syscall(SYS_bpf, BPF_PROG_LOAD, &load, sizeof(load));
	event = syscall(SYS_perf_event_open, &counter, -1, 0, -1, 0);
	if (program < 0 || event < 0 || ioctl(event, PERF_EVENT_IOC_SET_BPF, program))
		err(1, "cannot attach a program");
	execvp(argv[2], argv + 2);
	err(1, "%s", argv[2]);
}
