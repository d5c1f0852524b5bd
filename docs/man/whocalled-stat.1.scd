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

# EXAMPLE

Who reads, and how much do they ask for?

```
# whocalled stat vfs_read --value count -- sh -c 'head -c 100000 /dev/zero | cat > /dev/null'
vfs_read: 29 calls in 3.2 s

COUNT   SHARE  CALLER        SUM  LEAST  GREATEST
   29  100.0%  ksys_read  364544   4096     65536

0 events lost, 0 lines unread
```

# SEE ALSO

*whocalled*(1), *whocalled-top*(1), *whocalled-list*(1), *whocalled-diff*(1)
