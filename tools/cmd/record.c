// SPDX-License-Identifier: GPL-2.0-or-later
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cmd/live.h"
#include "cmd/recorder.h"
#include "output/page.h"
#include "output/units.h"
#include "util/clock.h"

#define DEFAULT_BUFFER_KB	2048
#define DRAIN_EVERY_NS		(25 * NSEC_PER_MSEC)
#define PROGRESS_EVERY_NS	(250 * NSEC_PER_MSEC)
#define CHECK_EVERY_NS		NSEC_PER_SEC
#define WIPE_LINE		"\r\033[K"

enum { OPT_RING = 0x100, OPT_STOP_ON };

struct record_command {
	struct live_cmd cmd;
	struct array watches;	/* of names */
	const char *path, *stop_on;
	bool replaces;		/* there was a file at path */
	struct outfile file;
	struct recorder recorder;
};

static void add_watch(struct argp_state *state, struct record_command *record, const char *name)
{
	const char **watch = array_add(&record->watches, sizeof(*watch));

	if (watch)
		*watch = option_watch(state, name);
	else
		argp_failure(state, STATUS_FAILED, ENOMEM, "options");
}

/* A built-in watch can be named among the targets. */
static void take_watches(struct argp_state *state, struct record_command *record)
{
	struct live_cmd *cmd = &record->cmd;
	int count = 0;

	for (int i = 0; i < cmd->nr_names; i++) {
		if (!strcmp(watch_kind_of(cmd->names[i])->name, cmd->names[i]) && *cmd->names[i])
			add_watch(state, record, cmd->names[i]);
		else
			cmd->names[count++] = cmd->names[i];
	}
	cmd->nr_names = count;
}

static size_t option_ring(struct argp_state *state, const char *text)
{
	struct quantity size;

	if (!quantity_parse(text, &size) || size.dimension != DIMENSION_BYTES ||
	    size.number < LEAST_RING_BYTES || size.number > MOST_RING_BYTES)
		argp_error(state, "--ring takes a size from 16K to 1G, such as 4M, not '%s'", text);
	return size.number;
}

static void parse_trigger(struct argp_state *state, struct record_command *record)
{
	struct live_cmd *cmd = &record->cmd;
	struct trigger_scope scope = { &cmd->request, &record->watches, cmd->names, cmd->nr_names };
	int err = trigger_parse(&record->recorder.trigger, record->stop_on, &scope, &cmd->error);

	if (err)
		argp_error(state, "--stop-on: %s", error_text(&cmd->error, err));
	else if (trigger_mixes_limits(&record->recorder.trigger, &scope))
		complain("--stop-on sees minimum frequencies as well as maximums; for one kind alone, compare cap or floor");
}

static void check(struct argp_state *state, const struct record_command *record)
{
	const struct request *request = &record->cmd.request;
	struct stat st;

	option_targets(state, &record->cmd, !record->watches.count);
	if (request->acquire ? record->watches.count != 1 :
			       !record->watches.count && (request->size || request->has_threshold))
		argp_error(state, "a watch's options need --watch, and a watch of your own just one");
	if (!strcmp(record->path, "-") || !strcmp(record->path, "/dev/stdout") ||
	    (!stat(record->path, &st) && !S_ISREG(st.st_mode)))
		argp_error(state, "-o must name a regular file, as a trace.dat is not written from start to end");
}

static error_t parse_option(int option, char *arg, struct argp_state *state)
{
	struct record_command *record = state->input;

	switch (option) {
	case ARGP_KEY_INIT:
		state->child_inputs[0] = &record->cmd;
		state->child_inputs[1] = &record->cmd;
		break;
	case 'o':
		record->path = arg;
		break;
	case 'b':
		record->recorder.buffer_kb = option_count(state, "--buffer", arg, WC_CHANNEL_MAX_KB);
		break;
	case 'w':
		for (const char *name; (name = strsep(&arg, ","));)
			add_watch(state, record, name);
		break;
	case OPT_RING:
		record->recorder.ring_bytes = option_ring(state, arg);
		break;
	case OPT_STOP_ON:
		if (record->stop_on)
			argp_error(state, "give one --stop-on, and join its tests with && or ||");
		record->stop_on = arg;
		break;
	case ARGP_KEY_END:
		take_watches(state, record);
		check(state, record);
		if (record->stop_on)
			parse_trigger(state, record);
		break;
	default:
		return ARGP_ERR_UNKNOWN;
	}
	return 0;
}

static const struct argp record_argp = {
	.options = (const struct argp_option []){
		{ "output", 'o', "FILE", 0, "Write to FILE (default: trace.dat)", 0 },
		{ "watch", 'w', "WATCH,...", 0, "Record the holders and the hold events of these watches", 0 },
		{ "buffer", 'b', "KB", 0, "The size of each CPU's buffer (default: 2048)", 0 },
		{ "ring", OPT_RING, "SIZE", 0, "Keep only the last events, in this much memory (4M), and save them at the end", 0 },
		{ "stop-on", OPT_STOP_ON, "CONDITION", 0, "End with the first event for which it holds: 'cap < 800MHz', 'duration > 5ms'", 0 },
		{}
	},
	.parser = parse_option,
	.args_doc = "[TARGET|WATCH...] [-- COMMAND [ARG...]]",
	.doc = "Save an event for each call or hold in a trace.dat, for " WC_NAME " report or trace-cmd. With a COMMAND, record it and its children until it ends; otherwise record everything, for -d SECONDS or until Ctrl-C.",
	.children = (const struct argp_child []){
		{ &live_cmd_argp, 0, "What to record:", 1 }, { &watching_argp, 0, "For a new watch:", 2 }, {}
	},
};

static int cannot_write(struct record_command *record, int err)
{
	return err ? fail(&record->cmd.error, err, "cannot write %s: %s", record->path, strerror(-err)) : 0;
}

/*
 * Ignores the signals that would kill a recording, and raises the descriptor limit. The user's
 * command was forked earlier, so it inherits neither.
 */
static void harden(void)
{
	struct rlimit files;

	signal(SIGXFSZ, SIG_IGN);
	signal(SIGPIPE, SIG_IGN);
	/* Each CPU takes three descriptors. */
	if (!getrlimit(RLIMIT_NOFILE, &files)) {
		files.rlim_cur = files.rlim_max;
		setrlimit(RLIMIT_NOFILE, &files);
	}
}

static enum status check_recorder(struct record_command *record, int err)
{
	return live_cmd_check(&record->cmd, cannot_write(record, record->recorder.write_error) ?: err);
}

/* Lets the user find the unfinished file, should this process be killed. */
static void show_file(struct record_command *record)
{
	struct outfile *file = &record->file;

	record->replaces = !access(record->path, F_OK);
	if (record->replaces || outfile_reveal(file))
		complain("writing to %s, which becomes %s at the end", file->temporary, record->path);
}

static enum status begin(struct record_command *record)
{
	struct recorder *recorder = &record->recorder;
	struct live_cmd *cmd = &record->cmd;
	enum status status;
	const char **watch;

	harden();
	recorder->has_watches = record->watches.count;
	/* A watch that is on already may follow causes, though this run did not ask. */
	recorder->has_causes = cmd->request.cause || recorder->has_watches;
	status = check_recorder(record, recorder_begin(recorder, &cmd->session, fileno(record->file.stream), &cmd->error));
	array_for_each(watch, &record->watches)
		status = status ?: live_cmd_watch(cmd, *watch, true);
	status = status ?: live_cmd_probe(cmd) ?: check_recorder(record, recorder_start(recorder, &cmd->error));
	if (!status)
		show_file(record);
	return status;
}

static void show_progress(struct record_command *record)
{
	struct recorder *recorder = &record->recorder;
	const struct window *window = &recorder->window;

	fputs(WIPE_LINE WC_NAME ": ", stderr);
	if (recorder->ring_bytes)
		fprintf(stderr, "%s in the ring, %lld events aged out", value_label((s64)window->ring.used, "B").text,
			window->aged);
	else
		fprintf(stderr, "%lld events, %s", recorder->file.events,
			value_label(tracedat_size(&recorder->file), "B").text);
	fprintf(stderr, ", %lld lost; Ctrl-C ends the recording", feed_lost(&recorder->feed));
}

/*
 * While events come, they are taken in batches. After the last, the module is checked once more,
 * and then only the kernel wakes us: a timer would disturb the idle system that is being recorded.
 */
static int follow(struct record_command *record, bool shows)
{
	struct recorder *recorder = &record->recorder;
	struct live_cmd *cmd = &record->cmd;
	s64 timeout = 0, show_at = 0, check_at = now_ns() + CHECK_EVERY_NS;
	int awaited = -1;

	while (!recorder_is_over(recorder) && run_wait(&cmd->run, timeout, awaited)) {
		s64 now = now_ns();
		bool checks = now >= check_at;
		int got = recorder_drain(recorder, &cmd->error);
		int err = got < 0 ? got : checks ? recorder_check(recorder) : 0;

		if (err)
			return err;
		if (checks)
			check_at = now_ns() + CHECK_EVERY_NS;
		/* tracefs may miss an event that comes as a wait begins, so the first wait has an end. */
		if (got)
			timeout = now + DRAIN_EVERY_NS - now_ns();
		else
			timeout = checks && awaited >= 0 ? FOREVER : MAX(check_at - now, DRAIN_EVERY_NS);
		awaited = got ? -1 : recorder->ready_fd;
		if (shows && (now >= show_at || !got)) {
			show_progress(record);
			show_at = now + PROGRESS_EVERY_NS;
		}
	}
	return 0;
}

static int collect(struct record_command *record)
{
	struct recorder *recorder = &record->recorder;
	struct live_cmd *cmd = &record->cmd;
	/* Show no progress line while the user's command may be writing to the terminal. */
	bool shows = isatty(STDERR_FILENO) && !cmd->run.command;
	int err = run_start(&cmd->run, &cmd->error) ?: follow(record, shows);

	if (shows)
		fputs(WIPE_LINE, stderr);
	if (err)
		return err;
	err = live_cmd_describe(cmd) ?: recorder_finish(recorder, &cmd->error);
	return err && err == recorder->write_error ? cannot_write(record, err) : err;
}

static void describe_flight(const struct recorder *recorder)
{
	const struct window *window = &recorder->window;

	if (recorder->met_at)
		complain("stopped at %llu.%06llu on%s", recorder->met_at / NSEC_PER_SEC,
			 recorder->met_at % NSEC_PER_SEC / NSEC_PER_USEC, recorder->met_by.text);
	else if (recorder->trigger.condition)
		complain("no event that was seen met the condition");
	if (window->aged)
		complain("the ring kept the last %s; %lld earlier event%s aged out",
			 duration_label((s64)(recorder->ended_at - window->since)).text, window->aged,
			 plural(window->aged));
}

static enum status summarize(struct record_command *record, const char *name)
{
	const struct recorder *recorder = &record->recorder;
	bool cut = recorder_is_cut(recorder);
	struct report report = {};
	int err;

	describe_flight(recorder);
	complain("%lld event%s in %s (%s), %s%lld lost%s", recorder->file.events,
		 plural(recorder->file.events), name, value_label(tracedat_size(&recorder->file), "B").text,
		 cut ? "at least " : "", recorder->lost + recorder->unsent + cut,
		 recorder->lost ? "; a greater --buffer or a filter would lose fewer" : "");
	if (recorder->first_holds)
		complain("it begins with the %lld hold%s of that moment", recorder->first_holds,
			 plural(recorder->first_holds));
	err = live_read_text(&report, recorder->inexact, strlen(recorder->inexact), &record->cmd.error);
	page_inexact(stderr, WC_NAME ": ", &report);
	output_advise(&report);
	report_free(&report);
	return say(err, &record->cmd.error, cut ? STATUS_FAILED : STATUS_OK);
}

/* A recording that was cut short is kept, but under its temporary name if it would replace a file. */
static enum status keep(struct record_command *record)
{
	const struct recorder *recorder = &record->recorder;
	bool aside = recorder_is_cut(recorder) && record->replaces;
	char name[PATH_MAX];
	int err;

	snprintf(name, sizeof(name), "%s", aside ? record->file.temporary : record->path);
	if (aside) {
		free(record->file.temporary);
		record->file.temporary = NULL;
	}
	err = outfile_commit(&record->file);
	if (err)
		return live_cmd_check(&record->cmd, cannot_write(record, err));

	if (recorder_is_cut(recorder))
		complain("the recording was cut short: %s%s", error_text(&recorder->broken, recorder->write_error),
			 aside ? "; the file that was there is untouched" : "");
	return summarize(record, name);
}

enum status cmd_record(int argc, char **argv)
{
	struct record_command record = { .path = "trace.dat", .recorder = RECORDER(DEFAULT_BUFFER_KB) };
	struct live_cmd *cmd = &record.cmd;
	enum status status;

	if (live_cmd_parse(&record_argp, argc, argv, cmd, &record))
		return STATUS_MISUSE;
	cmd->request.emit = true;

	status = live_cmd_prepare(cmd) ?:
		 live_cmd_check(cmd, cannot_write(&record, outfile_open(&record.file, record.path))) ?:
		 live_cmd_open(cmd) ?: begin(&record) ?: live_cmd_check(cmd, collect(&record)) ?:
		 keep(&record);

	status = live_cmd_end(cmd) ?: status;
	recorder_free(&record.recorder);
	outfile_discard(&record.file);
	free(record.watches.items);
	return status;
}
