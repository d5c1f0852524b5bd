whocalled(1)

# NAME

whocalled - find who called a kernel function, and who holds a kernel resource

# SYNOPSIS

*whocalled* _COMMAND_ [_OPTION_...]

*whocalled* *--help* | *--version*

# DESCRIPTION

*whocalled* tells you who called a function or tracepoint in a running Linux
kernel, and who holds a resource such as a frequency limit or a wakeup source.
It controls the kernel module of the same name, and it also reads saved traces.

*whocalled-stat*(1)
	Count the calls of a function or tracepoint, and print the callers.

*whocalled-top*(1)
	Show the same counts live.

*whocalled-holders*(1)
	Show who holds a limit, a wakeup source or memory now.

*whocalled-stack*(1)
	Show the kernel stacks of threads, even running ones.

*whocalled-record*(1)
	Save an event for each call or hold in a trace.dat.

*whocalled-report*(1)
	Sum up a trace, or the module's saved files, by caller.

*whocalled-diff*(1)
	Compare two traces or saved files.

*whocalled-list*(1)
	List the functions and tracepoints, with their arguments.

*whocalled-doctor*(1)
	Check which features work on this kernel.

*report* and *diff* run on any machine, and the other commands need root. A
command that needs the module loads it, which also starts its _freq-qos_ watch.
No command unloads the module, because the kernel then erases every trace buffer
in which one of the module's events was ever enabled.

This page describes the options that several commands share.

# TERMS

target
	The function or tracepoint that you ask about, such as _vfs_read_ or
	_kmem:kmalloc_. It may be a glob, such as _'ext4\_\*'_ or _'sched:\*'_.

wrapper
	A function that only passes a call on within the target's subsystem, as
	_kstrdup_ does for _kmem:kmalloc_. Wrappers are not shown as callers by
	default.

cause
	The function that queued the work item, or started the timer, in which a
	call was made.

hold
	One party's claim on a resource, such as a frequency request or a runtime PM
	reference.

watch
	The part of the module that tracks the holds on one kind of resource.

# PROBE OPTIONS

These options are for *stat*, *top*, *record* and *holders*.

*-d*, *--duration* _SECONDS_
	Stop after this long. A command that is still running is sent SIGTERM.

*-a*, *--all*
	Include every task, even if a command is given.

*-p*, *--pid* _PID_
	Include only this process or thread.

*--children*
	Also include the descendants of *--pid*.

*--comm* _GLOB_
	Include only the tasks with this name.

*-C*, *--cpu* _LIST_
	Include only these CPUs, such as _0,2-3_.

*--if* _CONDITION_
	Include only the calls that meet this condition. See *whocalled-stat*(1).

*--value* _OPERAND_
	Add an argument, a field, *retval* or *duration* to the report. You can give
	up to four. See *whocalled-stat*(1).

*--stack*[=_DEPTH_]
	Keep each caller's stack, up to 64 frames.

*--cause*
	Also show the cause of each call that a work item, kthread work, a timer or
	an hrtimer makes. A task filter then also includes the calls that those
	tasks caused.

*--skip* _GLOB_,...
	Skip these functions, as well as the wrappers, when looking for the caller.

*--level* _N_
	Start looking for the caller _N_ frames above the target, and skip no
	wrappers. *--level* _1_ gives the direct caller.

*--calls* _N_
	For *retval* and *duration*, follow up to this many calls at once in each
	function.

*--wait*
	Accept a target whose module is not loaded yet, and hook it before that
	module's init function runs.

*--noclones*
	Do not probe the compiler's clones of a function, such as _f.isra.0_. A
	clone's arguments may differ from the function's, so they cannot be read.

*--module* _FILE_
	The module to load, if none is loaded. The default is *$WHOCALLED_MODULE*,
	then a _whocalled.ko_ beside the program, and then the one that
	*modprobe*(8) finds.

# WATCH OPTIONS

These options are for *holders* and *record*.

*--size* _N_
	Make room for this many live holds.

*--threshold* _MICROSECONDS_
	Set the shortest section that _irqs-off_ and _preempt-off_ report.

*--acquire* _TARGET_, *--release* _TARGET_, *--key* _OPERAND_
	Define a watch of your own. A call of the first target begins a hold on the
	object that _OPERAND_ gives, and a call of the second target ends it.

*--release-key* _OPERAND_
	The operand that gives the object at the release, if it differs from *--key*.

*--counted*
	Allow several acquires of one object, as for a reference count. *--key* and
	*--if* can then use _retval_.

# INPUT OPTIONS

These options are for *report* and *diff*.

*-e*, *--event* _GLOB_,...
	Include only these events, probes or watches.

*--task* _GLOB_,...
	Include only these tasks, by name or pid, and the calls that they caused. A
	call made in an interrupt never matches.

*--caller* _GLOB_,...
	Include only these callers, or these owners of a hold.

*--from* _TIME_, *--to* _TIME_
	Include only the events between these timestamps. Write them as the trace
	prints them.

*--value* _FIELD_,...
	Sum up to four fields of the events, and show a histogram of the first.

*--skip* _GLOB_,..., *--level* _N_
	Choose the caller from each recorded stack, as under PROBE OPTIONS.

*--caller-field* _FIELD_,...
	Take the caller from these fields, in the events that have one of them.

*--kallsyms* _FILE_
	Turn bare addresses into names, with a copy of /proc/kallsyms from the same
	boot.

# OUTPUT OPTIONS

These options are for *stat*, *holders*, *report* and *diff*.

*--by* _KEY_,...
	Print one row for each combination of these keys. The default is
	_event,caller,cause_, and also _value_ if that is a string or a symbol.
	Write _+KEY_ to add to the default.

	The keys are _event_, _caller_, _site_ (the caller with its offset),
	_module_, _stack_, _task_, _pid_ and _cause_. Calls also have _cpu_, _value_
	and _duration_ (in powers of two). Holds also have _process_ and _object_.
	For *stat* and *holders*, naming _cause_ implies *--cause*.

*--sort* _count_|_sum_|_time_|_slowest_
	Order the rows, and weight the stacks, by the number of calls, the sum of
	their values, their total duration or the longest call. The default is
	_time_ with *--value* _duration_, and otherwise _count_. _slowest_ works only
	with _table_, _csv_ and _json_. The formats _timeline_, _prometheus_ and
	_snapshot_ cannot be sorted.

*-n*, *--limit* _N_
	Print only _N_ rows of a table, or _N_ branches of a tree. By default, every
	row is printed, except that a watch's totals stop at 10.

*-f*, *--format* _FORMAT_
	One of _table_, _tree_, _csv_, _json_, _folded_, _html_, _pprof_,
	_timeline_, _prometheus_ and _snapshot_. A snapshot saves the result for
	*report* or *diff* to read later.

*-o*, *--output* _FILE_
	Write to _FILE_, which is replaced only on success.

*--lines*
	Show source lines and inlined callers, using the debug info in the standard
	directories. The static build cannot do this.

*--vmlinux* _FILE_, *--modules* _PATH_, *--symfs* _DIR_
	Like *--lines*, but use this vmlinux, this .ko or those below this
	directory, or the standard directories below _DIR_.

# EXIT STATUS

0 for success, 1 for a failure, and 2 for a wrong command line. If a command that
*whocalled* runs fails, its status is reported on standard error but is not
returned.

# FILES

_/proc/whocalled/_
	The module's files. You can use them with *cat* and *echo*, without this
	program.

# SEE ALSO

The full manual is in the directory _docs/_ of the source.
