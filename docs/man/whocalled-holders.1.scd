whocalled-holders(1)

# NAME

whocalled-holders - show who holds a kernel resource now

# SYNOPSIS

*whocalled holders* [_OPTION_...] [_WATCH_...] [*--* _COMMAND_ [_ARG_...]]

*whocalled holders* *--remove* _WATCH_...

# DESCRIPTION

Shows who holds a kernel resource now, such as a frequency limit, a wakeup source
or memory. The module tracks each kind of resource with a watch. The watches are
_freq-qos_, _cpu-latency_, _wakeup_, _runtime-pm_, _clk_, _regulator_, _modules_,
_memory_, _blocked_, _locks_, _irqs-off_ and _preempt-off_. If you name none, it
shows _freq-qos_ and every other watch that is running.

Each live hold is shown with its value, caller, task and age, followed by the
totals of each caller. A *>* marks the request that sets the limit. If the watch
did not see the call that took a hold, it shows the hold's owner where the
kernel's data proves one, and otherwise *?*.

The report says "Nothing is held" only if the watch could check the kernel's
objects. Otherwise it knows only what was acquired since the watch began, and says
so.

A watch that is not running is started. With *-d* _SECONDS_ or a _COMMAND_, it
stops again at the end of the run. Otherwise it keeps running until you remove it.

A watch that is already running is shared, and keeps the holders that it knows.
*--cause* or a deeper *--stack* applies to the holds that begin from then on. If
you ask for any other option that the running watch lacks, the command fails.

With a _COMMAND_, the watches _memory_, _blocked_, _locks_, _irqs-off_ and
_preempt-off_, and your own watches, follow only that command and its children,
unless you give *-a*. Such a run gets a private copy of the watch if it needs one.

# EXAMPLES

Who caps the CPU frequency?

```
# echo 1200000 > /sys/devices/system/cpu/cpufreq/policy0/scaling_max_freq
# whocalled holders
cpufreq policy0 (cpus 0-1), max: 1200 MHz
  > 1200 MHz  owned by scaling_max_freq

0 events lost, 0 lines unread
```

What does a test leave allocated, and which process keeps devices active?

```
# whocalled holders memory --stack -- ./test
# whocalled holders runtime-pm --by process,object
```

Why is a module in use, and who leaks a reference to a device?

```
# whocalled holders modules
# whocalled holders devices --counted --acquire get_device \\
	--release put_device --key arg1:u64 -- ./test
```

# OPTIONS

*holders* takes the probe, watch and output options of *whocalled*(1), and these:

*--caller* _GLOB_,...
	Show only these callers or owners.

*--remove*
	Stop the named watches, which forgets their holders. It takes no other
	option.

By default, _memory_, _blocked_ and your own watches have one row for each caller,
and the others have one row for each hold. Use *--by* to group the holds by
_process_, _task_, _module_ or _object_ instead.

# SEE ALSO

*whocalled*(1), *whocalled-diff*(1), *whocalled-record*(1), *whocalled-report*(1),
and _docs/holds.md_ in the source
