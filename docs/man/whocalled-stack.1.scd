whocalled-stack(1)

# NAME

whocalled-stack - show the kernel stacks of threads

# SYNOPSIS

*whocalled stack* [*--module* _FILE_] _PID_... | *--all*

# DESCRIPTION

Prints the kernel stack of a thread, or of every thread of a process. Unlike
/proc/PID/stack, it also works for a thread that is running on another CPU.

Threads that have the same state and stack are printed as one group. Running
threads come first, then those in uninterruptible sleep, and then the rest.

The stack of a thread that is off its CPU comes from /proc. For a running thread,
the module interrupts its CPU. If the thread is in user mode, or its CPU takes no
interrupt for half a second, *stack* says so and prints no stack.

The module is loaded only if a thread is running. The kernel cannot finish loading
a module while a CPU is stuck in the kernel, so load it in advance if you want to
catch a lockup.

# EXAMPLE

Where are processes 241 and 1 now?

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

# OPTIONS

*-a*, *--all*
	Show every thread in the system. Only eight threads of each group are named.

# SEE ALSO

*whocalled*(1), *whocalled-holders*(1)
