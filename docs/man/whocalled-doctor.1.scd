whocalled-doctor(1)

# NAME

whocalled-doctor - say what this kernel allows

# SYNOPSIS

*whocalled doctor* [*--module* _FILE_]

# DESCRIPTION

Loads the module if need be, and reports on lockdown, tracefs, BTF, the module's
tables, its unwinder, and each hook and watch. A line begins with *ok*, with *no*
for something that can be done without, or with *FAIL*, which makes the exit
status 1.

A failed load is explained with its cure: a module built for another kernel, a
missing signature, lockdown, disabled module loading, or a lack of rights.
It then tells from _/proc/kallsyms_ what the kernel lacks for the watches
_modules_, _memory_ and _locks_, for each kind of memory, and for watches of
your own.

# EXAMPLE

```
# whocalled doctor
ok  kernel             6.12.122+deb12-amd64
ok  lockdown           none
ok  tracefs            /sys/kernel/tracing
ok  BTF                arguments go by name
ok  module             version 0.1.0, loaded just now
...
no  watch irqs-off     irqs-off needs the preemptirq tracepoints, ...
```

# SEE ALSO

*whocalled*(1), *whocalled-list*(1)
