// SPDX-License-Identifier: GPL-2.0-only
/*
 * Learns ORC rules, and follows them.
 *
 * The kernel spends some 500 instructions a frame on finding a rule that never
 * changes, and exports neither the tables nor the search. It does export one
 * step of the unwinder. Run on a made-up stack in which every word tells its
 * own address, that step gives the rule away. At load, orc_check.c tests the
 * learned rules on real stacks. If they fail, no rules are learned, and the
 * kernel's unwinder takes every step.
 */
#include <linux/sizes.h>
#include <asm/unwind.h>

#include "cursor.h"
#include "orc_check.h"

/* Values of wc_rule.base. BASE_REGISTER + n is the register in word n of pt_regs. */
enum { BASE_END, BASE_CUT, BASE_ASK_KERNEL, BASE_SP, BASE_BP, BASE_REGISTER };

enum {
	RULE_LOAD_THEN_ADD	= BIT(0),	/* end = *base + offset: a switch of stacks */
	RULE_ADD_THEN_LOAD	= BIT(1),	/* end = *(base + offset): a realigned stack */
	RULE_REGS		= BIT(2),	/* an interrupt's pt_regs lie at the frame's end */
	RULE_IRET		= BIT(3),	/* only the CPU's iret frame lies there */
	RULE_EXACT		= BIT(4),	/* the next ip is not a return address */
	RULE_BP_FROM_END	= BIT(5),
	RULE_BP_FROM_BP		= BIT(6),
};

/*
 * The made-up stack has three zones, and the made-up registers point into the first. Each
 * word holds its own address plus ZONE, so a result in the second zone shows that the
 * rule loaded a word, and which. The word at sp points into the third zone instead, which
 * tells RULE_LOAD_THEN_ADD from RULE_ADD_THEN_LOAD.
 */
#define ZONE		SZ_16K
#define FAKE_SP		SZ_512
#define FAKE_BP		(13 * SZ_1K)
#define FAKE_BP_REACH	SZ_1K
#define FAKE_REGS	(FAKE_BP + FAKE_BP_REACH)
#define FAKE_REG_STRIDE	64
#define NR_REGS		(offsetof(struct pt_regs, orig_ax) / sizeof(long))

static unsigned long fake_stack __read_mostly;
static struct pt_regs fake_regs __read_mostly;
static bool distrusted __read_mostly;

static bool near_fake_bp(long place)
{
	return abs(place - FAKE_BP) < FAKE_BP_REACH;
}

static void learn_base(struct wc_rule *rule, long end)
{
	if (end >= ZONE)
		rule->flags |= end >= 2 * ZONE ? RULE_LOAD_THEN_ADD : RULE_ADD_THEN_LOAD;
	end %= ZONE;
	if (end >= FAKE_REGS) {
		rule->base = BASE_REGISTER + (end - FAKE_REGS) / FAKE_REG_STRIDE;
		rule->offset = (end - FAKE_REGS) % FAKE_REG_STRIDE;
	} else if (near_fake_bp(end)) {
		rule->base = BASE_BP;
		rule->offset = end - FAKE_BP;
	} else {
		rule->base = BASE_SP;
		rule->offset = end - FAKE_SP;
	}
}

static void learn_bp(struct wc_rule *rule, long end, long bp)
{
	long place = bp == FAKE_SP + 2 * ZONE ? FAKE_SP : bp - ZONE;

	if (bp == FAKE_BP)
		return;
	rule->flags |= near_fake_bp(place) ? RULE_BP_FROM_BP : RULE_BP_FROM_END;
	rule->bp_offset = place - (near_fake_bp(place) ? FAKE_BP : end);
}

/* The value for rule->size, which tells wc_cursor_step_fast() whether and how to follow @rule. */
static u64 size_of(const struct wc_rule *rule)
{
	bool saves_bp = rule->flags == RULE_BP_FROM_END && rule->bp_offset < 0 &&
			-rule->bp_offset <= rule->offset;

	if (rule->base == BASE_SP && rule->offset >= (int)sizeof(long) &&
	    (saves_bp || !rule->flags))
		return rule->offset;
	if (rule->base != BASE_BP || rule->bp_offset)
		return WC_RULE_OTHER;
	if (rule->flags == RULE_BP_FROM_BP && rule->offset == WC_FRAME_RECORD)
		return WC_RULE_RECORD;
	if (rule->flags == (RULE_BP_FROM_BP | RULE_ADD_THEN_LOAD) && rule->offset < 0)
		return WC_RULE_REALIGNED;
	return WC_RULE_OTHER;
}

bool wc_rule_learn(struct wc_rule *rule, unsigned long ip, bool is_return, bool has_frame)
{
	struct unwind_state state = {
		.stack_info.type = STACK_TYPE_TASK,
		.stack_info.begin = (unsigned long *)fake_stack,
		.stack_info.end = (unsigned long *)(fake_stack + 3 * ZONE),
		.task = current,
		.ip = ip,
		.sp = fake_stack + FAKE_SP,
		.bp = fake_stack + FAKE_BP,
		.signal = !is_return,
		.regs = &fake_regs,
		.full_regs = true,
	};
	unsigned long end;

	*rule = (struct wc_rule){ .size = WC_RULE_OTHER, .base = BASE_CUT };
	if (ip < __START_KERNEL_map)
		return false;
	if (distrusted) {
		rule->base = BASE_ASK_KERNEL;
		return false;
	}
	if (!unwind_next_frame(&state)) {
		rule->base = state.error ? BASE_CUT : BASE_END;
		return !state.error;
	}
	/* With no ORC entry, the kernel falls back to the frame pointer and sets state.error. */
	if (state.error && !has_frame)
		return false;

	end = state.sp;
	if (state.regs) {
		end = (unsigned long)state.regs + (state.full_regs ? 0 : IRET_FRAME_OFFSET);
		rule->flags |= state.full_regs ? RULE_REGS : RULE_IRET;
	}
	if (state.signal)
		rule->flags |= RULE_EXACT;
	learn_base(rule, end - fake_stack);
	learn_bp(rule, end - fake_stack, state.bp - fake_stack);
	rule->size = size_of(rule);
	return !state.error;
}

static bool load(struct wc_cursor *cursor, unsigned long addr, unsigned long *value)
{
	if (!wc_cursor_reach(cursor, addr, sizeof(long)))
		return false;
	*value = wc_stack_word(addr);
	return true;
}

static bool find_end(struct wc_cursor *cursor, const struct wc_site *site,
		     const struct pt_regs *regs, unsigned long *end)
{
	const struct wc_rule *rule = &site->rule;
	unsigned long base;

	if (rule->base == BASE_SP)
		base = cursor->sp;
	else if (rule->base == BASE_BP)
		base = cursor->fp;
	else if (rule->base >= BASE_REGISTER &&
		 wc_place_kind(site->place) == WC_PLACE_EXACT && regs)
		base = wc_stack_word((unsigned long)regs +
				     (rule->base - BASE_REGISTER) * sizeof(long));
	else
		return false;

	if (rule->flags & RULE_ADD_THEN_LOAD)
		return load(cursor, base + rule->offset, end);
	if (rule->flags & RULE_LOAD_THEN_ADD) {
		if (!load(cursor, base, &base))
			return false;
		cursor->sp = base;
	}
	*end = base + rule->offset;
	return true;
}

/* Steps to the interrupted code. Only the iret frame within @saved is sure to be readable. */
static enum wc_step leave_interrupt(struct wc_cursor *cursor, const struct pt_regs *saved,
				    bool exact)
{
	unsigned long iret = (unsigned long)&saved->ip;

	if (!wc_cursor_reach(cursor, iret, IRET_FRAME_SIZE))
		return WC_STEP_CUT;
	if (wc_stack_word((unsigned long)&saved->cs) & SEGMENT_RPL_MASK)
		return WC_STEP_END;
	cursor->ip = wc_stack_word(iret);
	cursor->sp = wc_stack_word((unsigned long)&saved->sp);
	wc_cursor_bound(cursor);
	return exact ? WC_STEP_INTERRUPTED : WC_STEP_RETURN;
}

/*
 * Takes one step with the kernel's unwinder: given registers, unwind_start() begins by
 * stepping out of the frame that they describe.
 */
static noinline enum wc_step ask_kernel(struct wc_cursor *cursor, const struct wc_site *site,
					const struct pt_regs **regs)
{
	bool is_return = wc_place_kind(site->place) == WC_PLACE_RETURN;
	struct pt_regs from = { .cs = __KERNEL_CS };
	struct unwind_state state;

	if (!is_return && *regs)
		from = **regs;
	from.ip = cursor->ip - is_return;
	from.sp = cursor->sp;
	from.bp = cursor->fp;
	unwind_start(&state, current, &from, (unsigned long *)from.sp);
	if (unwind_done(&state))
		return unwind_error(&state) ? WC_STEP_CUT : WC_STEP_END;
	if (state.regs && user_mode(state.regs))
		return WC_STEP_END;
	*cursor = (struct wc_cursor){ .ip = state.ip, .sp = state.sp, .fp = state.bp };
	wc_cursor_bound(cursor);
	*regs = state.full_regs ? state.regs : NULL;
	if (!state.signal)
		return WC_STEP_RETURN;
	return state.regs ? WC_STEP_INTERRUPTED : WC_STEP_EXACT;
}

enum wc_step wc_cursor_step(struct wc_cursor *cursor, const struct wc_site *site,
			    const struct pt_regs **regs)
{
	const struct wc_rule *rule = &site->rule;
	bool exact = rule->flags & RULE_EXACT;
	unsigned long end, saved_bp;

	if (rule->base == BASE_END)
		return WC_STEP_END;
	if (rule->base == BASE_ASK_KERNEL)
		return ask_kernel(cursor, site, regs);
	if (!find_end(cursor, site, *regs, &end))
		return WC_STEP_CUT;

	if (rule->flags & (RULE_BP_FROM_END | RULE_BP_FROM_BP)) {
		saved_bp = (rule->flags & RULE_BP_FROM_BP ? cursor->fp : end) + rule->bp_offset;
		/* In an epilogue, bp may have been popped, and then is already the caller's. */
		if (!load(cursor, saved_bp, &cursor->fp) &&
		    wc_place_kind(site->place) != WC_PLACE_EXACT)
			return WC_STEP_CUT;
	}
	*regs = NULL;
	if (rule->flags & RULE_IRET)
		return leave_interrupt(cursor, (struct pt_regs *)(end - IRET_FRAME_OFFSET), exact);
	if (rule->flags & RULE_REGS) {
		if (!wc_cursor_reach(cursor, end, sizeof(**regs)))
			return WC_STEP_CUT;
		*regs = (struct pt_regs *)end;
		return leave_interrupt(cursor, *regs, exact);
	}
	if (!load(cursor, end - sizeof(long), &cursor->ip))
		return WC_STEP_CUT;
	cursor->sp = end;
	return exact ? WC_STEP_EXACT : WC_STEP_RETURN;
}

int wc_rule_init(void)
{
	unsigned long *word = wc_table_alloc(3, ZONE);
	unsigned int i;

	if (!word)
		return -ENOMEM;
	fake_stack = (unsigned long)word;
	for (i = 0; i < 3 * ZONE / sizeof(long); i++)
		word[i] = (unsigned long)&word[i] + ZONE;
	word[FAKE_SP / sizeof(long)] += ZONE;

	word = (unsigned long *)&fake_regs;
	for (i = 0; i < NR_REGS; i++)
		word[i] = fake_stack + FAKE_REGS + i * FAKE_REG_STRIDE;
	fake_regs.bp = fake_stack + FAKE_BP;
	fake_regs.cs = __KERNEL_CS;

	distrusted = !wc_orc_agrees_with_kernel();
	if (distrusted)
		pr_notice("the ORC rules that we read disagree with the kernel: using its slower unwinder\n");
	return 0;
}

bool wc_rules_are_learned(void)
{
	return !distrusted;
}

void wc_rule_cleanup(void)
{
	vfree((void *)fake_stack);
}
