// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernel/android.h"
#include "kernel/file.h"
#include "kernel/load.h"
#include "trace/abi.h"
#include "util/span.h"

#define LOCKDOWN_FILE	"/sys/kernel/security/lockdown"
#define WHERE_ELSE	"put " WC_NAME ".ko beside this program, or name it with --module or $" MODULE_VARIABLE
/* What an Android kernel logs when a module imports a symbol that is not on its lists. */
#define PROTECTED	"Protected symbol"

bool module_is_loaded(void)
{
	return !access(WC_PROC_DIR "/running", F_OK);
}

void load_facts_gather(struct load_facts *facts)
{
	struct utsname system;

	uname(&system);
	snprintf(facts->release, sizeof(facts->release), "%s", system.release);
	facts->is_root = !geteuid();
	facts->is_android = is_android();
	facts->no_modules = access("/proc/modules", F_OK) && !access("/proc/self", F_OK);
	facts->needs_signature = file_says("/sys/module/module/parameters/sig_enforce", "Y");
	facts->modules_disabled = file_says("/proc/sys/kernel/modules_disabled", "1");
	facts->lockdown = file_says(LOCKDOWN_FILE, "[confidentiality]") ? LOCKDOWN_CONFIDENTIALITY :
			  file_says(LOCKDOWN_FILE, "[integrity]") ? LOCKDOWN_INTEGRITY : LOCKDOWN_NONE;
}

/* Adds to @error how to get a module that fits. */
static int advise_rebuild(const struct load_facts *facts, int err, struct error *error)
{
	struct error cause = *error;

	if (facts->is_android)
		return fail(error, err, "%s; build it against the output folder of this kernel's build, with that build's clang: make module KDIR=FOLDER ARCH=arm64 LLVM=1",
			    cause.text);
	return fail(error, err, "%s; build it against this kernel's headers: make KDIR=/lib/modules/%s/build",
		    cause.text, facts->release);
}

static int explain_refusal(const struct load_facts *facts, int err, struct error *error)
{
	if (!facts->is_root)
		return fail(error, err, "only root can load it; %s", how_to_be_root(facts->is_android));
	if (err == -EACCES && facts->symbol_is_protected)
		return fail(error, err, "it imports a protected symbol, which only a module that was signed with this kernel may; 'make check-symbols' with the kernel's symbol lists names all such imports");
	if (facts->modules_disabled)
		return fail(error, err, "kernel.modules_disabled is 1, which only a reboot undoes; load it at boot, before that is set");
	if (facts->lockdown == LOCKDOWN_CONFIDENTIALITY)
		return fail(error, err, LOCKED_DOWN);
	if (facts->lockdown || err == -EKEYREJECTED || err == -ENOKEY)
		return fail(error, err, "%s takes only modules with a signature that it trusts; sign it with the kernel's scripts/sign-file, and enrol the key with mokutil --import",
			    facts->lockdown ? "a kernel in lockdown" : "this kernel");
	if (facts->is_android)
		return fail(error, err, "it takes CAP_SYS_MODULE, and the leave of SELinux, which 'adb root' has on a userdebug build");
	return fail(error, err, "it takes CAP_SYS_MODULE, which a container lacks, and the leave of any security policy such as SELinux's");
}

int load_explain(const struct load_facts *facts, int err, struct error *error)
{
	if (facts->no_modules)
		return fail(error, err, "this kernel was built without CONFIG_MODULES");
	switch (-err) {
	case EPERM:
	case EACCES:
	case EKEYREJECTED:
	case ENOKEY:
		return explain_refusal(facts, err, error);
	case ENOEXEC:
	case EINVAL:
		if (*facts->vermagic)
			fail(error, err, "it was built for another kernel than this %s, with vermagic '%s'",
			     facts->release, facts->vermagic);
		else
			fail(error, err, "it is not a module for this kernel");
		return advise_rebuild(facts, err, error);
	case ENOENT:
		fail(error, err, "it uses symbols that this kernel does not export");
		return advise_rebuild(facts, err, error);
	default:
		return fail(error, err, "%s", strerror(-err));
	}
}

static void read_vermagic(int fd, struct load_facts *facts)
{
	static const char key[] = "vermagic=";
	off_t size = lseek(fd, 0, SEEK_END);
	char *image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0), *text;
	int len;

	if (image == MAP_FAILED)
		return;
	text = memmem(image, size, key, strlen(key));
	if (text) {
		text += strlen(key);
		len = strnlen(text, image + size - text);
		snprintf(facts->vermagic, sizeof(facts->vermagic), "%.*s",
			 len - (len && text[len - 1] == ' '), text);
	}
	munmap(image, size);
}

/*
 * Copies to @line the first new kernel message about the module. A message about a protected
 * symbol takes precedence, as that is what determines the errno.
 */
static void read_log(int log, char *line, size_t size)
{
	char record[BUFSIZ];

	*line = '\0';
	for (ssize_t len; (len = read(log, record, sizeof(record) - 1)) > 0;) {
		char *text;

		record[len] = '\0';
		*strchrnul(record, '\n') = '\0';
		text = strstr(record, ";" WC_NAME ": ");
		if (text && !strstr(text, "taint") && !strstr(line, PROTECTED) &&
		    (!*line || strstr(text, PROTECTED)))
			snprintf(line, size, "%s", text + strlen(";" WC_NAME ": "));
	}
}

static int refuse(const char *what, int fd, int log, int err, struct error *error)
{
	struct load_facts facts = {};
	char logged[BUFSIZ];
	struct error cause;

	read_log(log, logged, sizeof(logged));
	load_facts_gather(&facts);
	facts.symbol_is_protected = strstr(logged, PROTECTED);
	if (fd >= 0)
		read_vermagic(fd, &facts);
	load_explain(&facts, err, &cause);
	return fail(error, err, "cannot load %s: %s%s%s", what, cause.text,
		    *logged ? ". The kernel says: " : "", logged);
}

static int load_file(const char *path, int log, struct error *error)
{
	int err = 0, fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return fail(error, -errno, "cannot load %s: %m", path);
	if (syscall(SYS_finit_module, fd, "", 0) && errno != EEXIST)
		err = refuse(path, fd, log, -errno, error);
	close(fd);
	if (!err && !module_is_loaded())
		return fail(error, -ENOEXEC, "%s is not the " WC_NAME " module", path);
	return err;
}

/* Leaves what modprobe printed in @said. */
static void run_modprobe(char *said, size_t size)
{
	static const char *const argv[] = { "modprobe", WC_NAME, NULL };
	int fd = memfd_create("modprobe", MFD_CLOEXEC);
	posix_spawn_file_actions_t actions;
	ssize_t len;
	pid_t pid;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, fd, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, fd, STDERR_FILENO);
	if (!posix_spawnp(&pid, argv[0], &actions, NULL, (char **)argv,
			  (char *[]){ "PATH=/usr/sbin:/usr/bin:/sbin:/bin", NULL }))
		waitpid(pid, NULL, 0);
	posix_spawn_file_actions_destroy(&actions);
	len = pread(fd, said, size - 1, 0);
	said[MAX(len, 0)] = '\0';
	close(fd);
}

/* An installed module may be compressed, which modprobe knows how to undo. */
static int load_installed(int log, struct error *error)
{
	static const int causes[] = { EPERM, EACCES, EKEYREJECTED, ENOKEY, ENOEXEC, EINVAL, ENOMEM };
	char said[BUFSIZ];

	if (is_android())
		return fail(error, -ENOENT, "the module is not loaded; " WHERE_ELSE);
	run_modprobe(said, sizeof(said));
	if (module_is_loaded())
		return 0;
	if (strcasestr(said, "unknown symbol"))
		return refuse("the installed module", -1, log, -ENOENT, error);
	for (size_t i = 0; i < ARRAY_SIZE(causes); i++)
		if (strstr(said, strerror(causes[i])))
			return refuse("the installed module", -1, log, -causes[i], error);
	return fail(error, -ENOENT, "the module is not loaded, and modprobe finds none for this kernel; install it, " WHERE_ELSE);
}

/*
 * Looks for whocalled.ko beside the program, or above it if the program is in build/. The file
 * must belong to root or to the program's owner.
 */
static const char *find_beside(char path[PATH_MAX])
{
	char program[PATH_MAX], *folder;
	struct stat ours, found;

	if (!realpath("/proc/self/exe", program) || stat(program, &ours))
		return NULL;
	for (folder = dirname(program);; folder = dirname(folder)) {
		snprintf(path, PATH_MAX, "%s/" WC_NAME ".ko", folder);
		if (!lstat(path, &found) && (!found.st_uid || found.st_uid == ours.st_uid))
			return path;
		if (strcmp(strrchr(folder, '/'), "/build"))
			return NULL;
	}
}

int module_load(const char *path, struct error *error)
{
	const char *variable = secure_getenv(MODULE_VARIABLE);
	char beside[PATH_MAX];
	int log, err;

	if (module_is_loaded())
		return 0;
	if (geteuid())
		return refuse("the module", -1, -1, -EPERM, error);

	path = path ?: variable && *variable ? variable : find_beside(beside);
	log = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	lseek(log, 0, SEEK_END);
	err = path ? load_file(path, log, error) : load_installed(log, error);
	close(log);
	return err;
}
