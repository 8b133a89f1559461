import pytest

from tests.test_docs import PIPELINES, blocks, run_example


@pytest.mark.parametrize("source", list(blocks("pycon", [PIPELINES])))
def test_the_examples_on_the_real_libraries(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("sklearn", "spacy", "pandas", "dask.dataframe", "torch"):
        pytest.importorskip(name, reason="needs the integration extra")
    run_example(source)
