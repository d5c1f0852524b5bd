// SPDX-License-Identifier: GPL-2.0-or-later
/* Which names are near enough to offer. They are all from Linux 6.12. */
#include <criterion/criterion.h>

#include "kernel/suggest.h"

static const char *offered(const char *wanted)
{
	static const char *const names[] = {
		"mptcp_schedule_work", "linkwatch_schedule_work", "devm_kmalloc", "kmalloc_reserve",
		"__kmalloc_noprof", "kmem:kmalloc", "skb:kfree_skb", "kfree_skbmem", "__kfree_skb",
		"alloc_pages_noprof", "dma_alloc_pages", "__alloc_pages_slowpath.constprop.0",
		"__x64_sys_openat", "syscalls:sys_enter_openat", "do_sys_openat2", "clk_put",
		"mutex_unlock", "freq_qos_update_request", "_raw_spin_lock", "bpf_spin_lock",
		"kmem_cache_alloc_node_noprof", "kmem_cache_alloc_noprof", "vfs_read", "vfs_read",
		"vfs_readv", "vcs_read",
	};
	struct suggest suggest = { .wanted = wanted };
	static struct error error;

	error = (struct error){};
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		suggest_offer(&suggest, names[i]);
	suggest_append(&suggest, &error);
	return *error.text ? error.text + strlen(". Did you mean ") : "";
}

Test(suggest, the_nearest_names_come_first_and_once)
{
	cr_expect_str_eq(offered("vfs_raed"), "vfs_read or vfs_readv?");
	cr_expect_str_eq(offered("kmem_cache_alloc"), "kmem_cache_alloc_noprof or kmem_cache_alloc_node_noprof?");
	cr_expect_str_eq(offered("vfs_read"), "");
	cr_expect_str_eq(offered("unlike_any"), "");
}

Test(suggest, a_name_that_only_contains_the_wanted_one_is_not_offered)
{
	cr_expect_str_eq(offered("schedule_work"), "");
	cr_expect_str_eq(offered("kmalloc"), "kmem:kmalloc or __kmalloc_noprof?");
	cr_expect_str_eq(offered("kfree_skb"), "skb:kfree_skb or __kfree_skb?");
	cr_expect_str_eq(offered("alloc_pages"), "alloc_pages_noprof?");
	cr_expect_str_eq(offered("spin_lock"), "_raw_spin_lock?");
	cr_expect_str_eq(offered("openat"), "__x64_sys_openat or syscalls:sys_enter_openat?");
}

Test(suggest, an_opposite_is_not_a_typo)
{
	cr_expect_str_eq(offered("clk_get"), "");
	cr_expect_str_eq(offered("mutex_lock"), "");
	cr_expect_str_eq(offered("mutex_unlokc"), "mutex_unlock?");
	cr_expect_str_eq(offered("umtex_unlck"), "mutex_unlock?");
}

Test(suggest, a_long_name_is_completed_and_a_clone_goes_by_its_function)
{
	cr_expect_str_eq(offered("freq_qos_update"), "freq_qos_update_request?");
	cr_expect_str_eq(offered("freq_qos"), "");
	cr_expect_str_eq(offered("alloc_pages_slowpath"), "__alloc_pages_slowpath?");
}
