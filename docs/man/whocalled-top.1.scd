whocalled-top(1)

# NAME

whocalled-top - show callers live

# SYNOPSIS

*whocalled top* [_OPTION_...] _TARGET_...

# DESCRIPTION

Shows the callers of each target live, with their rates and counts. You can expand
a caller to see its own callers. It needs an ANSI terminal, but no terminfo
database.

Targets, operands and conditions are the same as for *whocalled-stat*(1). Stacks
are 16 frames deep unless you give *--stack*=_DEPTH_.

With *--value* _duration_, it adds the columns TOTAL, MEAN and MAX and starts out
sorted by time. Its first line then says how many calls have not returned yet.

# EXAMPLE

Watch who allocates the most. Press *s* to sort by bytes, and then Down and Right
to see who calls the first caller.

```
# whocalled top kmem:kmalloc --value bytes_alloc
```

# OPTIONS

*top* takes the probe options of *whocalled*(1), and these:

*-i*, *--interval* _SECONDS_
	The time between updates. The default is 1.

*--by* _value_
	Give each distinct number of the first *--value* its own tree of callers, as
	strings and symbols always get. This is useful for errnos, enums and flags.

# KEYS

Up, Down, *k*, *j*, Page Up, Page Down, Home, End
	Move the selection.

Right, *l*, Left, *h*, Enter
	Expand or collapse a caller.

*r*, *c*, *s*, *t*, *n*
	Sort by rate, count, the sum of *--value*, total duration, or name.

*d*
	Hide or show the histogram of the selected line's durations.

*p*
	Pause the display. Counting goes on.

*q*, Ctrl-C
	Quit.

# SEE ALSO

*whocalled*(1), *whocalled-stat*(1)
