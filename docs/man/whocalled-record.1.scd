whocalled-record(1)

# NAME

whocalled-record - save calls and holds in a trace.dat

# SYNOPSIS

*whocalled record* [_OPTION_...] [_TARGET_|_WATCH_...] [*--* _COMMAND_ [_ARG_...]]

# DESCRIPTION

Saves one event for each call of the targets, and for each change to the holds of
the watches. Both *whocalled-report*(1) and *trace-cmd-report*(1) can read the
file. A recording of a watch begins with the holders at that moment, so it also
explains holds that are older than the recording.

It selects tasks and finds callers as *whocalled-stat*(1) does. It ends when the
_COMMAND_ exits, after *-d* _SECONDS_, or on Ctrl-C, and then says how many events
it saved and how many were lost.

It uses its own buffers and tracefs instance, and changes no setting outside them.
If it is killed, the next run removes that instance. While no events arrive, it
sleeps and wakes no CPU.

If the disk fills up, or one of its probes or watches or the module is removed, it
exits with status 1, and what was saved until then can be read. A recording that
was killed or truncated can be read up to its last whole page.

An existing file is replaced only on success. Until then the recording has a
temporary name, which is printed at the start.

# EXAMPLES

Record a minute of frequency limits on a device, and then ask on the host who held
them at one moment:

```
# whocalled record --watch freq-qos -d 60 -o limits.dat
$ whocalled report --at 199.22 limits.dat
```

Wait for a cap below 800 MHz, and keep the events that led up to it:

```
# whocalled record freq-qos --ring 4M --stop-on 'cap < 800MHz'
```

# OPTIONS

*record* takes the probe and watch options of *whocalled*(1), and these:

*-o*, *--output* _FILE_
	Write to this regular file. The default is _trace.dat_.

*-w*, *--watch* _WATCH_,...
	Record these watches. A watch that is not running is started for this run.
	You can also name a built-in watch among the targets.

*-b*, *--buffer* _KB_
	The size of each CPU's buffer. The default is 2048.

*--ring* _SIZE_
	Keep only the most recent events, in this much memory (_16K_ to _1G_), and
	save them when the recording ends. The file begins with the holders just
	before its first event. Older events are not counted as lost.

*--stop-on* _CONDITION_
	End the recording at the first event that meets _CONDITION_, and print that
	event. The condition is written like that of *--if*, and tests the fields of
	each event.

	A call has _probe_, _value_ to _value4_, _text_ and _duration_. A hold has
	_watch_, _object_, _instance_, _id_, _action_, _old_, _new_ and _effective_.
	_cap_ is the effective value of an upper limit, and _floor_ that of a lower
	limit. Both kinds of event have _caller_, _stack_, _cause_, _task_, _pid_,
	_cpu_, _context_ and _handler_.

	A number can have a unit, as in _800MHz_, _5ms_ or _1M_. A limit at its
	default value is never less than a number.

# SEE ALSO

*whocalled*(1), *whocalled-report*(1), *trace-cmd-report*(1), and
_docs/recording.md_ and _docs/flight-recorder.md_ in the source
