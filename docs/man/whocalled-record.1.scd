whocalled-record(1)

# NAME

whocalled-record - save calls and holds as a trace.dat

# SYNOPSIS

*whocalled record* [_OPTION_...] [_TARGET_|_WATCH_...] [*--* _COMMAND_ [_ARG_...]]

# DESCRIPTION

Saves an event for each call of the targets, and for each change to the holds of
the watches. It ends as *whocalled-stat*(1) does, and says how many events it
kept and lost. The file has the build ids of the kernel and its modules.

A recording begins with the watches' holders of that moment, and ends when
recording ended. Its end also has where each lock's holder is, any deadlock,
what unloaded modules left, and the growth of the kernel's memory.

It uses a tracefs instance of its own, and changes no other's settings. If it is
killed, the next run removes that instance.

A recording whose recorder was killed, or that was truncated, opens up to its
last whole page and says that it is cut. It is in _FILE_, unless there was such
a file before: then a message at the start gives its name.

A full disk ends the recording with status 1 and a file that can be read. So
does the removal of one of its probes or watches, or of the module. If _FILE_
was there before, it stays, and the message names the new one.

It takes the probe and watch options of *whocalled*(1). It looks past the
targets' wrappers, and takes *--cause*, as *whocalled-stat*(1) does.

*-o*, *--output* _FILE_
	A regular file. The default is _trace.dat_.

*-w*, *--watch* _WATCH_,...
	Record these watches' holders and hold events. One that is not on is added
	for this run. A built-in watch can also be named among the targets.

*-b*, *--buffer* _KB_
	The size of each CPU's buffer. The default is 2048.

*--ring* _SIZE_
	Keep only the last events, in this much memory (_16K_ to _1G_), and save them
	when the recording ends. The file begins with the holders of the moment before
	its first event. Events that aged out are not counted as lost.

*--stop-on* _CONDITION_
	End the recording with the first event for which _CONDITION_ holds, and print
	that event. It is written like that of *--if*, over the keys of an event.
	A call has _probe_, _value_ to _value4_, _text_ and _duration_. A hold has
	_watch_, _object_, _instance_, _id_, _action_, _old_, _new_ and _effective_,
	which is also _cap_ for an upper limit and _floor_ for a lower one. Both have
	_caller_, _stack_, _cause_, _task_, _pid_, _cpu_, _context_ and _handler_.
	A number may have a unit, as in _800MHz_, _5ms_ or _1M_. A limit at its
	default is never below a number.

# EXAMPLE

Record a minute of frequency limits on a device, and ask on the host who held
them at one moment:

```
# whocalled record --watch freq-qos -d 60 -o limits.dat
$ whocalled report --at 199.22 limits.dat
```

Wait for a cap below 800 MHz, and keep what led up to it:

```
# whocalled record freq-qos --ring 4M --stop-on 'cap < 800MHz'
```

# SEE ALSO

*whocalled*(1), *whocalled-report*(1), *trace-cmd-report*(1)
