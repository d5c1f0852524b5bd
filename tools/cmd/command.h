/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands, and what they all use. A new one is a file here, and a row in main.c. */
#ifndef WHOCALLED_CMD_COMMAND_H
#define WHOCALLED_CMD_COMMAND_H

#include <stdatomic.h>

#include "util/error.h"

enum status { STATUS_OK, STATUS_FAILED, STATUS_MISUSE };

/* argv[0] is "whocalled COMMAND". */
enum status cmd_stat(int argc, char **argv);
enum status cmd_top(int argc, char **argv);
enum status cmd_holders(int argc, char **argv);
enum status cmd_stack(int argc, char **argv);
enum status cmd_record(int argc, char **argv);
enum status cmd_list(int argc, char **argv);
enum status cmd_doctor(int argc, char **argv);
enum status cmd_report(int argc, char **argv);
enum status cmd_diff(int argc, char **argv);

/* Prints "whocalled: ..." and a newline to standard error, with controls escaped. */
__printf(1, 2) void complain(const char *format, ...);

/*
 * If @err is not 0, prints @error and returns STATUS_FAILED; otherwise returns @status.
 * Empties @error.
 */
enum status say(int err, struct error *error, enum status status);

/* Returns @status, unless standard output could not be written. */
enum status flush_output(enum status status);

/*
 * From now on SIGINT, SIGTERM and SIGHUP interrupt system calls and set the
 * flag that this returns, instead of ending the program.
 */
atomic_int *catch_stop_signals(void);

#endif /* WHOCALLED_CMD_COMMAND_H */
