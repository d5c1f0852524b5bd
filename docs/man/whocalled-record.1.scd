whocalled-record(1)

# NAME

whocalled-record - save calls and holds as a trace.dat

# SYNOPSIS

*whocalled record* [_OPTION_...] [_TARGET_...] [*--* _COMMAND_ [_ARG_...]]

# DESCRIPTION

Saves an event for each call of the targets, and for each change to the holds of
the watches. It ends as *whocalled-stat*(1) does, and says how many events it
kept and lost. The file has the build ids of the kernel and its modules.

A recording begins with the watches' holders of that moment, and ends when
recording ended.

It uses a tracefs instance of its own, and changes no other's settings. If it is
killed, the next run removes that instance.

A full disk ends the recording with status 1 and a file that can be read. So
does the removal of one of its probes or watches, or of the module. If _FILE_
was there before, it stays, and the message names the new one.

It takes the probe and watch options of *whocalled*(1). It looks past the
targets' wrappers, and takes *--cause*, as *whocalled-stat*(1) does.

*-o*, *--output* _FILE_
	A regular file. The default is _trace.dat_.

*-w*, *--watch* _WATCH_,...
	Record these watches' holders and hold events. One that is not on is added
	for this run.

*-b*, *--buffer* _KB_
	The size of each CPU's buffer. The default is 2048.

# EXAMPLE

Record a minute of frequency limits on a device, and ask on the host who held
them at one moment:

```
# whocalled record --watch freq-qos -d 60 -o limits.dat
$ whocalled report --at 199.22 limits.dat
```

# SEE ALSO

*whocalled*(1), *whocalled-report*(1), *trace-cmd-report*(1)
