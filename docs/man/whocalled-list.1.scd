whocalled-list(1)

# NAME

whocalled-list - list functions and tracepoints

# SYNOPSIS

*whocalled list* [*-q*] [_GLOB_]

# DESCRIPTION

Lists the tracepoints with the fields that an operand can read, and then the
functions, with their arguments where the kernel has BTF. A _GLOB_ with a colon
matches only tracepoints. A name that matches nothing gets near matches.

A function that is always inlined is not there. The kernel forbids hooks on a
few of those that are.

*-q*, *--names*
	Print only the names.

# EXAMPLE

```
# whocalled list 'freq_qos_[ru]*_request'
freq_qos_remove_request(struct freq_qos_request *req)
freq_qos_update_request(struct freq_qos_request *req, s32 new_value)
```

# SEE ALSO

*whocalled*(1), *whocalled-stat*(1)
