whocalled-holders(1)

# NAME

whocalled-holders - show who holds what now

# SYNOPSIS

*whocalled holders* [_OPTION_...] [_WATCH_...] [*--* _COMMAND_ [_ARG_...]]

*whocalled holders* *--remove* _WATCH_...

# DESCRIPTION

Shows each live hold with its value, caller, task and age, and then the totals by
caller. A *>* marks the request that wins. What no known hold explains belongs to *?*.

The watches are _freq-qos_, _cpu-latency_, _wakeup_, _runtime-pm_, _clk_,
_regulator_, _memory_, _blocked_, _irqs-off_ and _preempt-off_. With none named,
it shows all that are on, or else _freq-qos_.

A watch knows only the holds that began after it did. One that is not on is
added: until the end of *-d* _SECONDS_ or the _COMMAND_, or else for good. With
a command, _memory_, _blocked_, _irqs-off_, _preempt-off_ and a watch of your own
follow it and its children, unless *-a* is given.

The module has one watch of each name. One that is on already is shown as it is,
and the run fails if it lacks an option that was asked for.

It takes the probe, watch and output options of *whocalled*(1).

*--remove*
	Turn the watches off, which forgets their holders.

# EXAMPLE

Start watching, make the slowdown happen again, and ask who caps the frequency:

```
# whocalled holders freq-qos > /dev/null
# echo 1200000 > /sys/devices/system/cpu/cpufreq/policy0/scaling_max_freq
# whocalled holders
cpufreq policy0 (cpus 0-1), max: 1200 MHz
  > 1200 MHz  store_scaling_max_freq  sh (198)  set 168 ms ago, winning for 168 ms

freq-qos, totals by caller:
  HOLDS    HELD  WINNING  LONGEST  UNCHANGED  STRAY  CALLER
      1  216 ms   216 ms   216 ms          0      0  store_scaling_max_freq

0 events lost, 0 lines unread
```

Find what a test leaves allocated:

```
# whocalled holders memory --stack -- ./test
```

# SEE ALSO

*whocalled*(1), *whocalled-record*(1), *whocalled-report*(1)
