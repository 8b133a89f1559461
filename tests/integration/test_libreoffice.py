"""A revised Word document in LibreOffice Writer. Needs Debian's libreoffice-writer and python3-uno."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.linting.ooxml.documents import REPORT, VALUES
from tests.linting.ooxml.test_revising import BALLS, balls
from zhlm.linting.ooxml.revising import revise

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """Each document and then its revised copy, with all changes accepted and with all rejected."""
    folder = tmp_path_factory.mktemp("office")
    documents = [each for data in (REPORT, VALUES) for each in (data, revise(data, balls(data)))]
    files = [folder / f"{number}.docx" for number in range(len(documents))]
    for file, data in zip(files, documents, strict=True):
        file.write_bytes(data)
    command = ["/usr/bin/python3", Path(__file__).with_name("office.py"), folder / "profile", *files]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=600).stdout)


def test_accepting_all_gives_the_fixes_and_rejecting_all_the_original(opened):
    (accepted, rejected), (fixed, undone) = opened[:2]
    assert accepted["text"].count("蓝球") == len(BALLS)
    assert fixed["text"] == accepted["text"].replace("蓝球", "篮球")
    assert undone["text"] == rejected["text"]
    assert fixed["authors"] == ["zhlm", "王芳"]
    assert len(fixed["comments"]) == len(BALLS) + 1 and "王芳: 请核对" in fixed["comments"]


def test_computed_fields_and_bare_controls_stay_whole(opened):
    (original, _), (fixed, undone) = opened[2:]
    assert fixed["text"] == undone["text"] == original["text"] and len(fixed["comments"]) == 5
