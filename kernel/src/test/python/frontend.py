"""A small Jupyter front end, and what the tests share."""

import contextlib
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from jupyter_client import KernelManager

PROJECT = Path(__file__).resolve().parents[4]
PATIENCE = 120

WRONG_LEAP = "boolean isLeap(int year) { return year % 4 == 0; }"
RIGHT_LEAP = "boolean isLeap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }"
LEAP_TESTS = """\
%%test
TEST_CASE("leap years", "[calendar]") {
    SECTION("ordinary") { CHECK(isLeap(2024)); }
    SECTION("centuries") {
        for (int year : List.of(1900, 2000)) {
            CAPTURE(year);
            CHECK(isLeap(year) == (year == 2000));
        }
    }
}
EXO_TEST(odd_years_are_not, { return !isLeap(2023); });"""


def write_notebook(path, *sources):
    kernelspec = {"name": "litmus", "display_name": "Java (Litmus)", "language": "java"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)
    return path


def run(*command, **options):
    """Runs a program, with stderr merged into stdout."""
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", timeout=5 * PATIENCE, **options
    )


def python(*arguments, **options):
    return run(sys.executable, *arguments, **options)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
    return found


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


@dataclass
class Answer:
    """The content of a reply, and what was published for its request up to idle."""

    reply: dict
    messages: list

    @property
    def status(self):
        return self.reply["status"]

    @property
    def types(self):
        return [message["msg_type"] for message in self.messages]

    def contents(self, msg_type):
        return [message["content"] for message in self.messages if message["msg_type"] == msg_type]

    def stream(self, name="stdout"):
        return "".join(content["text"] for content in self.contents("stream") if content["name"] == name)

    @property
    def value(self):
        assert self.status == "ok", self.reply
        (result,) = self.contents("execute_result")
        return result["data"]["text/plain"]


class Kernel:
    def __init__(self, name="litmus", manager=None, **launch):
        self.manager = manager or KernelManager(kernel_name=name)
        self.manager.start_kernel(**launch)
        self.process = psutil.Process(self.manager.provisioner.pid)
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=not self.manager.is_alive())

    def send(self, msg_type, content, metadata=None):
        message = self.client.session.msg(msg_type, content, metadata=metadata)
        self.client.shell_channel.send(message)
        return message["msg_id"]

    def submit(self, code, metadata=None, **options):
        return self.send("execute_request", {"code": code, "silent": False, **options}, metadata)

    def published(self, request, until):
        messages = []
        while not (messages and until(messages[-1])):
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") == request:
                messages.append(message)
        return messages

    def await_output(self, request):
        return self.published(request, lambda message: message["msg_type"] == "stream")[-1]["content"]["text"]

    def answer(self, request):
        messages = self.published(request, lambda message: message["content"].get("execution_state") == "idle")
        while (reply := self.client.get_shell_msg(timeout=PATIENCE))["parent_header"]["msg_id"] != request:
            pass
        return Answer(reply["content"], messages)

    def ask(self, msg_type, **content):
        return self.answer(self.send(msg_type, content)).reply

    def run(self, code, metadata=None, **options):
        return self.answer(self.submit(code, metadata, **options))
