whocalled-diff(1)

# NAME

whocalled-diff - compare two traces by caller

# SYNOPSIS

*whocalled diff* [_OPTION_...] _BEFORE_ _AFTER_

# DESCRIPTION

Shows which callers changed between two inputs, in number of calls and in calls
per second. It reads the same inputs as *whocalled-report*(1). They may come from
different builds of the kernel, because offsets and compiler suffixes such as
_.isra.0_ are ignored.

If the inputs have holds and no calls, it compares the bytes or references that
each caller holds, and prints the greatest change first. For two saves of the same
_memory_ watch, it also says how much of the growth of the kernel's memory those
holds explain.

Causes are matched without their pids. They are left out if only one input has
them.

With *-f html*, it makes a page with a flame graph and a table, in which red marks
what grew and blue marks what shrank.

*diff* takes the input and output options of *whocalled*(1).

# EXAMPLES

Run a test on two kernels, and see which callers changed most:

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
