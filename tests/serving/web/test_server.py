import logging
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from tests.linting.stub import Stub
from tests.serving.web.running import Client
from zhlm.cli import cli
from zhlm.linting.settings import Settings
from zhlm.serving.web import server
from zhlm.serving.web.proofreader import MAX_TEXT, Proofreader

PAGE = Path(server.__file__).with_name("page")


def test_the_page_loads_nothing_from_outside_and_writes_no_markup(client):
    answer = client.get("")
    assert "<title>校对</title>" in answer.text and "default-src 'self'" in answer.headers["content-security-policy"]
    assert client.get("main.js").headers["content-type"].startswith("text/javascript")
    for file in PAGE.iterdir():
        assert not re.search(r"https?://(?!www.w3.org/2000/svg)|innerHTML|insertAdjacentHTML", file.read_text("utf-8"))


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((own, 200) for own in ("localhost:8081", "LOCALHOST", "[::1]:8081", "[::1]", "proof.test:80")),
        *((other, 400) for other in ("other.test", "localhost.other.test:8081", "localhost:1@other.test", "")),
    ],
)
def test_only_its_own_names_are_answered(client, host, status):
    assert [client.get(path, headers={"Host": host}).status_code for path in ("", "v2/languages")] == [status] * 2


@pytest.mark.parametrize(
    ("origin", "path", "allowed"),
    [
        ("chrome-extension://abcdef", "v2/languages", True),
        ("https://wiki.test", "v2/languages", True),
        ("https://wiki.test", "api/settings", False),
        ("https://other.test", "v2/languages", False),
    ],
)
def test_add_ons_and_named_sites_may_read_the_api(client, origin, path, allowed):
    assert ("access-control-allow-origin" in client.get(path, headers={"Origin": origin}).headers) == allowed


@pytest.mark.parametrize("path", ["/v2/check", "/api/check", "/api/open", "/api/revise"])
def test_an_oversized_body_is_refused_before_it_is_sent(client, path):
    connection = HTTPConnection(urlsplit(client.address).netloc, timeout=30)
    connection.request("POST", path, headers={"Content-Length": str(10**8)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_long_text_and_a_body_of_unstated_length_are_refused(client):
    assert client.post("v2/check", data=(b"a" * 10**6 for _ in range(6))).status_code == 413
    answer = client.post("v2/check", data="language=zh&text=" + "a" * (MAX_TEXT + 1))
    assert answer.status_code == 413 and client.get("v2/maxtextlength").text in answer.text.replace(",", "")


def test_eight_clients_get_their_own_answers(client):
    def offsets(number):
        with Client(client.address, None) as own:
            form = {
                "language": "zh",
                "text": "好。" * number + "会义和蓝球。。",
                "level": ["default", "picky"][number % 2],
            }
            return [match["offset"] - 2 * number for match in own.post("v2/check", data=form).json()["matches"]]

    with ThreadPoolExecutor(8) as pool:
        assert [[*found[:2], len(found)] for found in pool.map(offsets, range(32))] == [[0, 3, 2], [0, 3, 3]] * 16


def test_no_text_is_logged_or_cached_even_when_a_check_fails(client, monkeypatch, caplog, capfd):
    def fail(self, text):
        raise KeyError(text)

    caplog.set_level(logging.DEBUG, "zhlm")
    assert client.get("v2/check?language=zh&text=secret").status_code == 200
    monkeypatch.setattr(Stub, "document", fail)
    answer = client.get("v2/check?language=zh&text=secret")
    assert answer.status_code == 500 and "KeyError" in caplog.text
    assert "secret" not in "".join([caplog.text, answer.text, *capfd.readouterr()])
    assert Proofreader(Settings(cache=True), client.folder).settings().cache is False


def test_the_command_prints_its_address_and_listens_on_the_loopback(client, monkeypatch):
    monkeypatch.chdir(client.folder)
    monkeypatch.setattr(server.Server, "run", lambda self: self._socket.close())
    assert re.search(r"http://127\.0\.0\.1:\d+/", CliRunner().invoke(cli, ["serve", "--port", "0"]).stdout)
    taken = CliRunner().invoke(cli, ["serve", "--port", str(urlsplit(client.address).port)])
    assert taken.exit_code == 2 and "Try another --port" in taken.stderr
    (client.folder / "zhlm.toml").write_text("treshold = 1")
    wrong = CliRunner().invoke(cli, ["serve", "--port", "0"])
    assert wrong.exit_code == 2 and "Did you mean 'threshold'" in wrong.stderr


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "zhlm.serving.web.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    result = CliRunner().invoke(cli, ["serve", "--port", "0"])
    assert result.exit_code == 2 and "zhlm[serve]" in result.stderr
