// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/html_names.h"
#include "output/phrase.h"
#include "output/rowset.h"

struct name {
	size_t number;		/* from 1 */
	const struct name *function;	/* for a site, the name of its function */
	bool of_cause;		/* a frame of a cause, or its marker */
	char text[];
};

struct numbered_trail {
	struct trail trail;
	size_t number;		/* from 1 */
};

/* The state of print_trails(). */
struct printer {
	FILE *out;
	struct html_names *names;
	const char *comma;
	struct map texts, causes, stacks;
};

static struct name *get_name(struct html_names *names, const char *text)
{
	struct name *name = map_intern(&names->names, struct name, text, text, strlen(text));

	if (name && !name->number)
		name->number = map_count(&names->names);
	names->failed |= !name;
	return name;
}

size_t html_frame(struct html_names *names, struct frame frame, bool of_cause)
{
	struct name *name = get_name(names, frame.text);

	if (!name)
		return 0;
	name->of_cause |= of_cause;
	if (!name->function && frame.site)
		name->function = get_name(names, frame.site->function->text);
	return name->number - 1;
}

size_t html_name(struct html_names *names, const char *text)
{
	return html_frame(names, (struct frame){ text, NULL }, false);
}

size_t html_owner(struct html_names *names, const char *owner)
{
	struct phrase words = {};

	phrase_add(&words, "", "owned by %s", owner);
	return html_name(names, words.text);
}

size_t html_holder(struct html_names *names, const struct holder *holder, bool unexplained)
{
	if (holder->owner)
		return html_owner(names, holder->owner);
	if (unexplained)
		return html_name(names, WC_UNKNOWN " (unexplained)");
	return html_frame(names, (struct frame){ holder->caller->text, holder->caller }, false);
}

size_t html_trail(struct html_names *names, const struct trail *trail)
{
	struct numbered_trail *kept = map_intern(&names->trails, struct numbered_trail, trail, trail,
						 sizeof(*trail));

	names->failed |= !kept;
	if (!kept)
		return 0;
	kept->number = kept->number ?: map_count(&names->trails);
	return kept->number - 1;
}

static void print_index(struct printer *printer, size_t index)
{
	fprintf(printer->out, "%s%zu", printer->comma, index);
	printer->comma = ",";
}

static void print_text(struct printer *printer, const char *text)
{
	if (text && *text)
		print_index(printer, html_name(printer->names, text));
}

static void print_task(struct printer *printer, const struct task *task)
{
	if (task)
		print_text(printer, task->comm);
}

/* Drops the offset unless the page is by site, so that a search finds only what is shown. */
static void print_site(struct printer *printer, const struct site *site)
{
	if (!(printer->names->by & KEY_SITE))
		site = site->function;
	print_index(printer, html_frame(printer->names, (struct frame){ site->text, site }, false));
}

static int print_cause(struct printer *printer, struct cause *cause)
{
	unsigned int by = printer->names->by | KEY_STACK;
	const char *frames[MAX_CAUSE_FRAMES];
	int depth;

	if (view_cause(&printer->causes, &printer->stacks, &cause, by))
		return -ENOMEM;
	depth = cause ? samples_cause_frames(&printer->texts, cause, by, frames) : 0;
	for (int i = 0; i < depth; i++)
		print_index(printer, html_frame(printer->names, (struct frame){ frames[i], NULL }, true));
	return MIN(depth, 0);
}

static int print_trail(struct printer *printer, const struct trail *trail)
{
	bool has_frames = trail->caller && samples_show_stack(trail->caller, trail->stack);

	if (trail->event) {
		print_text(printer, trail->event->key.name);
		print_text(printer, trail->event->key.target);
	}
	if (trail->watch)
		print_text(printer, trail->watch->name);
	if (trail->object)
		print_text(printer, object_label(trail->object).text);
	print_task(printer, trail->task);
	print_task(printer, trail->process);
	if (trail->blocker) {
		print_task(printer, trail->blocker->task);
		print_text(printer, trail->blocker->unnamed);
	}
	for (int i = 0; i < WC_MAX_VALUES; i++)
		print_text(printer, trail->values[i]);
	if (trail->caller)
		print_site(printer, trail->caller);
	for (u32 i = 0; has_frames && i < trail->stack->depth; i++)
		print_site(printer, trail->stack->frames[i]);
	return print_cause(printer, (struct cause *)trail->cause);
}

static int print_trails(FILE *out, struct html_names *names)
{
	struct printer printer = { .out = out, .names = names };
	const struct numbered_trail *kept;
	int err = 0;

	map_for_each(kept, &names->trails) {
		fputs(kept->number > 1 ? ",\n[" : "\n[", out);
		printer.comma = "";
		err = err ?: print_trail(&printer, &kept->trail);
		fputc(']', out);
	}
	map_free(&printer.texts);
	map_free(&printer.causes);
	map_free(&printer.stacks);
	return err;
}

int html_names_print(FILE *out, struct html_names *names)
{
	const struct name *name;
	int err;

	fputs("\"trails\":[", out);
	err = print_trails(out, names);
	fputs("],\"names\":[", out);
	map_for_each(name, &names->names) {
		json_t *text = rowset_string(name->text);

		fputs(name->number > 1 ? ",\n[" : "\n[", out);
		names->failed |= !text;
		json_dumpf(text, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
		fprintf(out, ",%zu%s]", (name->function ?: name)->number - 1, name->of_cause ? ",true" : "");
		json_decref(text);
	}
	fputc(']', out);
	return names->failed ? -ENOMEM : err;
}

void html_names_free(struct html_names *names)
{
	map_free(&names->names);
	map_free(&names->trails);
}
