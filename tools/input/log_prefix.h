/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What a log, a terminal or a mail puts before each line of a trace, in any combination:
 *
 *   [  812.400100][  T123]                    dmesg and consoles; also -T, -d, -e and "<4>"
 *   kern  :warn  :                            dmesg -x
 *   4,1017,812400100,-;                       /dev/kmsg
 *   Jan 04 10:00:00 host kernel:              the journal and syslog, with any form of date
 *   01-04 10:00:00.123  0  0 W         :      logcat
 *   2027-01-04T10:00:00.123Z                  ts, CI logs and serial terminals
 *   >                                         a quoted mail
 */
#ifndef WHOCALLED_INPUT_LOG_PREFIX_H
#define WHOCALLED_INPUT_LOG_PREFIX_H

/* Returns where the text after the prefix begins, with its own indent; or @line if it has none. */
const char *log_prefix_skip(const char *line);

#endif /* WHOCALLED_INPUT_LOG_PREFIX_H */
