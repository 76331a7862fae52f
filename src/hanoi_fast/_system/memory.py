"""How much memory this process can still have.

Linux grants a huge allocation and kills the process when it is filled, so asking is not enough.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# For each version of control groups: its mount, the limit, and the use.
_VERSION_2 = "sys/fs/cgroup", "memory.max", "memory.current"
_VERSION_1 = "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes"


def available_memory(root: Path = Path("/")) -> int:
    """The least that the machine or a container allows. Windows refuses allocations by itself."""
    limits = [sys.maxsize]
    with suppress(AttributeError, OSError, ValueError):
        if sys.platform != "win32" and (pages := os.sysconf("SC_PHYS_PAGES")) > 0:
            limits.append(pages * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError, KeyError, ValueError):
        limits.append(1024 * _table(root / "proc/meminfo")["MemAvailable:"])
    with suppress(OSError, ValueError):
        limits += _container_room(root)
    return min(limits)


def _container_room(root: Path) -> Iterator[int]:
    for line in (root / "proc/self/cgroup").read_text().splitlines():
        _, controllers, name = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        mount, limit, used = _VERSION_1 if controllers else _VERSION_2
        group = Path(name.lstrip("/"))
        for level in group, *group.parents:
            folder = root / mount / level
            with suppress(OSError, ValueError):  # A level with no limit says "max", or nothing.
                yield max(0, int((folder / limit).read_text()) - _held(folder, used))


def _held(folder: Path, used: str) -> int:
    """What is in use, less cached files, which give way. If that is unknown, any of it may be."""
    with suppress(OSError, ValueError, KeyError):
        stat = _table(folder / "memory.stat")
        total = "total_" * ("total_inactive_file" in stat)  # Version 1 counts subgroups apart.
        cached = stat[f"{total}inactive_file"] + stat.get(f"{total}active_file", 0)
        return max(0, int((folder / used).read_text()) - cached)
    return 0


def _table(path: Path) -> dict[str, int]:
    return {name: int(value) for name, value, *_ in map(str.split, path.read_text().splitlines())}
