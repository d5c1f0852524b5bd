// SPDX-License-Identifier: GPL-2.0-or-later
/* Operands and probe lines, against BTF that is made here. No target is a tracepoint's pointer. */
#include <bpf/btf.h>
#include <criterion/criterion.h>
#include <unistd.h>

#include "kernel/operand.h"
#include "kernel/types.h"

static char folder[32] = "/tmp/whocalled-btf.XXXXXX";
static struct types types;

static void save(struct btf *btf, const char *name)
{
	u32 size;
	const void *bytes = btf__raw_data(btf, &size);
	FILE *out = fopen(name, "w");

	cr_assert(out && fwrite(bytes, size, 1, out) == 1 && !fclose(out));
}

static void add_function(struct btf *btf, const char *name, const char *first, int first_type,
			 const char *second, int second_type)
{
	int prototype = btf__add_func_proto(btf, 0);

	btf__add_func_param(btf, first, first_type);
	btf__add_func_param(btf, second, second_type);
	cr_assert_gt(btf__add_func(btf, name, BTF_FUNC_GLOBAL, prototype), 0);
}

/*
 * struct node { int prio; u8 tag[4]; struct node *next; };
 * struct request { enum kinds kind; int flag:1; struct node pnode; union { u8 low; }; };
 * void update(const struct request *req, int value);
 */
static void make_btf(void)
{
	struct btf *btf = btf__new_empty(), *module;
	int integer = btf__add_int(btf, "int", 4, BTF_INT_SIGNED);
	int byte = btf__add_typedef(btf, "u8", btf__add_int(btf, "unsigned char", 1, 0));
	int tag = btf__add_array(btf, integer, byte, 4);
	int link = btf__add_ptr(btf, tag + 2);
	int node = btf__add_struct(btf, "node", 16);
	int kind, nameless, request;

	btf__set_pointer_size(btf, 8);
	btf__add_field(btf, "prio", integer, 0, 0);
	btf__add_field(btf, "tag", tag, 32, 0);
	btf__add_field(btf, "next", link, 64, 0);
	kind = btf__add_enum(btf, "kinds", 4);
	btf__add_enum_value(btf, "KIND_MAX", 2);
	nameless = btf__add_union(btf, NULL, 1);
	btf__add_field(btf, "low", byte, 0, 0);
	request = btf__add_struct(btf, "request", 32);
	btf__add_field(btf, "kind", kind, 0, 0);
	btf__add_field(btf, "flag", integer, 32, 1);
	btf__add_field(btf, "pnode", node, 64, 0);
	btf__add_field(btf, NULL, nameless, 192, 0);
	request = btf__add_ptr(btf, btf__add_const(btf, request));

	add_function(btf, "update", "req", request, "value", integer);
	add_function(btf, "wide", "whole", node, "after", integer);
	add_function(btf, "twin", "a", integer, "b", integer);
	add_function(btf, "twin", "b", integer, "a", integer);
	module = btf__new_empty_split(btf);
	add_function(module, "in_module", "small", byte, "node", link);

	cr_assert(mkdtemp(folder) && !chdir(folder));
	save(btf, "vmlinux");
	save(module, "mod");
	btf__free(module);
	btf__free(btf);
	types.folder = folder;
}

static void remove_btf(void)
{
	types_free(&types);
	unlink("vmlinux");
	unlink("mod");
	rmdir(folder);
}

TestSuite(operand, .init = make_btf, .fini = remove_btf);

/* Returns the module's words for @text, which must be accepted. */
static const char *formatted(typeof(operand_format) *how, const char *target, const char *text)
{
	static struct words words;
	struct error error = {};

	words = (struct words){};
	cr_expect_eq(how(text, target, &types, &words, &error), 0, "%s: %s", text, error.text);
	return words.text;
}

#define value_is(target, text, words) cr_expect_str_eq(formatted(operand_format, target, text), words)
#define test_is(target, text, words) cr_expect_str_eq(formatted(condition_format, target, text), words)

static void refused(const char *target, const char *text, const char *reason)
{
	struct error error = {};

	cr_assert_str_not_empty(reason);
	cr_expect_lt(condition_format(text, target, &types, &(struct words){}, &error), 0, "%s", text);
	cr_expect(strstr(error.text, reason), "%s: %s", text, error.text);
}

Test(operand, names_become_places_offsets_and_types)
{
	value_is("update", "value", "arg2:s32");
	value_is("update", "arg2", "arg2:s32");
	value_is("update", "req", "arg1:u64");
	value_is("update", " req -> pnode . prio ", "arg1@8:s32");
	value_is("update", "req->pnode.tag[3]", "arg1@15:u8");
	value_is("update", "*req->pnode.tag", "arg1@12:u8");
	value_is("update", "req->pnode.next->next[1].prio", "arg1@16@8@16:s32");
	value_is("update", "req->low", "arg1@24:u8");
	value_is("update", "req->pnode.prio:u16", "arg1@8:u16");
	value_is("in_module", "node->tag[0]", "arg2@4:u8");
}

Test(operand, conditions_lose_their_spaces_and_names)
{
	test_is("update", "value == 9", "arg2:s32==9");
	test_is("update", "value>=-0x10&&req->kind != KIND_MAX", "arg2:s32>=-16&&arg1@0:u32!=2");
	test_is("update", "req && !value && value & 4", "arg1:u64!=0&&arg2:s32==0&&arg2:s32&4");
	test_is("update", "req->pnode.next == NULL", "arg1@16:u64==0");
}

Test(operand, the_modules_own_syntax_needs_no_btf)
{
	types.folder = "/nonexistent";
	value_is("ext4_*", "arg2@8@-4:u16", "arg2@8@-4:u16");
	value_is("kmem:kmalloc", "bytes_alloc", "bytes_alloc");
	test_is("kmem:kmalloc", "bytes_req > 64 && ptr@0:u8 != 0", "bytes_req>64&&ptr@0:u8!=0");
	cr_expect_eq(map_count(&types.units), 0);
	refused("update", "value", "no BTF");
}

Test(operand, what_cannot_be_read_rightly_is_refused)
{
	refused("update", "valu", "no argument 'valu'; it has req value");
	refused("update", "req->prio", "no member 'prio'; it has kind flag pnode low");
	refused("update", "req->flag", "bit-field");
	refused("update", "req->pnode", "name a member");
	refused("update", "req.kind", "a pointer takes ->");
	refused("update", "value->x", "not a pointer");
	refused("update", "req->pnode.tag[4]", "past the array's end");
	refused("update", "req->pnode.next->next->next->next->prio", "more than 4 pointers");
	refused("update", "value == EINVAL", "no macros");
	refused("update", "value == 99999999999999999999", "64 bits");
	refused("update", "value = 1", "needs one of");
	refused("update", "value == 1 || req", "at '|| req'");
	refused("update", "arg1:u8==1\n-theirs", "needs &&");
	refused("wide", "after", "passed by value");
	refused("twin", "a", "several functions");
	refused("upd*", "value", "need not have the same arguments");
	refused("nosuch", "value", "does not describe");
}

Test(operand, a_tasks_name_cannot_add_a_word_or_a_line)
{
	struct request request = { .comm = "a emit\n-b", .depth = 8, .by_task = true, .by_cpu = true };
	struct words words = {};

	cr_assert_eq(request_format(&request, "update", &types, &words, &(struct error){}), 0);
	cr_expect_str_eq(words.text, " stack=8 comm=a?emit?-b by=task,cpu");
}

/* This fails when WC_WATCHES gains or loses a name, until watch_filters_tasks() is checked. */
Test(operand, each_watch_is_known_to_be_about_tasks_or_about_devices)
{
#define NAME(id, name, ...) name,
	static const char *const watches[] = { WC_WATCHES(NAME) };
	struct words tasks = {}, devices = {};

	for (size_t i = 0; i < ARRAY_SIZE(watches); i++)
		words_add(watch_filters_tasks(watches[i], &(struct request){}) ? &tasks : &devices,
			  " %s", watches[i]);
	cr_expect_str_eq(tasks.text, " memory blocked irqs-off preempt-off");
	cr_expect_str_eq(devices.text, " freq-qos cpu-latency wakeup runtime-pm clk regulator");
}
