whocalled-top(1)

# NAME

whocalled-top - show callers live

# SYNOPSIS

*whocalled top* [_OPTION_...] _TARGET_...

# DESCRIPTION

Shows each target's callers with their rates and counts, as a tree in which a
caller opens to show its own. It needs a terminal, and no terminfo.

It takes the probe options of *whocalled*(1). Stacks have 16 frames unless
*--stack* says otherwise. It looks past the target's wrappers, and takes
*--cause*, *--wait* and the same operands and conditions, as *whocalled-stat*(1)
does.

*-i*, *--interval* _SECONDS_
	The time between updates. The default is 1.

*--by* _value_
	Give each number of the first *--value* a tree of its own, as each string or
	symbol always has. Use it for errnos, enums and flags, which have no sum.

With *--value* _duration_ it has the columns TOTAL, MEAN and MAX, and its first
line says how many calls are under way.

# KEYS

Up, Down, *k*, *j*, Page Up, Page Down, Home, End
	Move.

Right, *l*, Left, *h*, Enter
	Open or close a caller.

*r*, *c*, *s*, *t*, *n*
	Sort by rate, count, the sum of *--value*, the total of the durations, or
	name. With durations, it starts sorted by time.

*d*
	Hide or show the histogram of the selected line's durations.

*p*
	Pause the display. Counting goes on.

*q*, Ctrl-C
	Quit.

# EXAMPLE

Watch who allocates most. Press *s* to sort by bytes,
then Down and Right to see who calls the first of them.

```
# whocalled top kmem:kmalloc --value bytes_alloc
```

# SEE ALSO

*whocalled*(1), *whocalled-stat*(1)
