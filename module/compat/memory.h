/* SPDX-License-Identifier: GPL-2.0-only */
/* Kernel addresses. */
#ifndef WC_COMPAT_MEMORY_H
#define WC_COMPAT_MEMORY_H

#include <linux/uaccess.h>

#ifdef CONFIG_X86_64
#include <uapi/asm/vsyscall.h>
#endif

#ifdef CONFIG_ARM64
/* Bit 55 picks the kernel's half of the address space, whatever the top byte holds. */
#define wc_compat_is_kernel_address(addr) (!!((addr) & BIT_ULL(55)))
#elif defined(TASK_SIZE_MAX)
#define wc_compat_is_kernel_address(addr) ((addr) >= TASK_SIZE_MAX)
#else
#define wc_compat_is_kernel_address(addr) ((addr) >= TASK_SIZE)
#endif

#ifdef CONFIG_X86_64
/* On x86-64, copy_from_kernel_nofault() costs many times what a load with a fixup does. */
static __always_inline bool wc_compat_can_load(unsigned long addr)
{
	/* The address must be canonical, and not in the vsyscall page. */
	return addr >= PAGE_OFFSET && addr < VSYSCALL_ADDR;
}

/* With page faults disabled: reads the word at @addr, or returns false. */
static __always_inline bool wc_compat_load(unsigned long *word, unsigned long addr)
{
	__get_kernel_nofault(word, addr, unsigned long, fault);
	return true;
fault:
	return false;
}
#else
static inline bool wc_compat_can_load(unsigned long addr) { return false; }
static inline bool wc_compat_load(unsigned long *word, unsigned long addr) { return false; }
#endif

/* With page faults disabled: copies from the current task's memory, or returns false. */
static inline bool wc_compat_peek_user(void *to, const void __user *from, size_t size)
{
	/* Android's symbol lists lack copy_from_user_nofault(). */
	if (IS_ENABLED(CONFIG_ARM64))
		return access_ok(from, size) && !raw_copy_from_user(to, from, size);
	return !copy_from_user_nofault(to, from, size);
}

/*
 * Strips the MTE tag from @value if it looks like a kernel pointer, and returns any other
 * number unchanged. The tag is the top byte of a heap pointer, from 0xf0 to 0xfe, and
 * pointers to one object can have different tags.
 */
static __always_inline u64 wc_compat_untagged(u64 value)
{
	const u64 tagged = 0xf0ffULL << 48;

	if (!IS_ENABLED(CONFIG_KASAN_HW_TAGS))
		return value;
	return (value & tagged) == tagged ? value | 0xffULL << 56 : value;
}

#endif
