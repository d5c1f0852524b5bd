// SPDX-License-Identifier: GPL-2.0-only
/* Names addresses, and says how far each name can be trusted. */
#include <linux/kallsyms.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "../../trace/abi.h"
#include "../compat/hex.h"
#include "../compat/rcu.h"
#include "text.h"

/* Smaller than the unnamed gap below vmlinux, so that the downward search cannot step over it. */
#define WC_VMLINUX_STEP	SZ_32K
#define WC_VMLINUX_MAX	SZ_512M

struct wc_range wc_vmlinux __read_mostly;

static const char *parse_hex(const char *text, unsigned long *value)
{
	int digit;

	*value = 0;
	for (text += strlen("+0x"); (digit = hex_to_bin(*text)) >= 0; text++)
		*value = *value << 4 | digit;
	return text;
}

static enum wc_text_kind classify(unsigned long addr, const char *symbol, bool has_module,
				  const struct wc_module *module)
{
	/*
	 * kallsyms names a module, but no module has text here. ftrace keeps the names of
	 * freed init functions, and reports them for whatever is at that address later.
	 */
	if (has_module && !module)
		return WC_TEXT_NONE;
	if (module)
		return wc_range_has(&module->core, addr) ? WC_TEXT_STABLE : WC_TEXT_INIT;
	if (!wc_range_has(&wc_vmlinux, addr) && str_has_prefix(symbol, "bpf_"))
		return WC_TEXT_GENERATED;
	return WC_TEXT_STABLE;
}

static void describe(unsigned long addr, bool is_return, char *symbol, struct wc_text *text)
{
	unsigned long offset;
	const char *rest;

	text->len = is_return ? snprintf(symbol, KSYM_SYMBOL_LEN, "%pB", (void *)addr) :
				sprint_symbol(symbol, addr);
	rest = strchr(symbol, '+');
	if (!rest || text->len >= KSYM_SYMBOL_LEN)
		return;
	text->name_len = rest - symbol;
	rest = parse_hex(parse_hex(rest, &offset), &text->function.size);
	text->function.start = addr - offset;
	addr -= is_return;
	if (*rest)
		text->module = wc_modules_find(addr);
	text->kind = classify(addr, symbol, *rest, text->module);
}

void wc_text_lookup(unsigned long addr, bool is_return, char *symbol, struct wc_text *text)
{
	*text = (struct wc_text){ .kind = WC_TEXT_NONE };
	/* Outside vmlinux, kallsyms relies on RCU, which may not be watching in the idle loop. */
	if (wc_range_has(&wc_vmlinux, addr) || wc_compat_rcu_is_watching())
		describe(addr, is_return, symbol, text);
	if (text->kind != WC_TEXT_NONE)
		return;
	/* Overwrite the buffer: for an address with no name, kallsyms prints the raw address. */
	strscpy(symbol, WC_UNKNOWN, KSYM_SYMBOL_LEN);
	*text = (struct wc_text){ .name_len = strlen(WC_UNKNOWN), .len = strlen(WC_UNKNOWN) };
}

bool wc_text_readable(unsigned long addr, unsigned long size)
{
	unsigned long page;
	char byte;

	if (addr + size < addr)
		return false;
	for (page = addr & PAGE_MASK; page < addr + size; page += PAGE_SIZE)
		if (copy_from_kernel_nofault(&byte, (void *)max(page, addr), sizeof(byte)))
			return false;
	return true;
}

static bool is_named(unsigned long addr, char *symbol)
{
	sprint_symbol(symbol, addr);
	return strchr(symbol, '+') && !strchr(symbol, '[');
}

/*
 * _stext and _etext are not exported. Read-only data follows the text, and
 * kernel/params.o is linked early, so its param_ops_uint lies just past the end of the
 * text. Step down from there to the first address that kallsyms can name, and then on to
 * the lowest.
 */
int wc_text_init(void)
{
	const unsigned long end = (unsigned long)&param_ops_uint;
	unsigned long start = end, step;
	char *symbol;

	symbol = kmalloc(KSYM_SYMBOL_LEN, GFP_KERNEL);
	if (!symbol)
		return -ENOMEM;
	while (end - start < WC_VMLINUX_MAX && !is_named(start, symbol))
		start -= WC_VMLINUX_STEP;
	for (step = WC_VMLINUX_STEP; step; step /= 2)
		while (is_named(start - step, symbol))
			start -= step;
	kfree(symbol);
	if (end - start >= WC_VMLINUX_MAX) {
		pr_err("kallsyms has no names for the kernel's text\n");
		return -ENOENT;
	}
	wc_vmlinux = (struct wc_range){ .start = start, .size = end - start };
	return 0;
}
