"""The steps whose recipes return their model."""

from importlib import import_module

from corpora.work import Work


def corrector(work: Work) -> None:
    """Save the character model and the context network."""
    import_module("corpora.corrector.build").build(work.data).save(work.model("corrector"))


def associations(work: Work) -> None:
    """Save the word vectors and collocations."""
    import_module("corpora.corrector.associations").build(work.data).save(work.model("associations"))


def ranker(work: Work) -> None:
    """Save the ranker."""
    import_module("corpora.corrector.ranker").build(work.data).save(work.model("ranker"))


def opinion(work: Work) -> None:
    """Save the second opinion's forests."""
    import_module("corpora.opinion").build(work.data).save(work.model("opinion"))
