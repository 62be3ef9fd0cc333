"""The system calls that student code may make. Every other one fails.

Left out on purpose: sockets that can reach another process, new processes and programs, signals, `setsid`,
`ptrace`, `prctl`, `io_uring`, raising limits, links, and changing a file's mode, owner, times or length by its name.
"""

import errno
import fcntl
import os
import socket
import termios
from contextlib import suppress

from seccompy import Action, ArgCmp, CmpOp, Filter

ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync umask sendto recvfrom getsockname
    brk mmap munmap mremap mprotect madvise
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait rt_sigsuspend sigaltstack restart_syscall
    futex set_robust_list rseq sched_yield sched_getaffinity exit exit_group
    poll ppoll select pselect6 pause nanosleep clock_nanosleep alarm setitimer getitimer
    clock_gettime clock_getres gettimeofday time times getrusage getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid
""".split()  # noqa: SIM905

CLONE_THREAD = 0x10000
FLAGS_ARGUMENT = {"open": 1, "openat": 2}
# Not F_SETOWN or FIOSETOWN, with which a child could have a signal sent to another process.
FCNTLS = fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL
IOCTLS = termios.TCGETS, termios.TIOCGWINSZ, termios.FIONREAD, termios.FIOCLEX, termios.FIONBIO
SOCKET_TYPE = 0xF


def syscall_filter() -> Filter:
    """The filter, compiled, for a child to load."""
    rules = Filter(default=Action.ERRNO | errno.EPERM)
    for name in ALLOWED:
        with suppress(ValueError):  # Arm has only the newer forms of some calls.
            rules.allow(name)
    for name, flags in FLAGS_ARGUMENT.items():
        with suppress(ValueError):
            # Before ABI 3, Landlock lets an open that does not ask to write empty any file.
            rules.errno(name, errno.EACCES, args=[_bits(flags, os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC)])
            rules.errno(name, errno.EACCES, args=[_bits(flags, os.O_ACCMODE, os.O_ACCMODE)])
            rules.allow(name)
    for command in FCNTLS:
        rules.allow("fcntl", args={1: command})
    # SQLite locks its files. A child is told that it has the lock, since a real one could hold up others.
    rules.allow("fcntl", args={1: fcntl.F_GETLK})
    for command in fcntl.F_SETLK, fcntl.F_SETLKW:
        rules.errno("fcntl", 0, args={1: command})
    rules.errno("flock", 0)
    for name in "listxattr", "llistxattr", "flistxattr":  # With this error, `shutil.copy2` goes on.
        rules.errno(name, errno.ENOTSUP)
    # asyncio wakes itself through a pair of sockets. Unlike datagrams, a stream can reach only its other end.
    pair = [ArgCmp(0, CmpOp.EQ, socket.AF_UNIX), _bits(1, SOCKET_TYPE, socket.SOCK_STREAM)]
    rules.allow("socketpair", args=pair)
    for request in IOCTLS:
        rules.allow("ioctl", args={1: request})
    rules.allow("prlimit64", args={0: 0, 2: 0})  # Reading its own limits.
    rules.allow("clone", args=[_bits(0, CLONE_THREAD, CLONE_THREAD)])
    rules.errno("clone3", errno.ENOSYS)  # Its flags cannot be seen here. The C library then uses clone.
    _ = rules.program
    return rules


def _bits(argument: int, mask: int, value: int) -> ArgCmp:
    return ArgCmp(argument, CmpOp.MASKED_EQ, value, mask)
