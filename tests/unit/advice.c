// SPDX-License-Identifier: GPL-2.0-or-later
/* What is said of a module that does not load. */
#include <criterion/criterion.h>

#include "kernel/load.h"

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
