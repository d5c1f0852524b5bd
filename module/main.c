// SPDX-License-Identifier: GPL-2.0-only
/* Starts the parts in order, and stops them in reverse. */
#include <linux/module.h>

#include "base/lockdown.h"
#include "cause/hooks.h"
#include "control/control.h"
#include "hook/attach.h"
#include "hook/hazards.h"
#include "proc/proc.h"
#include "symbol/lookup.h"
#include "symbol/text.h"

#define WC_DEFAULT_WATCH	"freq-qos"
#define WC_MIN_TABLE		16
#define WC_MAX_TABLE		(1 << 22)

static char probes[2 * WC_MAX_LINE];
module_param_string(probes, probes, sizeof(probes), 0400);
MODULE_PARM_DESC(probes, "lines for /proc/whocalled/probes, with ; between them");

static unsigned int sites = 16384;
module_param(sites, uint, 0400);
MODULE_PARM_DESC(sites, "return addresses to cache");

static unsigned int symbols = 20480;
module_param(symbols, uint, 0400);
MODULE_PARM_DESC(symbols, "symbol strings to keep");

static unsigned int keys = 24576;
module_param(keys, uint, 0400);
MODULE_PARM_DESC(keys, "rows of counts to keep");

static unsigned int pending = 32768;
module_param(pending, uint, 0400);
MODULE_PARM_DESC(pending, "queued work items and timers to keep the cause of");

static int __init check_size(const char *name, unsigned int size)
{
	if (size >= WC_MIN_TABLE && size <= WC_MAX_TABLE)
		return 0;
	pr_err("%s= takes a number from %d to %d\n", name, WC_MIN_TABLE, WC_MAX_TABLE);
	return -EINVAL;
}

/* The default watch is added last, so that probes= can give it options, or leave it out. */
static int __init add_first_lines(void)
{
	static const char watch[] = "watch " WC_DEFAULT_WATCH, unwatch[] = "-" WC_DEFAULT_WATCH;
	struct wc_refusal why = {};
	bool wants_watch = true;
	const char *line;
	size_t len;
	int err;

	for (line = probes; *line; line += len + (line[len] == ';')) {
		line = skip_spaces(line);
		len = strcspn(line, ";");
		if (len == strlen(unwatch) && !strncmp(line, unwatch, len)) {
			wants_watch = false;
			continue;
		}
		err = wc_control_line(line, len, NULL, &why);
		if (err) {
			pr_err("probes=: '%.*s': %s\n", (int)len, line,
			       wc_refusal_reason(&why, err));
			return err;
		}
	}
	err = wants_watch ? wc_control_line(watch, strlen(watch), NULL, &why) : 0;
	/* Load even if this kernel cannot hook functions: tracepoints can still be probed. */
	if (err == -EOPNOTSUPP)
		pr_notice("not watching " WC_DEFAULT_WATCH ": %s\n", why.reason);
	return err == -EEXIST || err == -EOPNOTSUPP ? 0 : err;
}

static void module_changed(const struct wc_module *module, bool coming)
{
	wc_taps_module_changed(module, coming);
	if (coming)
		wc_control_retry(wc_errors_add);
	else
		wc_sites_retire(&module->core);
}

static int __init wc_init(void)
{
	int err;

	if (wc_locked_down()) {
		pr_err(WC_LOCKED_DOWN "\n");
		return -EPERM;
	}
	err = check_size("sites", sites) ?: check_size("symbols", symbols) ?:
	      check_size("keys", keys) ?: check_size("pending", pending) ?: wc_text_init() ?:
	      wc_clock_init();
	if (err)
		return err;
	err = wc_symbols_init(symbols);
	if (err)
		goto clock;
	err = wc_sites_init(sites);
	if (err)
		goto symbols;
	err = wc_hit_init();
	if (err)
		goto sites;
	err = wc_counts_init(keys);
	if (err)
		goto hit;
	err = wc_modules_init(module_changed);
	if (err)
		goto counts;
	err = wc_causes_init(pending) ?: add_first_lines() ?: wc_proc_init();
	if (!err)
		return 0;

	wc_control_remove(NULL);
	wc_causes_cleanup();
	wc_modules_cleanup();
	wc_hazards_cleanup();
	wc_lookup_cleanup();
counts:
	wc_counts_cleanup();
hit:
	wc_hit_cleanup();
sites:
	wc_sites_cleanup();
symbols:
	wc_symbols_cleanup();
clock:
	wc_clock_cleanup();
	return err;
}

static void __exit wc_exit(void)
{
	wc_proc_cleanup();
	wc_control_remove(NULL);
	wc_causes_cleanup();
	wc_modules_cleanup();
	wc_hazards_cleanup();
	wc_lookup_cleanup();
	wc_counts_cleanup();
	wc_hit_cleanup();
	wc_sites_cleanup();
	wc_symbols_cleanup();
	wc_clock_cleanup();
}

module_init(wc_init);
module_exit(wc_exit);

MODULE_DESCRIPTION("Finds who called a function or tracepoint, and who holds a limit now");
MODULE_LICENSE("GPL");
MODULE_VERSION(WC_VERSION);
