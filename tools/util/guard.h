/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reports a crash in a library that was given a damaged file. Memory may be corrupt
 * after a crash, so the process ends in the signal handler, and no other code runs.
 */
#ifndef WHOCALLED_UTIL_GUARD_H
#define WHOCALLED_UTIL_GUARD_H

/* How the process ends if the guarded call crashes. */
struct guard {
	const char *prefix;	/* printed before the reason; must be escaped already */
	const char *unfinished;	/* a temporary file to remove, or NULL */
	int status;		/* the exit status */
};

/*
 * Returns the result of @call(@data). If that crashes, prints @reason to standard
 * error and ends the process as @guard says. With a NULL @guard, a crash is not caught.
 */
int guard_call(const struct guard *guard, const char *reason, int (*call)(void *data), void *data);

#endif /* WHOCALLED_UTIL_GUARD_H */
