"""The messages that a front end sends and gets."""

import json
from datetime import datetime, timezone

import pytest
import zmq
from frontend import LEAP_TESTS, PATIENCE, RIGHT_LEAP, WRONG_LEAP, run
from jupyter_client.kernelspec import get_kernel_spec

SLOW_TEST = 'TEST_CASE("slow") { Thread.sleep(1600); CHECK(true); }'


@pytest.fixture
def fresh(kernel):
    assert kernel.run("%reset").status == "ok"
    return kernel


def shown(answer, msg_type):
    return {each["transient"]["display_id"]: each["data"]["text/plain"] for each in answer.contents(msg_type)}


def test_the_kernel_says_what_it_is(kernel):
    spec = get_kernel_spec("litmus")
    info = kernel.ask("kernel_info_request")
    assert (spec.display_name, spec.language, info["status"]) == ("Java (Litmus)", "java", "ok")
    assert {"name": "java", "mimetype": "text/x-java", "codemirror_mode": "java"}.items() <= info[
        "language_info"
    ].items()


def test_a_cell_prints_and_then_gives_its_value(kernel):
    before = datetime.now(timezone.utc)
    answer = kernel.run('System.out.println("out"); System.err.println("err"); 6 * 7')
    assert (answer.stream(), answer.stream("stderr"), answer.value) == ("out\n", "err\n", "42")
    assert answer.types[:2] + answer.types[-2:] == ["status", "execute_input", "execute_result", "status"]
    assert before <= answer.messages[-1]["header"]["date"] <= datetime.now(timezone.utc)


def test_an_error_names_the_cell_by_its_execution_count(kernel):
    answer = kernel.run('int fine = 1;\nthrow new IllegalStateException("no");')
    (error,) = answer.contents("error")
    assert (answer.status, error["evalue"]) == ("error", "no")
    assert error["ename"].endswith("IllegalStateException")
    assert f"cell {answer.reply['execution_count']}, line 2" in "\n".join(error["traceback"])
    assert "\x1b[30m" not in error["traceback"][0], "black cannot be read on a dark theme"


def test_silent_and_unstored_cells_are_not_counted(kernel):
    count = kernel.run("int hush = 1;").reply["execution_count"]
    silent = kernel.run("System.out.println(++hush); hush", silent=True)
    unstored = kernel.run("hush", store_history=False)
    assert silent.types == ["status", "status"]
    assert (unstored.value, unstored.reply["execution_count"]) == ("2", count)
    assert kernel.ask("history_request", hist_access_type="tail", n=1)["history"] == [[1, count, "int hush = 1;"]]


def test_user_expressions_come_back_in_the_reply_only(kernel):
    answer = kernel.run("int asked = 20;", user_expressions={"good": "asked + 1", "bad": "asked / 0"})
    assert answer.reply["user_expressions"]["good"]["data"] == {"text/plain": "21"}
    assert answer.reply["user_expressions"]["bad"]["status"] == "error"
    assert answer.types == ["status", "execute_input", "status"]


@pytest.mark.parametrize(
    ("failing", "options", "queued"),
    [
        ("throw new Error();", {}, "aborted"),
        ("int x = true;", {}, "aborted"),
        ("throw new Error();", {"stop_on_error": False}, "ok"),
        ('TEST_CASE("red") { CHECK(1 == 2); }', {}, "ok"),
    ],
)
def test_only_an_error_in_plain_code_aborts_queued_cells(kernel, failing, options, queued):
    # The first cell holds the queue until the others are in it.
    requests = [kernel.submit("Thread.sleep(300);"), kernel.submit(failing, **options), kernel.submit("1")]
    assert [kernel.answer(request).status for request in requests] == ["ok", "error", queued]
    assert kernel.run("2").value == "2"


def test_a_red_table_is_followed_by_one_quiet_line_and_turns_green_in_place(fresh):
    fresh.run(WRONG_LEAP, {"cellId": "code"})
    red = fresh.run(LEAP_TESTS, {"cellId": "tests"})
    assert (red.status, red.types[-2]) == ("error", "error")
    assert not {"execute_result", "stream"} & set(red.types)
    assert len(red.contents("error")[0]["traceback"]) == 1
    ((table, text),) = (shown(red, "display_data") | shown(red, "update_display_data")).items()
    assert text.startswith("FAIL") and text.endswith("1 passed, 1 failed")

    fixed = fresh.run(RIGHT_LEAP, {"cellId": "code"})
    assert fixed.status == "ok"
    assert shown(fixed, "update_display_data")[table].endswith("2 passed, 0 failed")


def test_saving_a_file_of_the_project_changes_a_table_in_place(fresh, tmp_path):
    source = tmp_path / "Tax.java"
    source.write_text("class Tax { static int rate() { return 1; } }")
    assert fresh.run(f'%project "{tmp_path}"', {"cellId": "open"}).status == "ok"
    request = fresh.submit('TEST_CASE("rate") { CHECK(Tax.rate() == 2); }', {"cellId": "test"})
    (table,) = shown(fresh.answer(request), "display_data")

    source.write_text("class Tax { static int rate() { return 2; } }")
    *_, update = fresh.published(request, lambda each: each["content"].get("transient") == {"display_id": table})
    assert update["msg_type"] == "update_display_data"
    assert update["content"]["data"]["text/plain"].endswith("1 passed, 0 failed")
    assert fresh.run("%reset").status == "ok"


def test_a_deleted_cell_takes_its_tests_along_even_in_an_aborted_request(fresh):
    fresh.run('TEST_CASE("kept") { CHECK(true); }', {"cellId": "kept"})
    fresh.run('TEST_CASE("gone") { CHECK(false); }', {"cellId": "gone"})
    fresh.submit("Thread.sleep(300); throw new Error();")
    assert fresh.answer(fresh.submit("1", {"cellId": "other", "deletedCells": ["gone"]})).status == "aborted"
    (text,) = shown(fresh.run("%tests"), "display_data").values()
    assert "kept" in text and "gone" not in text


def test_in_a_notebook_the_table_replaces_the_progress(fresh):
    answer = fresh.run(SLOW_TEST, {"cellId": "slow"})
    ((table, progress),) = shown(answer, "display_data").items()
    assert "0 of 1" in progress
    assert shown(answer, "update_display_data")[table].endswith("1 passed, 0 failed")


@pytest.mark.parametrize(("allow_stdin", "displays"), [(True, 2), (False, 1)], ids=["console", "nbval"])
def test_a_front_end_that_ignores_updates_still_gets_the_table(fresh, allow_stdin, displays):
    texts = list(shown(fresh.run(SLOW_TEST, allow_stdin=allow_stdin), "display_data").values())
    assert len(texts) == displays
    assert texts[-1].endswith("1 passed, 0 failed")


def test_recording_offers_the_new_text_and_fails_where_no_notebook_will_take_it(kernel):
    answer = kernel.run("%%tspec --record\n$ echo recorded")
    assert answer.status == "error"
    (payload,) = answer.reply["payload"]
    assert (payload["source"], payload["replace"]) == ("set_next_input", True)
    assert payload["text"].count("recorded") == 2


def test_json_is_displayed_as_a_value(kernel):
    (display,) = kernel.run('display("{\\"a\\": [1, null], \\"b\\": null}", "application/json");').contents(
        "display_data"
    )
    assert display["data"]["application/json"] == {"a": [1, None], "b": None}


def test_cursors_count_code_points(kernel):
    code = 'String faces = "😀😀"; Integer.MAX_V'
    reply = kernel.ask("complete_request", code=code + " + 1", cursor_pos=len(code))
    assert (reply["matches"], code[reply["cursor_start"] : reply["cursor_end"]]) == (["MAX_VALUE"], "MAX_V")
    code = 'String faces = "😀😀😀😀😀😀"; Math.hypot('
    assert "hypot(double" in kernel.ask("inspect_request", code=code, cursor_pos=len(code))["data"]["text/plain"]


@pytest.mark.parametrize(
    ("code", "match"),
    [('TEST_CASE("t") { CHECK_THROWS_A', "CHECK_THROWS_AS"), ("%%tsp", "tspec"), ("%wat", "watch")],
)
def test_checks_and_magics_are_completed(kernel, code, match):
    assert any(match in each for each in kernel.ask("complete_request", code=code, cursor_pos=len(code))["matches"])


def test_a_percent_sign_in_java_is_no_magic(kernel):
    assert kernel.run('int time = 4; String block = """\n%time\n""";\nblock.length()\n%time').value == "2"


def test_values_that_json_lacks_are_shown(kernel):
    assert [kernel.run(code).value for code in ("Double.NaN", "Optional.empty()")] == ["NaN", "Optional.empty"]


def test_there_are_no_comms(kernel):
    assert kernel.ask("comm_info_request") == {"status": "ok", "comms": {}}
    request = kernel.send("comm_open", {"comm_id": "c", "target_name": "widget", "data": {}})
    closed = kernel.published(request, lambda message: message["msg_type"] == "comm_close")[-1]
    assert closed["content"]["comm_id"] == "c"


def test_the_heart_beats(kernel):
    with zmq.Context() as context, context.socket(zmq.REQ) as socket:
        socket.connect(f"tcp://127.0.0.1:{kernel.manager.hb_port}")
        socket.send(b"ping")
        assert socket.poll(PATIENCE * 1000) and socket.recv() == b"ping"


@pytest.mark.parametrize("channel", ["shell", "control"])
def test_bad_messages_are_dropped_and_the_kernel_goes_on(kernel, channel):
    kernel.run("int trespasses = 0;")
    session = kernel.client.session
    kind = "execute_request" if channel == "shell" else "shutdown_request"
    delimiter, _, *parts = session.serialize(session.msg(kind, {"code": "trespasses++;"}))

    def signed(*frames):
        return [delimiter, session.sign(list(frames)), *frames]

    bad = [
        [b""],
        [delimiter],
        [delimiter, b"0" * 64, *parts],
        [delimiter, b"", *parts],
        signed(*parts[:3]),
        signed(b"{}", *parts[1:]),
        signed(b"\xff not JSON", *parts[1:]),
        signed(*parts[:3], b"[]"),
        session.serialize(session.msg("unheard_of_request", {})),
    ]
    socket = getattr(kernel.client, f"{channel}_channel").socket
    for frames in bad:
        socket.send_multipart(frames)
    sound = session.send(socket, "kernel_info_request", {})
    reply = getattr(kernel.client, f"get_{channel}_msg")(timeout=PATIENCE)
    assert reply["parent_header"]["msg_id"] == sound["msg_id"]
    assert kernel.run("trespasses").value == "0"


@pytest.mark.parametrize("content", [{}, {"code": ["1", "2"]}, {"code": "1", "silent": {}}])
def test_a_request_with_wrong_fields_gets_an_error(kernel, content):
    assert kernel.ask("execute_request", **content)["status"] == "error"
    assert kernel.run("3").value == "3"


@pytest.mark.parametrize(
    ("change", "message"),
    [({"transport": "udp"}, "udp is not known"), ({"key": None}, "not a Jupyter connection file"), ({}, "ports")],
    ids=["transport", "no key", "ports in use"],
)
def test_an_unusable_connection_file_is_refused_in_a_line(kernel, tmp_path, change, message):
    info = kernel.manager.get_connection_info() | {"key": "k"} | change
    (tmp_path / "connection.json").write_text(json.dumps(info))
    result = run("litmus", "kernel", tmp_path / "connection.json")
    assert result.returncode == 2
    assert message in result.stdout and len(result.stdout.splitlines()) == 1
