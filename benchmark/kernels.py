"""A running kernel, driven through jupyter_client as a front end would."""

import statistics
import subprocess
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

from . import memory

PATIENCE_SECONDS = 600
RECONNECT_MILLISECONDS = 5


class Kernel:
    def __init__(self, spec: KernelSpec, folder: Path) -> None:
        self.launched = time.perf_counter()
        self.manager = KernelManager()
        self.manager._kernel_spec = spec
        self.manager.start_kernel(cwd=str(folder), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.client = self.manager.client()
        # ZeroMQ's own pause between attempts, up to 200 ms, would hide when the kernel began to listen.
        self.client.context.reconnect_ivl = RECONNECT_MILLISECONDS
        self.client.start_channels(hb=False)
        self.await_subscription()

    def __enter__(self) -> "Kernel":
        return self

    def __exit__(self, *exception: object) -> None:
        processes = self.processes()
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
        psutil.wait_procs(processes, timeout=10)

    def await_subscription(self) -> None:
        """As the client's wait_for_ready, but without its closing sleep of 200 ms."""
        while True:
            self.client.kernel_info()
            self.client.get_shell_msg(timeout=PATIENCE_SECONDS)
            if self.client.iopub_channel.socket.poll(20):
                return

    def run(self, code: str, expect: str = "", cell_id: str | None = None) -> float:
        """The seconds until the cell is idle again. It must end well and show `expect`."""
        start = time.perf_counter()
        shown = self.execute(code, cell_id)
        elapsed = time.perf_counter() - start
        if expect not in shown:
            raise RuntimeError(f"{code[:200]}\nshowed {shown[-2000:]}")
        return elapsed

    def execute(self, code: str, cell_id: str | None = None) -> str:
        """What the cell shows. It must end well."""
        request = self.client.session.msg(
            "execute_request",
            {"code": code, "silent": False, "store_history": True, "user_expressions": {}, "allow_stdin": False},
            metadata={"cellId": cell_id} if cell_id else {},
        )
        shown = [text_of(content) for content in self.published(request)]
        reply = self.client.get_shell_msg(timeout=PATIENCE_SECONDS)
        if reply["content"].get("status") != "ok":
            raise RuntimeError(f"{code[:200]}\nshowed {''.join(shown)[-2000:]}\nand replied {reply['content']}")
        return "".join(shown)

    def ask(self, kind: str, code: str, expect: str) -> float:
        """The seconds until the reply to a `complete` or an `inspect` request at the end of the code."""
        start = time.perf_counter()
        reply = getattr(self.client, kind)(code, reply=True, timeout=PATIENCE_SECONDS)
        elapsed = time.perf_counter() - start
        if expect not in str(reply["content"]):
            raise RuntimeError(f"{kind} of {code} gave {reply['content']}")
        return elapsed

    def await_update(self, expect: str) -> None:
        """Waits, with no cell running, until a table shows `expect` and has no stale row."""
        while True:
            shown = text_of(self.client.get_iopub_msg(timeout=PATIENCE_SECONDS)["content"])
            if expect in shown and "STALE" not in shown:
                return

    def tell_page(self, sources: dict[str, str], is_new: bool) -> str:
        """Sends all the cells, or those that changed, as the extension does. Returns the count that comes back."""
        cells = {name: {"source": source, "tags": [], "isNew": is_new} for name, source in sources.items()}
        data = {"version": 1, "cells": cells, "order": list(sources) if is_new else None}
        content = {"comm_id": "page", "target_name": "litmus", "data": data}
        answers = self.published(self.client.session.msg("comm_open" if is_new else "comm_msg", content))
        return str(answers[-1]["data"]["count"]["text"])

    def published(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        """Sends a message, and gives the contents that it brings until the kernel is idle again."""
        self.client.shell_channel.send(request)
        contents: list[dict[str, Any]] = []
        while True:
            message = self.client.get_iopub_msg(timeout=PATIENCE_SECONDS)
            if message["parent_header"].get("msg_id") == request["header"]["msg_id"]:
                if message["content"].get("execution_state") == "idle":
                    return contents
                contents.append(message["content"])

    def median(self, cells: Iterable[tuple[str, str]]) -> float:
        """Of cells and what each must show."""
        return statistics.median(self.run(code, expect) for code, expect in cells)

    def processes(self) -> list[psutil.Process]:
        provisioner: Any = self.manager.provisioner
        return memory.family(psutil.Process(provisioner.pid))

    def megabytes(self) -> float:
        return memory.megabytes(self.processes())


def text_of(content: dict[str, Any]) -> str:
    return str(content.get("text") or content.get("data", {}).get("text/plain", ""))
