whocalled(1)

# NAME

whocalled - who called this, and who holds this now, in the Linux kernel

# SYNOPSIS

*whocalled* _COMMAND_ [_OPTION_...]

*whocalled* *--help* | *--version*

# DESCRIPTION

*whocalled* drives the kernel module of the same name, and reads traces.

*whocalled-stat*(1)
	Count the calls of a function or tracepoint, by caller.

*whocalled-top*(1)
	The same, live.

*whocalled-holders*(1)
	Show who holds a limit, a wakeup source or memory now.

*whocalled-stack*(1)
	Show where threads are in the kernel now.

*whocalled-record*(1)
	Save an event for each call or hold, as a trace.dat.

*whocalled-report*(1)
	Sum up a trace, or the module's saved files, by caller.

*whocalled-diff*(1)
	Compare two of those, in counts and rates, or in what is held.

*whocalled-list*(1)
	List the functions and tracepoints, with their arguments.

*whocalled-doctor*(1)
	Say what this kernel allows, and how to mend what it does not.

*report* and *diff* run anywhere. The others need root, and all of those but
*list* load the module if they need it, with its _freq-qos_ watch on. None
unloads it, because the kernel then wipes each trace buffer in which one of the module's events was ever enabled.

# TARGETS

A target is a function, such as _vfs_read_, or a tracepoint, such as
_kmem:kmalloc_. Either may be a pattern: _'ext4\_\*'_, _'sched:\*'_.

# PROBE OPTIONS

These are for *stat*, *top*, *record* and *holders*.

*-d*, *--duration* _SECONDS_
	Stop after this long. A command that is still running gets SIGTERM.

*--skip* _GLOB_,...
	Look past these functions for the caller, as well as the target's wrappers.

*--stack*[=_DEPTH_]
	Keep each caller's stack, of at most 64 frames.

*--cause*
	For a call by a work item, kthread work, a timer or an hrtimer, also show who
	queued or started it. A filter on tasks then also takes what those tasks caused.

*--level* _N_
	Look for the caller from this frame on, and skip no wrappers. 0 is the target, and 1 its direct caller.

*--value* _OPERAND_
	Sum this argument, field, *retval* or *duration*, or count by a string or a
	symbol. It may be given four times. See *whocalled-stat*(1).

*--if* _CONDITION_
	Take only the calls for which it holds. If there are several, all must hold.

*--calls* _N_
	For *retval* and *duration*, follow this many calls at once in each function.

*--wait*
	Hook a target when its module is loaded, before that module's init runs.

*--noclones*
	Leave out the compiler's clones of a function, such as _f.isra.0_. Their
	arguments may differ, so an operand is refused on them.

*-a*, *--all*
	Take every task, even with a command.

*-p*, *--pid* _PID_
	Take only this process or thread; with *--children*, its descendants too.

*--comm* _GLOB_
	Take only the tasks with this name.

*-C*, *--cpu* _LIST_
	Take only these CPUs, such as _0,2-3_.

*--module* _FILE_
	The module to load, if none is loaded. Otherwise it is *$WHOCALLED_MODULE*,
	a _whocalled.ko_ beside the program, or the one that *modprobe*(8) finds.

# OPERANDS

For a tracepoint, an operand is a field's name. For a function it is a place and
a type, such as _arg2:s32_, with _@OFFSET_ before the type for each pointer to
follow. Where the kernel has BTF, C's syntax works too: _sig_,
_req->pnode.prio_, _\*ppos_, _name[0]_.

A condition compares operands with integers, signals or an enum's constants, by ==, !=,
<, <=, >, >= or &, and joins the tests with &&. An operand by itself, or after !,
is tested against 0.

# WATCH OPTIONS

These are for *holders* and *record*.

*--size* _N_
	Make room for this many live holds.

*--threshold* _MICROSECONDS_
	The shortest section that _irqs-off_ and _preempt-off_ keep.

*--acquire* _TARGET_, *--release* _TARGET_, *--key* _OPERAND_
	Make a watch of your own: where a hold begins, where it ends, and what is held.

*--release-key* _OPERAND_
	What is released, if it is spelled otherwise there.

*--counted*
	Let acquires of one key nest, as the gets of a reference count do. *--key*
	and *--if* may then use _retval_.

# INPUT OPTIONS

These are for *report* and *diff*, which also take *--skip* and *--level* for
recorded stacks, and *--value* with the names of up to four fields of an event.

*-e*, *--event* _GLOB_,...
	Take only these events, probes or watches.

*--task* _GLOB_,...
	Take only these tasks, by name or pid, and what they caused. An interrupt
	never matches.

*--caller* _GLOB_,...
	Take only these callers, or owners.

*--from* _TIME_, *--to* _TIME_
	Take only these timestamps, as the trace prints them.

*--caller-field* _FIELD_,...
	Take the caller from these fields, in the events that have one.

*--kallsyms* _FILE_
	Name bare addresses from a copy of /proc/kallsyms of the same boot.

# OUTPUT OPTIONS

These are for *stat*, *holders*, *report* and *diff*.

*--by* _KEY_,...
	Give a row for each _event_, _caller_, _site_, _module_, _stack_, _task_,
	_pid_, _process_, _object_, _cpu_, _value_, _duration_ (its power of two) or
	_cause_. The default is _event,caller,cause_, with the value if that is a string
	or a symbol, and _+KEY_ adds to it. _process_ and _object_ are for holds alone,
	and _cpu_, _value_ and _duration_ for calls. For *stat* and *holders*, naming
	_cause_ implies *--cause*.

*-f*, *--format* _FORMAT_
	One of _table_, _tree_, _csv_, _json_, _folded_, _html_, _pprof_,
	_timeline_, _prometheus_ and _snapshot_. A snapshot is for *report* and
	*diff* to read later.

*-o*, *--output* _FILE_
	Write to _FILE_, which is replaced only on success.

*--sort* _count_|_sum_|_time_|_slowest_
	What orders the rows, and weighs a stack: the calls, the sum of their values,
	the total of their durations, or the longest. The default is _time_ if
	*duration* is a value, and otherwise _count_. _slowest_ is for _table_, _csv_
	and _json_. The formats _timeline_, _prometheus_ and _snapshot_ refuse them all.

*-n*, *--limit* _N_
	Show only _N_ rows of a table, or branches of a tree. Without it, only a
	watch's totals are cut, at 10. Other formats refuse it.

*--lines*
	Give source lines and inlined callers, from the usual debug folders. The
	static build cannot.

*--vmlinux* _FILE_, *--modules* _PATH_, *--symfs* _DIR_
	The same: with this vmlinux, with this .ko or those below this folder, or
	with the usual debug folders below _DIR_.

# EXIT STATUS

0 for success, 1 for a failure, and 2 for misuse. A command's own status is
mentioned on standard error, and not passed on.

# FILES

_/proc/whocalled/_
	The module's files, which *cat* and *echo* can use without this program.
