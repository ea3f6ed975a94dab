"""What Linux says of a process, seen from outside it."""

import shutil
import signal
import subprocess
import time
from pathlib import Path


def memory_mb(pid: int | str = "self", which: str = "VmRSS") -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(which)) * 1024 / 1e6


def cpu_s(pid: int) -> float:
    """Of all its threads."""
    return time.clock_gettime(~pid << 3 | 2)  # As by clock_getcpuclockid, which Python lacks.


def cpu_share(pid: int, seconds: float) -> float:
    """Of one core."""
    began_s, used_s = time.monotonic(), cpu_s(pid)
    time.sleep(seconds)
    return (cpu_s(pid) - used_s) / (time.monotonic() - began_s)


def system_calls_per_s(pid: int, seconds: float) -> float:
    """Those that reach the real kernel."""
    if not shutil.which("strace"):
        raise RuntimeError("counting system calls needs strace")
    command = ["strace", "--follow-forks", "--summary-only", "--summary-columns=calls"]
    with subprocess.Popen([*command, f"--attach={pid}"], stderr=subprocess.PIPE, text=True) as run:
        attached = run.stderr.readline()
        if "attached" not in attached:
            raise RuntimeError(f"{attached.strip()} (see /proc/sys/kernel/yama/ptrace_scope)")
        time.sleep(seconds)
        run.send_signal(signal.SIGINT)
        return int(run.stderr.read().split()[-2]) / seconds
