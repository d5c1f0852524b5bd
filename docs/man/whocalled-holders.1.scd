whocalled-holders(1)

# NAME

whocalled-holders - show who holds what now

# SYNOPSIS

*whocalled holders* [_OPTION_...] [_WATCH_...] [*--* _COMMAND_ [_ARG_...]]

*whocalled holders* *--remove* _WATCH_...

# DESCRIPTION

Shows each live hold with its value, caller, task and age, and then the totals by
caller. A *>* marks the request that wins. A hold whose call was not seen is
shown with its owner, if that can be proved, and otherwise as *?*.

The watches are _freq-qos_, _cpu-latency_, _wakeup_, _runtime-pm_, _clk_,
_regulator_, _modules_, _memory_, _blocked_, _locks_, _irqs-off_ and
_preempt-off_. With none named, it shows _freq-qos_ and all others that are on. _freq-qos_ includes the limits
that the intel_pstate driver applies by itself.

It says "Nothing is held" only if the kernel was asked for its objects. Where
they cannot be listed, it knows only what was acquired since the watch began.

A watch that is not on is added: until the end of *-d* _SECONDS_ or the
_COMMAND_, or else for good. With a command, _memory_, _blocked_, _locks_,
_irqs-off_, _preempt-off_ and a watch of your own follow it and its children, unless *-a* is
given. A run that ends gets one of these to itself if it needs to.

Otherwise runs share a watch. A deeper *--stack*, or *--cause*, applies from then
on, and keeps the holders; older holds have no cause. The run fails if the watch lacks any other option that was asked for.

A hold that was taken in an interrupt shows the interrupt in place of a task. With
*--cause*, one that a work item or a timer took has a line that says who queued it.

_memory_, _blocked_ and a watch of your own are shown by caller, and the others
by object. *--by* groups them by _process_, _task_, _module_ or _object_ instead.

*-f html* makes a page with a flame graph of the holders, their owners and their
causes. For _memory_ it has each caller's live objects and their ages.

It takes the probe, watch and output options of *whocalled*(1).

*--caller* _GLOB_,...
	Show only these callers or owners.

*--remove*
	Turn the watches off, which forgets their holders. It takes no other option.

# EXAMPLE

Ask who caps the frequency:

```
# echo 1200000 > /sys/devices/system/cpu/cpufreq/policy0/scaling_max_freq
# whocalled holders
cpufreq policy0 (cpus 0-1), max: 1200 MHz
  > 1200 MHz  owned by scaling_max_freq

0 events lost, 0 lines unread
```

Find what a test leaves allocated, and which process keeps devices awake:

```
# whocalled holders memory --stack -- ./test
# whocalled holders runtime-pm --by process,object
```

Ask why a module is in use, and who leaks a reference to a device:

```
# whocalled holders modules
# whocalled holders devices --counted --acquire get_device \\
	--release put_device --key arg1:u64 -- ./test
```

# SEE ALSO

*whocalled*(1), *whocalled-diff*(1), *whocalled-record*(1), *whocalled-report*(1)
