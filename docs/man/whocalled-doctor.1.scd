whocalled-doctor(1)

# NAME

whocalled-doctor - check which features work on this kernel

# SYNOPSIS

*whocalled doctor* [*--module* _FILE_]

# DESCRIPTION

Loads the module if necessary, and checks lockdown, tracefs, BTF, the module's
tables and unwinder, and each hook and watch. Run it first on a new device.

Each line begins with a verdict. *ok* means that the feature works. *no* marks a
missing feature that you can do without. *FAIL* marks a problem that keeps the
module from being used, and makes the exit status 1.

If the module cannot be loaded, *doctor* says why and how to fix it. The usual
reasons are a module built for another kernel, a missing signature, lockdown,
disabled module loading, and missing privileges. It then uses _/proc/kallsyms_ to
tell whether the kernel could support the watches _modules_, _memory_ and _locks_,
and watches of your own.

# EXAMPLE

```
# whocalled doctor
ok  kernel             6.12.122+deb12-amd64
ok  lockdown           none
ok  tracefs            /sys/kernel/tracing
ok  BTF                arguments can be given by name
ok  module             version 0.1.0, loaded just now
...
no  watch irqs-off     irqs-off needs the preemptirq tracepoints, ...
```

# SEE ALSO

*whocalled*(1), *whocalled-list*(1)
