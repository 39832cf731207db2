"""Jupyter's debug protocol. What the debugger does in a session is tested in the module magics."""

import psutil
from frontend import PATIENCE, Kernel
from ipykernel.compiler import murmur2_x86

METHOD = 'String greet(String name) {\n    var text = "Grüß dich, " + name;\n    return text;\n}'


class Debugger:
    def __init__(self, kernel):
        self.client = kernel.client

    def request(self, command, **arguments):
        content = {"type": "request", "seq": 7, "command": command, "arguments": arguments}
        message = self.client.session.msg("debug_request", content)
        self.client.control_channel.send(message)
        while (reply := self.client.get_control_msg(timeout=PATIENCE))["parent_header"]["msg_id"] != message["msg_id"]:
            pass
        assert (reply["msg_type"], reply["content"]["request_seq"]) == ("debug_reply", 7)
        return reply["content"]

    def ask(self, command, **arguments):
        response = self.request(command, **arguments)
        assert response["success"], response
        return response["body"]

    def await_event(self, name):
        while (message := self.client.get_iopub_msg(timeout=PATIENCE))["content"].get("event") != name:
            pass
        return message["content"]["body"]


def listening(kernel):
    processes = [kernel.process, *kernel.process.children(recursive=True)]
    return {
        each.laddr for process in processes for each in process.net_connections() if each.status == psutil.CONN_LISTEN
    }


def test_a_session_of_the_debugger_from_start_to_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("LITMUS_JVM_OPTS", "-Xlog:class+load:file=classes.txt")
    with Kernel(cwd=tmp_path) as kernel:
        debugger = Debugger(kernel)
        assert "debugger" in kernel.ask("kernel_info_request")["supported_features"]
        assert kernel.manager.kernel_spec.metadata["debugger"]
        kernel.run(METHOD)
        assert kernel.run('var names = List.of("Ada"); greet("Bo")').value == "Grüß dich, Bo"
        info = debugger.ask("debugInfo")
        assert not info["isStarted"]
        assert not debugger.request("inspectVariables")["success"]
        assert debugger.ask("modules")["modules"] == []
        loaded = (tmp_path / "classes.txt").read_text()
        assert "litmus.internal.worker.Worker" in loaded
        assert "litmus.internal.debug." not in loaded
        ports = listening(kernel)

        filters = debugger.ask("initialize")["exceptionBreakpointFilters"]
        assert [each["filter"] for each in filters] == ["failed checks", "uncaught exceptions", "all exceptions"]
        debugger.ask("attach")
        (names,) = debugger.ask("inspectVariables")["variables"]
        assert (names["name"], names["type"], names["value"]) == ("names", "List", '["Ada"]')
        assert (
            debugger.ask("variables", variablesReference=names["variablesReference"])["variables"][0]["value"]
            == '"Ada"'
        )
        assert debugger.ask("richInspectVariables", variableName="names")["data"]["text/plain"] == "[Ada]"
        assert not debugger.request("stepBack")["success"]
        assert not debugger.request("setBreakpoints", source="a text", breakpoints=3)["success"]

        path = debugger.ask("dumpCell", code=METHOD)["sourcePath"]
        assert path == f"{info['tmpFilePrefix']}{murmur2_x86(METHOD, info['hashSeed'])}{info['tmpFileSuffix']}"
        debugger.ask(
            "setBreakpoints", source={"path": path}, breakpoints=[{"line": 3, "condition": 'name.equals("Cy")'}]
        )
        running = kernel.submit('greet("Bo"); greet("Cy")')
        thread = debugger.await_event("stopped")["threadId"]
        assert debugger.ask("debugInfo")["stoppedThreads"] == [thread]
        inner, outer = debugger.ask("stackTrace", threadId=thread)["stackFrames"]
        assert (inner["name"], inner["line"], inner["source"]["path"]) == ("greet", 3, path)
        assert debugger.ask("source", source=outer["source"])["content"] == 'greet("Bo"); greet("Cy")'
        assert debugger.ask("evaluate", expression="text.length()", frameId=inner["id"])["result"] == "13"
        assert "cannot find symbol" in debugger.request("evaluate", expression="txet", frameId=inner["id"])["message"]
        assert debugger.ask("richInspectVariables", variableName="name", frameId=inner["id"])["data"] == {
            "text/plain": "Cy"
        }
        assert listening(kernel) == ports

        kernel.manager.interrupt_kernel()
        debugger.await_event("continued")
        assert kernel.answer(running).reply["ename"] == "Interrupted"

        kernel.submit('greet("Cy")')
        debugger.await_event("stopped")
        kernel.manager.restart_kernel()
        kernel.client.wait_for_ready(PATIENCE)
        assert not debugger.ask("debugInfo")["isStarted"]
