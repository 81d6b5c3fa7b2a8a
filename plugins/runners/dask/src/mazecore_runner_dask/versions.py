"""Whether the cluster has the versions of Python and Dask that are here."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from distributed.core import rpc
from distributed.versions import get_versions

_WAIT_SECONDS = 3


def mismatch(address: str) -> str | None:
    """What differs, if anything does and the scheduler says so. It needs no `Client`, since
    making one is the first thing that fails."""
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs a loop
            found = thread.submit(asyncio.run, asyncio.wait_for(_ask(address), _WAIT_SECONDS))
            return difference(found.result())
    except Exception:  # whatever is wrong, the client will meet it too, and report it
        return None


def difference(reports: Mapping[str, Any]) -> str | None:
    """The first difference, given what each part of the cluster reports of itself."""
    ours = get_versions()["packages"]
    for part, report in reports.items():
        for name, digits in (("python", 2), ("distributed", 3), ("dask", 3)):
            here, there = (
                ".".join(str(packages.get(name)).split(".")[:digits])
                for packages in (ours, report["packages"])
            )
            if here != there:
                return f"{part} has {name} {there}, but this computer has {here}"
    return None


async def _ask(address: str) -> dict[str, Any]:
    async with rpc(address) as scheduler:  # type: ignore[no-untyped-call]
        reports = {"the scheduler": await scheduler.versions()}
        if difference(reports):
            return reports
        workers = await scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
    return reports | {f"the worker {worker}": report for worker, report in workers.items()}
