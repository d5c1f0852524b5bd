// SPDX-License-Identifier: GPL-2.0-or-later
/* Near matches, and what is said of a module that does not load. */
#include <criterion/criterion.h>

#include "kernel/load.h"
#include "kernel/suggest.h"

static const char *did_you_mean(const char *wanted)
{
	static const char *const names[] = {
		"kmem_cache_alloc_node_noprof", "kmem_cache_alloc_noprof", "vfs_read", "vfs_read",
		"vfs_readv", "vfs_write", "kmem:kmalloc", "schedule",
	};
	struct suggest suggest = { .wanted = wanted };
	static struct error error;

	error = (struct error){};
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		suggest_offer(&suggest, names[i]);
	suggest_append(&suggest, &error);
	return error.text;
}

Test(advice, the_nearest_names_come_first_and_once)
{
	cr_expect_str_eq(did_you_mean("vfs_raed"), ". Did you mean vfs_read or vfs_readv?");
	cr_expect_str_eq(did_you_mean("kmalloc"), ". Did you mean kmem:kmalloc?");
	cr_expect_str_eq(did_you_mean("kmem_cache_alloc"),
			 ". Did you mean kmem_cache_alloc_noprof or kmem_cache_alloc_node_noprof?");
	cr_expect_str_eq(did_you_mean("vfs_read"), "");
	cr_expect_str_eq(did_you_mean("unlike_any"), "");
}

static void explains(struct load_facts facts, int err, const char *cure)
{
	struct error error = {};

	cr_assert_str_not_empty(cure);
	cr_expect_eq(load_explain(&facts, err, &error), err);
	cr_expect(strstr(error.text, cure), "%s", error.text);
}

#define ROOT(...) ((struct load_facts){ .release = "6.1.0", .is_root = true, __VA_ARGS__ })

Test(advice, each_failed_load_has_its_cure)
{
	explains((struct load_facts){}, -EPERM, "sudo");
	explains(ROOT(), -EPERM, "CAP_SYS_MODULE");
	explains(ROOT(.modules_disabled = true), -EPERM, "modules_disabled");
	explains(ROOT(.lockdown = LOCKDOWN_INTEGRITY), -EPERM, "sign-file");
	explains(ROOT(.lockdown = LOCKDOWN_CONFIDENTIALITY), -EPERM, "lockdown=integrity");
	explains(ROOT(.needs_signature = true), -EKEYREJECTED, "mokutil");
	explains(ROOT(.vermagic = "5.10.0 SMP"), -ENOEXEC, "'5.10.0 SMP'");
	explains(ROOT(), -ENOEXEC, "KDIR=/lib/modules/6.1.0/build");
	explains(ROOT(), -ENOENT, "does not export");
}

static void explains_for_android(struct load_facts facts, int err, const char *cure)
{
	struct error error;

	facts.is_android = true;
	explains(facts, err, cure);
	load_explain(&facts, err, &error);
	cr_expect(!strstr(error.text, "sudo") && !strstr(error.text, "/lib/modules"), "%s", error.text);
}

Test(advice, on_android_each_cure_is_one_that_a_phone_has)
{
	explains_for_android((struct load_facts){}, -EPERM, "adb root");
	explains_for_android(ROOT(), -EACCES, "SELinux");
	explains_for_android(ROOT(.symbol_is_protected = true), -EACCES, "protected symbol");
	explains_for_android(ROOT(.vermagic = "5.10.0 SMP"), -ENOEXEC, "KDIR=FOLDER");
	explains_for_android(ROOT(), -ENOENT, "KDIR=FOLDER");
}
