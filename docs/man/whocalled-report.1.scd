whocalled-report(1)

# NAME

whocalled-report - sum up a trace by caller

# SYNOPSIS

*whocalled report* [_OPTION_...] [_FILE_... | *-*]

# DESCRIPTION

Sums up ftrace text, a kernel log that has some, the text of *perf script*, a hist
trigger's file, pstore's ftrace log, a trace.dat, a snapshot, or saved copies of the
module's _callers_, _holders_, _totals_ and _stats_ files. Any may be gzipped or in
UTF-16, and several are merged. On a live pipe, Ctrl-C prints the report. The static build reads a
trace.dat only if *whocalled record* wrote it.

A caller comes from a field such as _caller=_ or _call_site=_, from the function
tracer's _<-parent_, or from a stack that follows the event. *--caller-field* names any
other field. The last line says
how many events the kernel lost, and how many lines could not be read.

An input that was made with *--cause* also has a column that says who queued the
work item or started the timer. *--by event,caller* leaves it out. A call that was
made in an interrupt has the interrupt in place of a task, as in _hardirq: handler_.

Strings and symbols are keys, and errnos, enums and flags are shown by name. Calls
with durations get their total, mean, least and greatest, and the first three rows
a histogram. *-f timeline* and *-f html* draw each recorded call.

It takes the input and output options of *whocalled*(1).

*--at* _TIME_
	Show who held what at this timestamp, from hold events.

# EXAMPLE

```
$ whocalled report --by caller trace.txt
4 calls

COUNT  SHARE  CALLER                   ...  TASKS
    3  75.0%  store_scaling_max_freq   ...  powerhal x2, sh x1
    1  25.0%  set_cur_state [cooling]  ...  thermal

0 events lost, 0 lines unread
```

# SEE ALSO

*whocalled*(1), *whocalled-diff*(1), *whocalled-record*(1)
