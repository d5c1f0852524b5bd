// SPDX-License-Identifier: GPL-2.0-or-later
#include "output/html_stacks.h"

/* The caller of an outermost frame. */
#define NO_CALLER	(-1)
#define NR_LETTERS	26

struct caller {
	int name;
	u32 nr_callees;
};

struct edge {
	struct edge_key {
		int caller, callee;
	} key;
	u32 place;	/* among the callees of its caller, from 0 */
};

/* Finds or adds the edge. Returns NULL if memory runs out. */
static const struct edge *get_edge(struct html_stacks *stacks, struct edge_key key)
{
	struct edge *edge = map_find(&stacks->edges, &key, sizeof(key));
	struct caller *caller;

	if (edge)
		return edge;
	caller = map_intern(&stacks->callers, struct caller, name, &key.caller, sizeof(key.caller));
	edge = caller ? map_intern(&stacks->edges, struct edge, key, &key, sizeof(key)) : NULL;
	if (edge)
		edge->place = caller->nr_callees++;
	return edge;
}

/* Writes @number in base 26, with @zero as the 0 of its last digit. The others are capitals. */
static int add_number(struct array *letters, u32 number, char zero)
{
	char *letter;

	if (number >= NR_LETTERS && add_number(letters, number / NR_LETTERS, 'A'))
		return -ENOMEM;
	letter = array_add(letters, sizeof(*letter));
	if (!letter)
		return -ENOMEM;
	*letter = (char)(zero + number % NR_LETTERS);
	return 0;
}

int html_stacks_add(struct html_stacks *stacks, const u32 *frames, u32 depth)
{
	for (u32 i = 0; i < depth; i++) {
		struct edge_key key = { i ? (int)frames[i - 1] : NO_CALLER, (int)frames[i] };
		const struct edge *edge = get_edge(stacks, key);

		if (!edge || add_number(&stacks->letters, edge->place, 'a'))
			return -ENOMEM;
	}
	return 0;
}

void html_stacks_print(FILE *out, const struct html_stacks *stacks)
{
	const struct edge *edge;

	fputs("\"edges\":[", out);
	map_for_each(edge, &stacks->edges)
		fprintf(out, "%d,%d%s", edge->key.caller, edge->key.callee, map_next(edge) ? "," : "");
	fputs("],\n\"stacks\":\"", out);
	if (stacks->letters.count)
		fwrite(stacks->letters.items, 1, stacks->letters.count, out);
	fputs("\",\n", out);
}

void html_stacks_free(struct html_stacks *stacks)
{
	map_free(&stacks->callers);
	map_free(&stacks->edges);
	free(stacks->letters.items);
}
