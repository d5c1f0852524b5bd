whocalled-list(1)

# NAME

whocalled-list - list functions and tracepoints

# SYNOPSIS

*whocalled list* [*-q*] [_GLOB_]

*whocalled list* *--inlined*|*--vmlinux* _FILE_|*--modules* _PATH_ _FUNCTION_

# DESCRIPTION

Lists the tracepoints and functions that match _GLOB_, to help you choose a target.
Each tracepoint is shown with the fields that *--value* and *--if* can read. If
the kernel has BTF, each function is shown with its arguments and return type. A
_GLOB_ that contains a colon matches only tracepoints. If nothing matches, similar
names are suggested.

If you give an exact name, *list* also prints the names of its enums and flags,
which you can use in a condition.

A function that is always inlined is not listed, and a few of those that are
listed cannot be probed. If you name one function that is known to be inlined, a
line on standard error says so and suggests what to probe instead.

# EXAMPLE

```
# whocalled list 'freq_qos_[ru]*_request'
freq_qos_remove_request(struct freq_qos_request *req) -> int
freq_qos_update_request(struct freq_qos_request *req, s32 new_value) -> int
```

# OPTIONS

*-q*, *--names*
	Print only the names.

*--inlined*
	List the functions into which _FUNCTION_ was inlined, using the running
	kernel's debug info.

*--vmlinux* _FILE_, *--modules* _PATH_
	Like *--inlined*, but use these files, which need not belong to the running
	kernel.

# SEE ALSO

*whocalled*(1), *whocalled-stat*(1)
