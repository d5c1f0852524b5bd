whocalled-diff(1)

# NAME

whocalled-diff - compare two profiles by caller

# SYNOPSIS

*whocalled diff* [_OPTION_...] _BEFORE_ _AFTER_

# DESCRIPTION

Compares two of the inputs of *whocalled-report*(1), in counts and in calls a
second. Offsets and compiler suffixes such as _.isra.0_ are ignored, so they may
come from different builds of a kernel.

Inputs that have holders and no calls are compared in the bytes or references
that each caller holds, with the greatest change first. For two saves of one
_memory_ watch, it says how much of the growth of the kernel's memory between
them is explained.

Causes are matched without their pids, and left out if only one input has any.

*-f html* makes a page with a flame graph and a table of the changes, in the same
colours: red for what grew, and blue for what shrank. It marks the callers that
are new or gone.

It takes the input and output options of *whocalled*(1).

# EXAMPLE

Save a profile on each kernel, and see which callers changed most:

```
# whocalled stat kmem:kmalloc -f snapshot -o before -- ./test
# whocalled stat kmem:kmalloc -f snapshot -o after -- ./test
$ whocalled diff -n 10 before after
```

See whose live memory grew in a minute:

```
# whocalled holders memory -f snapshot -o before
# sleep 60
# whocalled holders memory -f snapshot -o after
$ whocalled diff before after
```

# SEE ALSO

*whocalled*(1), *whocalled-holders*(1), *whocalled-report*(1), *whocalled-stat*(1)
