"""A small process that starts programs and measures them, on POSIX. It runs as a script, and imports little.

A child inherits its parent's peak memory figure, so the parent must be small. This one also outlives a
judge that is killed, long enough to end the program.

It reads a command from standard input, and writes the outcome to standard output, both by `marshal`.
"""

import marshal
import os
import resource
import signal
import sys

PR_SET_CHILD_SUBREAPER = 36
LONGEST_REQUEST = 1 << 16
running = 0


def raise_limit(limit: int, wanted: int) -> None:
    hard = resource.getrlimit(limit)[1]
    try:  # noqa: SIM105 (contextlib would add to every program's memory figure)
        resource.setrlimit(limit, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard))
    except (ValueError, OSError):
        pass  # macOS refuses some values below its own hard limit. The default is workable.


def kill_group() -> None:
    try:
        if running:
            os.killpg(running, signal.SIGKILL)
    except OSError:
        pass  # Nothing is left of it.


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def serve(judge: int, stack_bytes: int, file_bytes: int, *streams: int) -> None:
    global running
    raise_limit(resource.RLIMIT_STACK, stack_bytes)
    raise_limit(resource.RLIMIT_FSIZE, file_bytes)
    raise_limit(resource.RLIMIT_CORE, 0)
    if sys.platform == "linux":
        import ctypes

        # Children that leave the process group then fall to this process, where the judge can find them.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGALRM, lambda number, frame: kill_group() if os.getppid() != judge else None)
    signal.setitimer(signal.ITIMER_REAL, 0.2, 0.2)
    for stream in streams:
        os.set_inheritable(stream, False)
    redirects = [(os.POSIX_SPAWN_DUP2, stream, target) for target, stream in enumerate(streams)]
    environment, ignored_by_python = dict(os.environb), (signal.SIGPIPE, signal.SIGXFSZ)
    while request := os.read(0, LONGEST_REQUEST):
        command = marshal.loads(request)
        try:
            running = os.posix_spawn(
                command[0],
                command,
                environment,
                file_actions=redirects,
                setpgroup=0,
                setsigdef=ignored_by_python,
            )
        except OSError as error:
            os.write(1, marshal.dumps(error.errno))
            continue
        _pid, status, usage = os.wait4(running, 0)
        kill_group()
        running = 0
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        code = os.waitstatus_to_exitcode(status)
        os.write(1, marshal.dumps((code, usage.ru_utime + usage.ru_stime, peak, has_children())))


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
