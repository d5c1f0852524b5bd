// SPDX-License-Identifier: GPL-2.0-or-later
/* Operands and probe lines, against BTF and events that are made here. */
#include <bpf/btf.h>
#include <criterion/criterion.h>
#include <ftw.h>
#include <sys/stat.h>
#include <tracefs.h>
#include <unistd.h>

#include "kernel/values.h"

static char folder[32] = "/tmp/whocalled-btf.XXXXXX";
static struct types types;

static void save(struct btf *btf, const char *name)
{
	u32 size;
	const void *bytes = btf__raw_data(btf, &size);
	FILE *out = fopen(name, "w");

	cr_assert(out && fwrite(bytes, size, 1, out) == 1 && !fclose(out));
}

static void add_function(struct btf *btf, int result, const char *name, const char *first, int first_type,
			 const char *second, int second_type)
{
	int prototype = btf__add_func_proto(btf, result);

	btf__add_func_param(btf, first, first_type);
	btf__add_func_param(btf, second, second_type);
	cr_assert_gt(btf__add_func(btf, name, BTF_FUNC_GLOBAL, prototype), 0);
}

/*
 * struct filename { const char *name; char iname[8]; void (*func)(void); };
 * int open_name(struct filename *path, gfp_t gfp);
 * const struct request *find(const char *name, enum kinds kind);
 * unsigned int nap(int duration, void *cookie);
 */
static void add_typed_functions(struct btf *btf, int integer, int kind, int request)
{
	int letter = btf__add_int(btf, "char", 1, 0), count = btf__add_int(btf, "unsigned int", 4, 0);
	int string = btf__add_ptr(btf, btf__add_const(btf, letter));
	int letters = btf__add_array(btf, integer, letter, 8);
	int func = btf__add_ptr(btf, btf__add_func_proto(btf, 0));
	int gfp = btf__add_typedef(btf, "gfp_t", count), cookie = btf__add_ptr(btf, 0);
	int filename = btf__add_struct(btf, "filename", 24);

	btf__add_field(btf, "name", string, 0, 0);
	btf__add_field(btf, "iname", letters, 64, 0);
	btf__add_field(btf, "func", func, 128, 0);
	add_function(btf, integer, "open_name", "path", btf__add_ptr(btf, filename), "gfp", gfp);
	add_function(btf, request, "find", "name", string, "kind", kind);
	add_function(btf, count, "nap", "duration", integer, "cookie", cookie);
}

/* The one event, kmem:kmalloc. KIND_MAX is left as a name, as some kernels leave the GFP bits. */
static void make_event(void)
{
	FILE *out;

	cr_assert(!mkdir("events", 0700) && !mkdir("events/kmem", 0700) && !mkdir("events/kmem/kmalloc", 0700));
	out = fopen("events/kmem/kmalloc/format", "w");
	cr_assert(out);
	fputs("name: kmalloc\nID: 1\nformat:\n"
	      "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
	      "\tfield:unsigned long site;\toffset:8;\tsize:8;\tsigned:0;\n"
	      "\tfield:struct filename * path;\toffset:16;\tsize:8;\tsigned:0;\n"
	      "\tfield:const char * where;\toffset:24;\tsize:8;\tsigned:0;\n"
	      "\tfield:unsigned int gfp_flags;\toffset:32;\tsize:4;\tsigned:0;\n"
	      "\tfield:int reason;\toffset:36;\tsize:4;\tsigned:1;\n"
	      "\tfield:enum kinds kind;\toffset:40;\tsize:4;\tsigned:0;\n"
	      "\tfield:int ret;\toffset:44;\tsize:4;\tsigned:1;\n"
	      "\tfield:__data_loc char[] file;\toffset:48;\tsize:4;\tsigned:0;\n"
	      "\tfield:char comm[16];\toffset:52;\tsize:16;\tsigned:0;\n\n"
	      "print fmt: \"100%% %.*s %p %pS %s %s\", 3, REC->comm, REC->path, (void *)REC->site, "
	      "(REC->gfp_flags) ? __print_flags(REC->gfp_flags, \"|\", {(1UL << (KIND_MAX)) | 1, \"GFP_KERNEL\"}, "
	      "{8, \"__GFP_ZERO\"}) : \"none\", __print_symbolic(REC->reason, { 3, \"NO_SOCKET\" }, "
	      "{ 7, \"KIND_MAX\" }, { 9, \"too big\" })\n", out);
	cr_assert(!fclose(out) && !tracefs_set_tracing_dir(folder));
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
	btf__add_enum_value(btf, "KIND_LOW", 1);
	btf__add_enum_value(btf, "KIND_MAX", 2);
	nameless = btf__add_union(btf, NULL, 1);
	btf__add_field(btf, "low", byte, 0, 0);
	request = btf__add_struct(btf, "request", 32);
	btf__add_field(btf, "kind", kind, 0, 0);
	btf__add_field(btf, "flag", integer, 32, 1);
	btf__add_field(btf, "pnode", node, 64, 0);
	btf__add_field(btf, NULL, nameless, 192, 0);
	request = btf__add_ptr(btf, btf__add_const(btf, request));

	add_typed_functions(btf, integer, kind, request);
	add_function(btf, 0, "update", "req", request, "value", integer);
	add_function(btf, node, "wide", "whole", node, "after", integer);
	add_function(btf, 0, "twin", "a", integer, "b", integer);
	add_function(btf, 0, "twin", "b", integer, "a", integer);
	module = btf__new_empty_split(btf);
	add_function(module, 0, "in_module", "small", byte, "node", link);

	cr_assert(mkdtemp(folder) && !chdir(folder));
	save(btf, "vmlinux");
	save(module, "mod");
	btf__free(module);
	btf__free(btf);
	types.folder = folder;
	make_event();
}

static int remove_entry(const char *path, const struct stat *st __maybe_unused, int kind __maybe_unused,
			struct FTW *place __maybe_unused)
{
	return remove(path);
}

static void remove_btf(void)
{
	types_free(&types);
	tracefs_set_tracing_dir(NULL);
	nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

TestSuite(operand, .init = make_btf, .fini = remove_btf);

/* Returns the module's words for @request, or else the reason why it is refused. */
static const char *formatted(const char *target, struct request request)
{
	static struct words words;
	static struct error error;

	words = (struct words){};
	error = (struct error){};
	return request_format(&request, target, &types, &words, &error) ? error.text : words.text;
}

#define COUNT(...)	ARRAY_SIZE(((const char *[]){ __VA_ARGS__ }))
#define VALUES(...)	((struct request){ .values = { __VA_ARGS__ }, .nr_values = COUNT(__VA_ARGS__) })
#define IF(...)		((struct request){ .conditions = { __VA_ARGS__ }, .nr_conditions = COUNT(__VA_ARGS__) })

#define value_is(target, text, words) cr_expect_str_eq(formatted(target, VALUES(text)), " value=" words)
#define test_is(target, text, words) cr_expect_str_eq(formatted(target, IF(text)), " if=" words)

static void request_is_refused(const char *target, struct request request, const char *reason)
{
	const char *text = formatted(target, request);

	cr_assert_str_not_empty(reason);
	cr_expect(*text != ' ' && strstr(text, reason), "'%s' lacks '%s'", text, reason);
}

#define refused(target, text, reason) request_is_refused(target, IF(text), reason)

/* What a reader of the comments that describe the value would call @number. */
static const char *named(const char *target, const char *text, s64 number)
{
	struct scope scope = { .target = target, .types = &types, .error = &(struct error){} };
	struct legend written = {}, read = {};
	static struct value_name name;
	char line[1024] = "";
	FILE *out = fmemopen(line, sizeof(line), "w");

	cr_assert(out && !values_describe(&scope, &VALUES(text), &written));
	legend_print(out, &written);
	cr_assert(!fclose(out) && starts_with(line, VALUES_COMMENT));
	*strchrnul(line, '\n') = '\0';
	cr_assert(!legend_read(&read, line + strlen(VALUES_COMMENT), strchr(line, '\0')));
	cr_expect_str_eq(legend_find(&read, span_of(target), 0)->label, text);
	name = value_name(legend_find(&read, span_of(target), 0), number);
	legend_free(&written);
	legend_free(&read);
	return name.text;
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
	value_is("skb:other", "bytes_alloc", "bytes_alloc");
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
	refused("update", "value == O_RDONLY", "no macros");
	refused("update", "value == 99999999999999999999", "64 bits");
	refused("update", "value = 1", "needs one of");
	refused("update", "value == 1 ||", "an operand is missing");
	refused("update", "arg1:u8==1\n-theirs", "not an integer");
	refused("update", "arg1:u8\n-theirs==1", "needs to end");
	refused("update", "arg1:u9", "a type is");
	refused("wide", "after", "passed by value");
	refused("twin", "a", "several functions");
	refused("upd*", "value", "need not have the same arguments");
	refused("nosuch", "value", "does not describe");
}

Test(operand, a_result_has_the_type_that_the_function_returns)
{
	value_is("open_name", "retval", "retval:s32");
	value_is("open_name", "retval:x", "retval:x32");
	value_is("find", "retval->pnode.prio", "retval@8:s32");
	value_is("nosuch", "retval:s16", "retval:s16");
	test_is("find", "retval == -ENOENT || !retval", "retval:u64==-2||retval:u64==0");
	test_is("open_*", "retval:s32 == -EPROBE_DEFER", "retval:s32==-517");
	refused("update", "retval", "update returns void");
	refused("update", "retval:s32", "update returns void");
	refused("wide", "retval", "wider than a register");
	refused("nosuch", "retval", "retval:s32");
	refused("open_*", "retval", "retval:s32");
	refused("nap", "retval == -EINVAL", "read it as :s32");
}

Test(operand, a_duration_takes_units_and_asks_for_a_histogram)
{
	test_is("update", "duration > 200ms && duration <= 1.5 s", "duration>200000000&&duration<=1500000000");
	test_is("up*", "duration >= 2.5us || duration < 7 || duration > 2min", "duration>=2500||duration<7||duration>120000000000");
	cr_expect_str_eq(formatted("open_name", VALUES("retval", "duration")), " value=retval:s32,duration by=duration");
	value_is("nap", "$duration", "duration by=duration");
	refused("nap", "duration > 1", "give arg1 for that");
	refused("update", "duration > 2 weeks", "one of the units");
	refused("update", "duration > 0.5", "one of the units");
	refused("update", "duration > 9999999999h", "one of the units");
	refused("update", "duration:u32", "takes no type");
	refused("update", "value > 2ms", "only a duration takes a unit");
}

Test(operand, text_is_inferred_from_the_type_or_the_constant)
{
	value_is("open_name", "path->name", "arg1@0:str");
	value_is("open_name", "path->name:x", "arg1@0:x64");
	value_is("open_name", "path->iname", "arg1+8:str");
	value_is("open_name", "path->iname[1]", "arg1@9:u8");
	value_is("open_name", "path->func", "arg1@16:sym");
	value_is("update", "req->pnode.tag:str", "arg1+12:str");
	value_is("nosuch", "arg1@8+16:str", "arg1@8+16:str");
	test_is("open_name", "path -> name ~ \"/etc/*\"", "arg1@0:str~\"/etc/*\"");
	test_is("open_name", "path->func ~ ext4_*", "arg1@16:sym~\"ext4_*\"");
	test_is("find", "name == /a/b || name != true", "arg1:str==\"/a/b\"||arg1:str!=\"true\"");
	test_is("find", "name && name != NULL && name != -EFAULT", "arg1:u64!=0&&arg1:u64!=0&&arg1:u64!=-14");
	test_is("nosuch", "retval:s32 == -22 || arg1:str == \"bogus\"", "retval:s32==-22||arg1:str==\"bogus\"");
	test_is("nosuch", "arg2 == \"a -> b\n\\\"\"", "arg2:str==\"a\\x20->\\x20b\\x0a\\x22\"");
	test_is("open_name", "!path->iname", "arg1+8:str==\"\"");
	refused("open_name", "path == \"x\"", "name a member");
	refused("open_name", "gfp:str == x", "32 bits");
	refused("find", "name == 'x'", "double quotes");
	refused("find", "name < \"x\"", "==, != or ~");
	refused("find", "name:u64 == \"x\"", "needs :str or :sym");
	refused("open_name", "path->func == no_such_function_at_all", "no symbol");
	request_is_refused("find", VALUES("kind", "name"), "only the first");
}

Test(operand, a_watch_keeps_an_address_as_a_number)
{
	struct request request = VALUES("name");

	request.acquire = request.release = "find";
	request.key = "name";
	cr_expect_str_eq(formatted("find", request),
			 " acquire=find release=find key=arg1:u64 release_key=arg1:u64 value=arg1:u64");
}

Test(operand, fields_get_their_types_from_the_format)
{
	value_is("kmem:kmalloc", "site", "site:sym");
	value_is("kmem:kmalloc", "path", "path");
	value_is("kmem:kmalloc", "where", "where:str");
	value_is("kmem:kmalloc", "path->name", "path@0:str");
	value_is("kmem:kmalloc", "duration", "duration");
	test_is("kmem:kmalloc", "comm == sh && file ~ *.c", "comm==\"sh\"&&file~\"*.c\"");
	request_is_refused("kmem:kmalloc", VALUES("ret", "comm"), "only the first");
}

Test(operand, several_conditions_must_all_hold)
{
	cr_expect_str_eq(formatted("update", IF("value == 1 || !(req && value > 2)", "!value")),
			 " if=(arg2:s32==1||!(arg1:u64!=0&&arg2:s32>2))&&arg2:s32==0");
	request_is_refused("update", IF("value) || (req", "value"), "a ( is missing");
#define SIX "req && req && req && req && req && req"
	request_is_refused("update", IF(SIX, SIX, SIX), "at most 16 comparisons");
}

Test(operand, a_name_is_the_operands_own_before_it_is_any_enums)
{
	test_is("kmem:kmalloc", "reason == NO_SOCKET || reason == KIND_MAX || reason == \"too big\"",
		"reason==3||reason==7||reason==9");
	test_is("kmem:kmalloc", "gfp_flags & GFP_KERNEL | __GFP_ZERO && gfp_flags != none", "gfp_flags&13&&gfp_flags!=0");
	test_is("kmem:kmalloc", "kind == LOW && ret == -EINVAL && ret != SIGKILL", "kind==1&&ret==-22&&ret!=9");
	test_is("open_name", "gfp == GFP_KERNEL", "arg2:u32==5");
	test_is("nosuch", "arg3:u32 & __GFP_ZERO", "arg3:u32&8");
	refused("kmem:kmalloc", "reason == NO_SOKET", "Did you mean NO_SOCKET?");
	refused("kmem:kmalloc", "reason == no_socket", "Did you mean NO_SOCKET?");
	refused("kmem:kmalloc", "reason == OTHER", "it has NO_SOCKET KIND_MAX \"too big\"");
	refused("kmem:kmalloc", "gfp_flags & none", "use ==");
	refused("open_name", "retval == -EINVLA", "Did you mean EINVAL?");
}

Test(operand, the_names_of_an_awaited_event_are_left_to_the_module)
{
	struct request request = IF("state == KIND_MAX | B && ret == -EIO && func:sym == not_loaded_yet");

	request.wait = true;
	cr_expect_str_eq(formatted("late:event", request),
			 " wait if=state==KIND_MAX|B&&ret==-5&&func:sym==\"not_loaded_yet\"");
}

Test(operand, values_are_named_only_where_the_name_is_true)
{
	cr_expect_str_eq(named("kmem:kmalloc", "reason", 9), "too big");
	cr_expect_str_eq(named("kmem:kmalloc", "gfp_flags", 0x1d), "GFP_KERNEL|__GFP_ZERO|0x10");
	cr_expect_str_eq(named("kmem:kmalloc", "kind", 2), "KIND_MAX");
	cr_expect_str_eq(named("kmem:kmalloc", "ret", -22), "-EINVAL");
	cr_expect_str_eq(named("open_name", "gfp", 5), "GFP_KERNEL");
	cr_expect_str_eq(named("find", "retval", -2), "-ENOENT");
	cr_expect_str_eq(named("find", "retval -> kind", 1), "KIND_LOW");
	cr_expect_str_eq(named("find", "retval->pnode.prio", -2), "");
	cr_expect_str_eq(named("update", "value", -1), "");
	cr_expect_str_eq(named("kmem:kmalloc", "reason", -1), "");
	cr_expect_str_eq(named("kmem:kmalloc", "reason:u8", 3), "");
	cr_expect_str_eq(named("kmem:kmalloc", "reason:x", 3), "");
	cr_expect_str_eq(named("kmem:kmalloc", "path@0:s32", -2), "");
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
	cr_expect_str_eq(tasks.text, " memory blocked locks irqs-off preempt-off");
	cr_expect_str_eq(devices.text, " freq-qos cpu-latency wakeup runtime-pm clk regulator modules");
}
