import pytest

from tests.test_docs import ROOT, run_examples


def test_the_examples_on_the_real_libraries(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("sklearn", "spacy", "pandas", "dask.dataframe", "torch"):
        pytest.importorskip(name, reason="needs the integration extra")
    run_examples(ROOT / "docs/pipelines.md")
