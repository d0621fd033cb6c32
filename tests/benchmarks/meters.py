"""What a process has used, and what a socket has received. Linux only."""

import os
from pathlib import Path

from websockets.asyncio.client import ClientConnection


def rss(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def peak_rss(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024


def cpu_seconds(pid):
    """User and system time, of all its threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def percentile(samples, share):
    return sorted(samples)[int(len(samples) * share)]


class Counting(ClientConnection):
    total = 0

    def data_received(self, data):
        Counting.total += len(data)
        super().data_received(data)
