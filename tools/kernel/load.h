/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Loads the module. Nothing unloads it: the kernel would then wipe each trace
 * buffer in which one of its events had been enabled, whoever's that was.
 */
#ifndef WHOCALLED_KERNEL_LOAD_H
#define WHOCALLED_KERNEL_LOAD_H

#include "util/error.h"

#define MODULE_VARIABLE "WHOCALLED_MODULE"
#define LOCKED_DOWN "the kernel is in lockdown for confidentiality, which forbids tracing; boot with lockdown=integrity, or without Secure Boot"

enum lockdown { LOCKDOWN_NONE, LOCKDOWN_INTEGRITY, LOCKDOWN_CONFIDENTIALITY };

/* What decides whether a module may be loaded. */
struct load_facts {
	char release[65];
	char vermagic[128];	/* the module's, or "" if it is not known */
	enum lockdown lockdown;
	bool is_root, is_android;
	bool symbol_is_protected;	/* the kernel logged that an import is protected */
	bool needs_signature;
	bool no_modules, modules_disabled;
};

bool module_is_loaded(void);

/*
 * Loads the module unless it is loaded. Uses the first of these that exists: @path,
 * $WHOCALLED_MODULE, a whocalled.ko beside the program, the installed module.
 */
int module_load(const char *path, struct error *error);

void load_facts_gather(struct load_facts *facts);

/* Puts the cause of a load's failure with @err, and the cure, in @error. Returns @err. */
int load_explain(const struct load_facts *facts, int err, struct error *error);

#endif /* WHOCALLED_KERNEL_LOAD_H */
