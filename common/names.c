// SPDX-License-Identifier: GPL-2.0-or-later
/* Maps names to numbers and back. */
#include <linux/errno.h>

#include "names.h"

#define COUNT(array)	(sizeof(array) / sizeof(*(array)))
#define E(name)		{ name, #name }

/* The most that follows the names of flags. */
#define MAX_REST	sizeof("|0xffffffffffffffff")

static const struct {
	int number;
	const char *name;
} errnos[] = {
	E(EPERM), E(ENOENT), E(ESRCH), E(EINTR), E(EIO), E(ENXIO), E(E2BIG), E(ENOEXEC), E(EBADF),
	E(ECHILD), E(EAGAIN), E(ENOMEM), E(EACCES), E(EFAULT), E(ENOTBLK), E(EBUSY), E(EEXIST),
	E(EXDEV), E(ENODEV), E(ENOTDIR), E(EISDIR), E(EINVAL), E(ENFILE), E(EMFILE), E(ENOTTY),
	E(ETXTBSY), E(EFBIG), E(ENOSPC), E(ESPIPE), E(EROFS), E(EMLINK), E(EPIPE), E(EDOM),
	E(ERANGE), E(EDEADLK), E(ENAMETOOLONG), E(ENOLCK), E(ENOTEMPTY), E(ELOOP),
	E(ENOMSG), E(EIDRM), E(ECHRNG), E(EL2NSYNC), E(EL3HLT), E(EL3RST), E(ELNRNG), E(EUNATCH),
	E(ENOCSI), E(EL2HLT), E(EBADE), E(EBADR), E(EXFULL), E(ENOANO), E(EBADRQC), E(EBADSLT),
	E(EBFONT), E(ENOSTR), E(ENODATA), E(ETIME), E(ENOSR), E(ENONET), E(ENOPKG), E(EREMOTE),
	E(ENOLINK), E(EADV), E(ESRMNT), E(ECOMM), E(EPROTO), E(EMULTIHOP), E(EDOTDOT), E(EBADMSG),
	E(EOVERFLOW), E(ENOTUNIQ), E(EBADFD), E(EREMCHG), E(ELIBACC), E(ELIBBAD), E(ELIBSCN),
	E(ELIBMAX), E(ELIBEXEC), E(EILSEQ), E(ERESTART), E(ESTRPIPE), E(EUSERS), E(ENOTSOCK),
	E(EDESTADDRREQ), E(EMSGSIZE), E(EPROTOTYPE), E(ENOPROTOOPT), E(EPROTONOSUPPORT),
	E(ESOCKTNOSUPPORT), E(EOPNOTSUPP), E(EPFNOSUPPORT), E(EAFNOSUPPORT), E(EADDRINUSE),
	E(EADDRNOTAVAIL), E(ENETDOWN), E(ENETUNREACH), E(ENETRESET), E(ECONNABORTED),
	E(ECONNRESET), E(ENOBUFS), E(EISCONN), E(ENOTCONN), E(ESHUTDOWN), E(ETOOMANYREFS),
	E(ETIMEDOUT), E(ECONNREFUSED), E(EHOSTDOWN), E(EHOSTUNREACH), E(EALREADY), E(EINPROGRESS),
	E(ESTALE), E(EUCLEAN), E(ENOTNAM), E(ENAVAIL), E(EISNAM), E(EREMOTEIO), E(EDQUOT),
	E(ENOMEDIUM), E(EMEDIUMTYPE), E(ECANCELED), E(ENOKEY), E(EKEYEXPIRED), E(EKEYREVOKED),
	E(EKEYREJECTED), E(EOWNERDEAD), E(ENOTRECOVERABLE), E(ERFKILL), E(EHWPOISON),
	E(EWOULDBLOCK),
	/* By number, since checkpatch takes any use of the macro for a misuse. */
	{ 38, "ENOSYS" },
	/* These stay inside the kernel, so user space has no header for them. */
	{ 512, "ERESTARTSYS" }, { 513, "ERESTARTNOINTR" }, { 514, "ERESTARTNOHAND" },
	{ 515, "ENOIOCTLCMD" }, { 516, "ERESTART_RESTARTBLOCK" }, { 517, "EPROBE_DEFER" },
	{ 518, "EOPENSTALE" }, { 519, "ENOPARAM" }, { 521, "EBADHANDLE" }, { 522, "ENOTSYNC" },
	{ 523, "EBADCOOKIE" }, { 524, "ENOTSUPP" }, { 525, "ETOOSMALL" }, { 526, "ESERVERFAULT" },
	{ 527, "EBADTYPE" }, { 528, "EJUKEBOX" }, { 529, "EIOCBQUEUED" },
	{ 530, "ERECALLCONFLICT" }, { 531, "ENOGRACE" },
};

static struct wc_slice slice_of(const char *text)
{
	return (struct wc_slice){ text, strlen(text) };
}

bool wc_name_find(const struct wc_name_table *table, struct wc_slice name, __s64 *number)
{
	bool negative = name.len && *name.text == '-';
	unsigned int i;

	for (i = 0; i < table->count; i++) {
		if (wc_slice_is(table->of[i].text, name)) {
			*number = table->of[i].number;
			return true;
		}
	}
	name = (struct wc_slice){ name.text + negative, name.len - negative };
	for (i = 0; i < COUNT(errnos); i++) {
		if (wc_slice_is(slice_of(errnos[i].name), name)) {
			*number = negative ? -errnos[i].number : errnos[i].number;
			return true;
		}
	}
	return false;
}

const char *wc_errno_name(__s64 number)
{
	unsigned int i;

	for (i = 0; i < COUNT(errnos); i++)
		if (errnos[i].number == number)
			return errnos[i].name;
	return NULL;
}

bool wc_names_a_result(struct wc_slice name)
{
	static const char * const results[] = {
		"ret", "retval", "rc", "res", "result", "err", "error", "errno",
	};
	unsigned int i;

	for (i = 0; i < COUNT(results); i++)
		if (wc_slice_is(slice_of(results[i]), name))
			return true;
	return false;
}

/* Appends @lead and @text to the @len bytes in @to, if they fit in @size. Returns the length. */
static size_t append(char *to, size_t len, size_t size, const char *lead, struct wc_slice text)
{
	size_t start = len + strlen(lead);

	if (start + text.len >= size)
		return len;
	memcpy(to + len, lead, start - len);
	memcpy(to + start, text.text, text.len);
	to[start + text.len] = '\0';
	return start + text.len;
}

static size_t append_hex(char *to, size_t len, size_t size, __u64 bits)
{
	char digits[2 * sizeof(bits)];
	size_t first = sizeof(digits);

	for (; bits; bits >>= 4)
		digits[--first] = "0123456789abcdef"[bits & 0xf];
	return append(to, len, size, "|0x",
		      (struct wc_slice){ digits + first, sizeof(digits) - first });
}

/* Takes the names in the table's order, as the kernel does when it prints the event. */
static size_t spell_flags(const struct wc_name_table *table, __u64 bits, char *to, size_t size)
{
	size_t len = 0, longer;
	unsigned int i;

	for (i = 0; i < table->count && size > MAX_REST; i++) {
		__u64 mask = table->of[i].number;

		if (!mask || (bits & mask) != mask)
			continue;
		longer = append(to, len, size - MAX_REST, len ? "|" : "", table->of[i].text);
		if (longer > len)
			bits &= ~mask;
		len = longer;
	}
	return len && bits ? append_hex(to, len, size, bits) : len;
}

unsigned int wc_name_spell(const struct wc_name_table *table, __s64 number, char *to, size_t size)
{
	const char *name;
	unsigned int i;

	if (table->are_flags && number)
		return spell_flags(table, number, to, size);
	for (i = 0; i < table->count; i++)
		if (table->of[i].number == number)
			return append(to, 0, size, "", table->of[i].text);
	if (!table->has_errnos || number >= 0 || number < -WC_LAST_ERRNO)
		return 0;
	name = wc_errno_name(-number);
	return name ? append(to, 0, size, "-", slice_of(name)) : 0;
}
