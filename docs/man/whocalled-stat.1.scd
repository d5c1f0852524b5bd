whocalled-stat(1)

# NAME

whocalled-stat - count calls by caller

# SYNOPSIS

*whocalled stat* [_OPTION_...] _TARGET_... [*--* _COMMAND_ [_ARG_...]]

# DESCRIPTION

Counts the calls of functions or tracepoints in the kernel, and prints their
callers. With a _COMMAND_, it counts that and its children until it ends.
Otherwise it counts every task, for *-d* _SECONDS_ or until Ctrl-C. A call in an
interrupt belongs to no task, so a count that follows a _COMMAND_ or *--pid*
leaves it out.

The caller is the first function beyond the target's wrappers, such as the
allocator's own functions for _kmem:kmalloc_. A line on standard error says
which were skipped. *--skip* adds to them, and *--level* _1_ gives the direct
caller.

For a call made by a work item or a timer, *--cause* also shows who queued or
started it. See _docs/causes.md_ in the source.

Its probes end with it, however it dies, and no other run sees their counts.
If one is removed or cleared meanwhile, it fails and prints no report.

It takes the probe options and the output options of *whocalled*(1). The kernel
keeps only the keys that *--by* names. *--by* _+value_ adds a histogram.

With *--wait*, a target whose module is not loaded yet is hooked before that
module's init runs. Its BTF cannot be read until then, so an argument needs a
place and a type. A target that was never hooked is named at the end, and the
exit status is 1.

# OPERANDS

*--value* sums up to four operands. The first may instead be a string or a
symbol, which splits the rows.

_bytes_alloc_, _count_, _req->pnode.prio_
	A tracepoint's field, or with BTF an argument or a member. A pointer to
	char is a string, and a pointer to a function is a symbol.

*retval*, *duration*
	What a function returned, and the nanoseconds that it took. *--calls* sets
	how many calls can be followed at once.

_arg2:s32_, _arg1@8:u16_, _retval:s32_
	By place and type, which needs no BTF.

*:str*, *:sym*, *:x*
	After an operand, reads it as a string, a symbol or hex.

# CONDITIONS

*--if* joins tests with *&&*, *||*, *!* and parentheses. A test is an operand
alone, or compares it with a constant by *==*, *!=*, *<*, *<=*, *>*, *>=*, *&*
for any of some bits, or *~* for a glob. If there are several *--if*, all must
hold.

A constant is an integer, a time such as _200ms_, a string in double quotes, a
symbol's name, or a name for a number: an errno, a signal, an enum's constant,
or a name that the event prints, such as _NO_SOCKET_ or _GFP_KERNEL_. Values are
printed by the same names. See _docs/commands.md_ in the source.

# EXAMPLES

Who reads, and how much do they ask for?

```
# whocalled stat vfs_read --value count -- sh -c 'head -c 100000 /dev/zero | cat > /dev/null'
vfs_read: 29 calls in 3.2 s

COUNT   SHARE  CALLER        SUM  LEAST  GREATEST
   29  100.0%  ksys_read  364544   4096     65536

0 events lost, 0 lines unread
```

Who opens what under /etc, and who waits long for the disk?

```
# whocalled stat do_filp_open --value 'pathname->name' --if 'pathname->name ~ "/etc/*"'
# whocalled stat vfs_fsync_range --value duration --if 'duration > 200ms'
```

# SEE ALSO

*whocalled*(1), *whocalled-top*(1), *whocalled-list*(1), *whocalled-diff*(1)
