whocalled-list(1)

# NAME

whocalled-list - list functions and tracepoints

# SYNOPSIS

*whocalled list* [*-q*] [_GLOB_]

*whocalled list* *--inlined*|*--vmlinux* _FILE_|*--modules* _PATH_ _FUNCTION_

# DESCRIPTION

Lists the tracepoints with the fields that an operand can read, and then the
functions, with their arguments and results where the kernel has BTF. A _GLOB_
with a colon matches only tracepoints. A name that matches nothing gets near
matches.

A name that is not a pattern also gets a line for each field, argument or result
that is an enum or a set of flags, with the names that a condition can use.

A function that is always inlined is not there. The kernel forbids hooks on a
few of those that are. For one function's name, a line on standard error says
so if it is known to be inlined, and what to probe instead.

*-q*, *--names*
	Print only the names.

*--inlined*
	List the functions that one function is inlined in, from the running
	kernel's debug info.

*--vmlinux* _FILE_, *--modules* _PATH_
	The same from these files, which need not be of the running kernel.

# EXAMPLE

```
# whocalled list 'freq_qos_[ru]*_request'
freq_qos_remove_request(struct freq_qos_request *req) -> int
freq_qos_update_request(struct freq_qos_request *req, s32 new_value) -> int
```

# SEE ALSO

*whocalled*(1), *whocalled-stat*(1)
