whocalled-report(1)

# NAME

whocalled-report - sum up a trace by caller

# SYNOPSIS

*whocalled report* [_OPTION_...] [_FILE_... | *-*]

# DESCRIPTION

Reads a trace, and prints one row for each caller. It needs neither the module nor
root. Several files are merged into one report. When it reads a live pipe, Ctrl-C
prints the report.

It recognises each of these inputs by its content, even if it is gzipped or in
UTF-16:

- ftrace text, on its own or inside a kernel log
- the text of *perf script*
- the file of a hist trigger
- pstore's ftrace log
- a trace.dat. The static build reads only those that *whocalled record* wrote.
- a snapshot, or copies of the module's _callers_, _holders_, _totals_ and _stats_

The caller is taken from a field such as _caller=_ or _call_site=_, from the
function tracer's _<-parent_, or from a stack that follows the event. If your event
has it in another field, name that with *--caller-field*.

A call made in an interrupt is shown with the interrupt in place of a task, as in
_hardirq: handler_. If the input was collected with *--cause*, a column says who
queued the work item or started the timer.

If the input has holds, the report shows who held what at its end, as
*whocalled-holders*(1) does.

The last line says how many events were lost, and how many lines could not be read.

# EXAMPLE

```
$ whocalled report --by caller trace.txt
4 calls

COUNT  SHARE  CALLER                   ...  TASKS
    3  75.0%  store_scaling_max_freq   ...  powerhal x2, sh x1
    1  25.0%  set_cur_state [cooling]  ...  thermal

0 events lost, 0 lines unread
```

# OPTIONS

*report* takes the input and output options of *whocalled*(1), and this one:

*--at* _TIME_
	Show who held what at this timestamp. The input must have hold events.

# SEE ALSO

*whocalled*(1), *whocalled-diff*(1), *whocalled-record*(1), and _docs/report.md_
and _docs/inputs.md_ in the source
