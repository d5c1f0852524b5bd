whocalled-stat(1)

# NAME

whocalled-stat - count calls by caller

# SYNOPSIS

*whocalled stat* [_OPTION_...] _TARGET_... [*--* _COMMAND_ [_ARG_...]]

# DESCRIPTION

Counts the calls of kernel functions or tracepoints, and prints their callers.
With a _COMMAND_, it counts the calls of that command and its children until the
command exits. Otherwise it counts the whole system, for *-d* _SECONDS_ or until
Ctrl-C.

A call made in interrupt context belongs to no task, so it is left out when you
select tasks with a _COMMAND_, *--pid* or *--comm*. Add *-a* to count the whole
system while a command runs.

The caller shown is the first function that is not one of the target's wrappers.
For _kmem:kmalloc_, that is the first function outside the allocator. A line on
standard error names the wrappers that were skipped.

With *--wait*, a target can be in a module that is not loaded yet. That module's
BTF cannot be read in advance, so give its arguments by position and type. If a
target is never hooked, *stat* says so at the end and exits with status 1.

The probes are removed when *stat* exits, even if it is killed, and other runs do
not affect their counts. If someone removes or clears one meanwhile, *stat* fails
and prints no report.

*stat* takes the probe options and the output options of *whocalled*(1).

# EXAMPLES

Who calls vfs_read(), and how many bytes do they ask for?

```
# whocalled stat vfs_read --value count -- sh -c 'head -c 100000 /dev/zero | cat > /dev/null'
vfs_read: 29 calls in 3.2 s

COUNT   SHARE  CALLER        SUM  LEAST  GREATEST
   29  100.0%  ksys_read  364544   4096     65536

0 events lost, 0 lines unread
```

Who opens which files under /etc, and who waits long for the disk?

```
# whocalled stat do_filp_open --value 'pathname->name' --if 'pathname->name ~ "/etc/*"'
# whocalled stat vfs_fsync_range --value duration --if 'duration > 200ms'
```

# OPERANDS

An operand tells *--value* or *--if* what to read. *--value* sums a number, and
gives each distinct string or symbol its own row. Only the first value can be a
string or a symbol. *--by* _+value_ gives each number its own row too, and adds a
histogram.

_bytes_alloc_
	A field of a tracepoint.

_arg2:s32_, _arg1@8:u16_, _retval:s32_
	An argument or the return value, by position and type. Each _@OFFSET_ follows
	a pointer.

*duration*
	The time from the function's entry to its return, in nanoseconds.

_count_, *retval*, _req->pnode.prio_, _\*ppos_, _name[0]_
	An argument, the return value or a member, in C syntax. These need BTF. A
	pointer to char is read as a string, and a function pointer as a symbol.

*:str*, *:sym*, *:x*
	After an operand, these read it as a string, as a symbol or in hex.

# CONDITIONS

A condition is made of tests, joined by *&&*, *||*, *!* and parentheses. If you
give *--if* several times, all the conditions must be true.

A test compares an operand with a constant, using *==*, *!=*, *<*, *<=*, *>* or
*>=*. The operator *&* tests whether any of the constant's bits is set, and *~*
matches a glob. An operand by itself is true if it is not 0 or empty.

A constant is an integer, a time such as _200ms_, a string in double quotes, or
the name of a symbol. It can also be an errno, a signal, an enum constant, or a
name that the event prints, such as _NO_SOCKET_ or _GFP_KERNEL_.

# SEE ALSO

*whocalled*(1), *whocalled-top*(1), *whocalled-list*(1), *whocalled-diff*(1), and
_docs/values.md_ in the source
