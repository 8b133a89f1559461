"""The recipe's real graph, with actions that only write a digest of what they read."""

import hashlib
import re
import shutil
from pathlib import Path

import pytest
from click import ClickException
from click.testing import CliRunner

pytest.importorskip("doit")

from corpora import __main__ as command
from corpora import running, steps
from corpora.running import ROOT, files
from corpora.steps import MODELS, STEPS
from corpora.work import Work

INPUTS = sorted({name for step in STEPS for name in step.inputs})
CODE = [name for name in INPUTS if name.startswith(("corpora/", "zhlm/"))]


@pytest.fixture
def work(tmp_path, monkeypatch):
    """Made-up sources, beside a copy of the code that may be changed."""
    work = Work(tmp_path / "data", tmp_path / "work", tmp_path / "dicts")
    code = {path.relative_to(ROOT) for path in files(CODE, work)}
    for name in [*code, *(name.replace("*", "x") for name in INPUTS if name.startswith("data/"))]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(name), "utf-8")
    monkeypatch.setattr(running, "ROOT", tmp_path)
    return work


def made(work, models=MODELS, stop_at=None, status=0):
    """Run the recipe, and return the files that it wrote."""
    written = []

    def perform(step, work):
        if stop_at in step.outputs:
            return False
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in files(step.inputs, work))).digest()
        for path in files(step.outputs, work):
            path.write_bytes(digest)
        written.extend(step.outputs)
        return True

    assert running.run(steps.needed_for(models), work, perform) == status
    return written


def models(written):
    return {found[1] for name in written if (found := re.fullmatch(r"dicts/(.*)\.zhlm", name))}


@pytest.mark.skipif(
    not (Path(steps.__file__).parents[1] / "zhlm").is_dir(), reason="needs zhlm's source, not its wheel"
)
def test_a_step_reads_code_that_exists(tmp_path):
    assert [path for path in files(CODE, Work(tmp_path, tmp_path, tmp_path)) if not path.is_file()] == []


def test_a_step_reads_what_earlier_steps_wrote():
    written = set()
    for step in STEPS:
        assert {name for name in step.inputs if name.startswith(("work/", "dicts/"))} <= written, step.action
        assert written.isdisjoint(step.outputs)
        written.update(step.outputs)
    assert steps.needed_for(MODELS) == list(STEPS)


def test_a_run_resumes_and_then_has_nothing_to_do(work):
    first = made(work, stop_at="dicts/tagger.zhlm", status=1)
    assert "dicts/segmenter.zhlm" in first
    assert first + made(work) == [name for step in STEPS for name in step.outputs]
    assert made(work) == []
    work.model("segmenter").unlink()  # it comes back the same, so nothing follows
    assert made(work) == ["dicts/segmenter.zhlm"]


def test_a_change_redoes_only_its_step_and_what_follows(work):
    made(work)
    for changed, redone in [
        ("corpora/corrector/ranker.py", {"ranker", "opinion"}),
        ("zhlm/_core/correct/features.pyx", {"ranker", "opinion"}),
        ("data/lexicon/stopwords.txt", {"keywords"}),
    ]:
        (running.ROOT / changed).write_text("changed", "utf-8")
        assert models(made(work)) == redone


def test_one_model_is_built_on_the_others_as_they_are(work):
    with pytest.raises(ClickException, match=r"english\.zhlm: supply or build"):
        made(work, ["rules"])
    made(work)
    shutil.rmtree(work.folder)
    assert made(work, ["rules"]) == ["dicts/rules.zhlm"]
    assert made(work, ["keywords"]) == ["work/student.zhlm", "work/lines.txt", "dicts/keywords.zhlm"]


def test_a_missing_source_is_named_before_any_work(tmp_path):
    result = CliRunner().invoke(command.main, [str(tmp_path), "--work", str(tmp_path / "w"), "--dicts", str(tmp_path)])
    assert result.exit_code == 1 and "manifest.tsv says where" in result.output and not any(tmp_path.iterdir())


def test_the_top_of_the_recipe_has_few_modules():
    assert len(list((ROOT / "corpora").glob("*.py"))) <= 8
