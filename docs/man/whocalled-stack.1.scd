whocalled-stack(1)

# NAME

whocalled-stack - show where threads are in the kernel

# SYNOPSIS

*whocalled stack* [*--module* _FILE_] _PID_... | *--all*

# DESCRIPTION

Shows the kernel stack of each thread of a process, or of one thread. Threads
that are in the same place are shown together: first those that run, then those
in uninterruptible sleep, then the rest.

A sleeping thread's stack comes from /proc. For one that is running, the module
interrupts its CPU; it is loaded only then. A thread in user mode is reported as
such, and so is one whose CPU takes no interrupt for half a second.

The kernel finishes no load of a module while a CPU is stuck in it, so to catch
a lock-up, load it beforehand.

*-a*, *--all*
	Every thread. Eight of each group are named.

# EXAMPLE

Where does a busy process spend its time now?

```
# whocalled stack 241 1
running in the kernel: dd (241) on CPU 3
    _copy_to_iter+0xc6/0x700
    get_random_bytes_user+0xa8/0x160
    vfs_read+0x245/0x370
    ...

sleeping: init (1)
    do_wait+0x5d/0x110
    kernel_wait4+0xb7/0x160
    ...
```

# SEE ALSO

*whocalled*(1), *whocalled-holders*(1)
