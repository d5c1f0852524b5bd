/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a library's crash on a damaged file into an error. */
#ifndef WHOCALLED_UTIL_GUARD_H
#define WHOCALLED_UTIL_GUARD_H

/*
 * Returns what @read does, or @if_crashed. What it had allocated is then lost,
 * and what it was changing is fit only to be freed.
 */
int guard_call(int (*read)(void *data, int fd), void *data, int fd, int if_crashed);

#endif /* WHOCALLED_UTIL_GUARD_H */
