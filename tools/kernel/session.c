// SPDX-License-Identifier: GPL-2.0-or-later
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <unistd.h>

#include "kernel/android.h"
#include "kernel/instance.h"
#include "kernel/intel_pstate.h"
#include "kernel/load.h"
#include "kernel/session.h"
#include "kernel/tracepoints.h"
#include "kernel/values.h"
#include "util/clock.h"
#include "util/row.h"

/* How far the module's clock and ours may disagree about the length of a run. */
#define CLOCK_SLACK_NS NSEC_PER_MSEC

static int cannot_use(const char *file, int err, struct error *error)
{
	struct load_facts facts = {};

	if (!module_is_loaded())
		return fail(error, -ESRCH, "the module was unloaded during the run");
	if (err != -EACCES && err != -EPERM)
		return fail(error, err, WC_PROC_DIR "/%s: %s", file, strerror(-err));
	load_facts_gather(&facts);
	if (facts.lockdown == LOCKDOWN_CONFIDENTIALITY)
		return fail(error, err, LOCKED_DOWN);
	return fail(error, err, "only root can use " WC_PROC_DIR "; %s", how_to_be_root(is_android()));
}

int module_read(const char *file, line_fn visit, void *data, struct error *error)
{
	char path[64];
	int err;

	snprintf(path, sizeof(path), WC_PROC_DIR "/%s", file);
	err = file_each_line(path, visit, data);
	return err < 0 && !*error->text ? cannot_use(file, err, error) : err;
}

static int find_offer(void *name, char *line, char *end)
{
	struct fields fields;

	return starts_with(line, "unwinder=") && fields_parse(&fields, line, end) &&
	       span_lists(fields_text(&fields, "watches"), name);
}

bool module_offers_watch(const char *name)
{
	return file_each_line(WC_PROC_DIR "/stats", find_offer, (void *)name) > 0;
}

/*
 * Mixes the time with the pid: pids repeat across containers, and getrandom() can block after
 * boot.
 */
static u32 unique_number(void)
{
	return hash_64(now_ns() ^ (u64)getpid() << 40, 32);
}

int session_open(struct session *session, const char *module_path, struct error *error)
{
	int err = module_load(module_path, error);

	if (err)
		return err;
	session->control = fopen(WC_PROC_DIR "/probes", "we");
	if (!session->control)
		return cannot_use("probes", -errno, error);

	snprintf(session->token, sizeof(session->token), "t%08x", unique_number());
	instances_sweep();
	return 0;
}

void session_close(struct session *session)
{
	if (session->control)
		fclose(session->control);
	free(session->probes.items);
	free(session->watches.items);
	types_free(&session->types);
	legend_free(&session->legend);
	*session = (struct session){};
}

/* Reads "errno=EINVAL pid=N reason=TEXT (line: LINE)". The last row with our pid has our reason. */
static int note_reason(void *error, char *line, char *end)
{
	char key[32], *reason;

	snprintf(key, sizeof(key), " pid=%d reason=", getpid());
	reason = strchrnul(line, ' ');
	if (strncmp(reason, key, strlen(key)))
		return 0;
	reason += strlen(key);
	return fail(error, 0, "%.*s", (int)((strstr(reason, " (line: ") ?: end) - reason), reason);
}

int session_write(struct session *session, struct error *error, const char *format, ...)
{
	char line[WC_MAX_LINE];
	va_list args;
	int len, err;

	va_start(args, format);
	len = vsnprintf(line, sizeof(line), format, args);
	va_end(args);
	if (len >= WC_MAX_LINE)
		return fail(error, -E2BIG, "the options are longer than the %d bytes that the module takes",
			    WC_MAX_LINE - 1);

	line[len++] = '\n';
	if (write(fileno(session->control), line, len) == len)
		return 0;
	err = -errno;
	file_each_line(WC_PROC_DIR "/errors", note_reason, error);
	return err;
}

static struct subject *find_subject(const struct array *subjects, struct span name)
{
	struct subject *subject;

	array_for_each(subject, subjects)
		if (span_is(name, subject->name))
			return subject;
	return NULL;
}

static int add_subject(struct array *subjects, const char *name)
{
	struct subject *subject = array_add(subjects, sizeof(*subject));

	if (!subject)
		return -ENOMEM;
	snprintf(subject->name, sizeof(subject->name), "%s", name);
	subject->since = now_ns();
	return 0;
}

struct probe_name {
	char text[2 * WC_MAX_NAME];
};

/* The name is as long as the target at least, so that sift() can put that in its place. */
static struct probe_name probe_name(const struct session *session, const char *target, size_t number)
{
	int width = (int)strlen(target) - (int)strlen(session->token);
	struct probe_name name;

	snprintf(name.text, sizeof(name.text), "%s%0*zu", session->token, MAX(width, 1), number);
	return name;
}

static int add_probe(struct session *session, const char *target, const struct request *request,
		     struct error *error)
{
	struct scope scope = { target, &session->types, request->wait, error };
	struct words options = {};

	if (find_subject(&session->probes, span_of(target)))
		return 0;
	return request_format(request, target, &session->types, &options, error) ?:
	       values_describe(&scope, request, &session->legend) ?:
	       session_write(session, error, "%s name=%s temp%s", target,
			     probe_name(session, target, session->probes.count).text, options.text) ?:
	       add_subject(&session->probes, target);
}

struct expansion {
	struct session *session;
	const char *pattern;
	const struct request *request;
	struct error refusal;
	int err;
	bool added;
};

/*
 * A pattern skips the events that the module refuses, such as those that lack the operand's
 * field.
 */
static int add_if_matching(void *data, char *name, char *end __maybe_unused)
{
	struct expansion *expansion = data;

	if (fnmatch(expansion->pattern, name, 0))
		return 0;
	expansion->err = add_probe(expansion->session, name, expansion->request, &expansion->refusal);
	expansion->added |= !expansion->err;
	return expansion->err == -ENOSPC || expansion->err == -ENOMEM ? expansion->err : 0;
}

int session_probe(struct session *session, const char *target, const struct request *request,
		  struct error *error)
{
	struct expansion expansion = { .session = session, .pattern = target, .request = request };
	int err;

	if (!strchr(target, ':') || !is_pattern(target))
		return add_probe(session, target, request, error);

	err = tracepoints_each(add_if_matching, &expansion, error);
	if (!err && expansion.added)
		return 0;
	if (expansion.err)
		return fail(error, expansion.err, "%s", error_text(&expansion.refusal, expansion.err));
	return err ?: fail(error, -ENOENT, "no tracepoint matches %s", target);
}

int session_try(struct session *session, const char *target)
{
	struct error ignored;

	return session_write(session, &ignored, "%s name=%s_try temp pid=%d", target, session->token,
			     getpid()) ?:
	       session_write(session, &ignored, "-%s_try", session->token);
}

int session_command(const struct session *session, int fd, const char *verb)
{
	const struct subject *probes = session->probes.items;

	for (size_t i = 0; i < session->probes.count; i++)
		if (dprintf(fd, "%s %s\n", verb, probe_name(session, probes[i].name, i).text) < 0)
			return -errno;
	return 0;
}

int session_restart(struct session *session, struct error *error)
{
	int fd = open(WC_PROC_DIR "/callers", O_WRONLY | O_CLOEXEC);
	int err = fd < 0 ? -errno : session_command(session, fd, "clear");
	struct subject *probe;

	array_for_each(probe, &session->probes)
		probe->since = now_ns();
	if (fd >= 0)
		close(fd);
	return err ? cannot_use("callers", err, error) : 0;
}

static struct subject *find_probe(const struct session *session, const char *name)
{
	size_t len = strlen(session->token);
	const char *digits = name + len;
	u64 number;

	if (strncmp(name, session->token, len))
		return NULL;
	while (digits[0] == '0' && is_digit(digits[1]))
		digits++;
	if (!take_decimal(&digits, &number) || number >= session->probes.count)
		return NULL;
	return (struct subject *)session->probes.items + number;
}

const char *session_target(const struct session *session, const char *name)
{
	const struct subject *probe = find_probe(session, name);

	return probe ? probe->name : NULL;
}

int session_follow(struct session *session, const char *watch)
{
	return find_subject(&session->watches, span_of(watch)) ? 0 : add_subject(&session->watches, watch);
}

static struct span first_word(const char *text)
{
	return span_between(text, strchrnul(text, ' '));
}

struct watch_search {
	const char *name;
	struct running_watch *running;
};

/* Reads the options that follow a watch's name. */
static void read_options(const char *p, struct running_watch *running)
{
	for (struct span word; take(&p, " "); p = span_end(word)) {
		u64 depth;

		word = first_word(p);
		if (span_is(word, "temp"))
			running->temp = true;
		else if (span_is(word, "stack"))
			running->depth = WC_MAX_DEPTH;
		else if (take(&p, "stack=") && take_decimal(&p, &depth))
			running->depth = (u32)depth;
		else
			words_add(&running->options, " %.*s", (int)word.len, word.at);
	}
}

static int read_if_named(void *data, char *line, char *end __maybe_unused)
{
	const struct watch_search *search = data;
	const char *p = line;

	if (!take(&p, "watch ") || !span_is(first_word(p), search->name))
		return 0;
	read_options(p + strlen(search->name), search->running);
	return 1;
}

int session_find_watch(const char *watch, struct running_watch *running)
{
	return file_each_line(WC_PROC_DIR "/probes", read_if_named,
			      &(struct watch_search){ watch, running });
}

static int list_if_shared(void *watches, char *line, char *end __maybe_unused)
{
	struct running_watch running = {};
	const char *name = line;

	if (!take(&name, "watch "))
		return 0;
	read_options(strchrnul(name, ' '), &running);
	*strchrnul(name, ' ') = '\0';
	return running.temp && strchr(name, WC_TAG_MARK) ? 0 : add_subject(watches, name);
}

int session_list_watches(struct array *watches)
{
	return file_each_line(WC_PROC_DIR "/probes", list_if_shared, watches);
}

char *session_find_tag(const struct session *session, const char *name)
{
	struct span word = first_word(name);
	char *mark = memrchr(word.at, WC_TAG_MARK, word.len);

	return mark && span_is(span_between(mark + 1, span_end(word)), session->token) ? mark : NULL;
}

struct sieve {
	struct session *session;
	line_fn visit;
	void *data;
};

static int sift(void *data, char *line, char *end)
{
	const struct sieve *sieve = data;
	struct subject *subject = NULL;
	const char *p = line;

	if (take(&p, "watch=")) {
		const char *tag = session_find_tag(sieve->session, p);

		subject = find_subject(&sieve->session->watches, first_word(p));
		if (tag)
			line = memmove(line + first_word(tag).len, line, tag - line);
	} else if (take(&p, "probe=")) {
		char *rest = strchrnul(p, ' ');

		subject = find_probe(sieve->session, p);
		if (subject && p + strlen(subject->name) <= rest) {
			line = rest - strlen(subject->name) - strlen("probe=");
			memcpy(mempcpy(line, "probe=", strlen("probe=")), subject->name,
			       strlen(subject->name));
		}
	}
	p = subject ? strstr(line, " age_ns=") : NULL;
	if (p && take(&p, " age_ns="))
		take_integer(&p, &subject->age_ns);
	return subject || *line == '#' || starts_with(line, PENDING_ROW) ?
	       sieve->visit(sieve->data, line, end) : 0;
}

/*
 * A subject's age starts again when it is cleared or added anew, so one that is younger
 * than our use of it has lost counts. @now is a time from before stats was read.
 */
static int check_ages(const struct array *subjects, s64 now, const char *restarted, struct error *error)
{
	const struct subject *subject;

	array_for_each(subject, subjects) {
		if (subject->age_ns < 0)
			return fail(error, -ESRCH, "%s was removed during the run, by hand or by the run that had added it",
				    subject->name);
		if (subject->age_ns < now - subject->since - CLOCK_SLACK_NS)
			return fail(error, -ESRCH, "%s was %s during the run", subject->name, restarted);
	}
	return 0;
}

static void forget_ages(struct array *subjects)
{
	struct subject *subject;

	array_for_each(subject, subjects)
		subject->age_ns = -1;
}

static int visit_legend(const struct session *session, line_fn visit, void *data)
{
	char *text = NULL;
	size_t len;
	FILE *out = open_memstream(&text, &len);
	int err;

	if (!out)
		return -ENOMEM;
	legend_print(out, &session->legend);
	err = fclose(out) ? -ENOMEM : text_each_line(text, len, visit, data);
	free(text);
	return err;
}

int session_read(struct session *session, enum session_files files, line_fn visit, void *data,
		 struct error *error)
{
	struct sieve sieve = { session, visit, data };
	int err = 0;
	s64 now;

	if ((files & SESSION_COUNTS) && session->probes.count)
		err = visit_legend(session, visit, data) ?: module_read("callers", sift, &sieve, error);
	if ((files & SESSION_HOLDERS) && session->watches.count)
		err = err ?: module_read("holders", sift, &sieve, error);
	if ((files & SESSION_HOLDERS) && find_subject(&session->watches, span_of("freq-qos")))
		err = err ?: intel_pstate_each_row(CPU_FOLDER, visit, data);
	if ((files & SESSION_COUNTS) && session->watches.count)
		err = err ?: module_read("totals", sift, &sieve, error);

	/* Read stats last: a subject that is intact there was intact while its rows were read. */
	forget_ages(&session->probes);
	forget_ages(&session->watches);
	now = now_ns();
	return err ?: module_read("stats", sift, &sieve, error) ?:
	       check_ages(&session->probes, now, "cleared", error) ?:
	       check_ages(&session->watches, now, "removed and added again", error);
}
