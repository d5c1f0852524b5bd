/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Symbols that follow each other, each called by the next: "f <- g <- h". */
#ifndef WHOCALLED_INPUT_CHAIN_H
#define WHOCALLED_INPUT_CHAIN_H

#include "input/kind.h"

/* Moves past " <- ", " caller2=" or " parent=", and the " <address>" of sym-addr before it. */
bool chain_take_link(const char **cursor);

/* Reads the symbols from @p on into @origin. The first is at @level. */
int chain_read(struct reader *reader, struct origin *origin, const char *p, const char *end,
	       u32 level);

/* Reads the chain around the first "<-" of an event's text, if it is one of functions. */
int chain_read_arrows(struct reader *reader, struct origin *origin, const struct kind *kind,
		      const char *text, const char *end);

#endif /* WHOCALLED_INPUT_CHAIN_H */
