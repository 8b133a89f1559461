"""Batches of The Time Machine, as in Dive into Deep Learning."""

from zhlm.io.writing import StrPath
from zhlm.text.batches import SeqDataLoader
from zhlm.text.novel import read_time_machine
from zhlm.text.vocab import Vocab


def load_data_time_machine(
    batch_size: int,
    num_steps: int,
    use_random_iter: bool = False,
    max_tokens: int = 10000,
    *,
    path: "StrPath | None" = None,
    seed: int | None = None,
) -> tuple[SeqDataLoader, Vocab]:
    """Return batches of the novel's characters, and their vocabulary.

    path: the file or its folder; else the folder $ZHLM_DATA, else the user's cache. A missing copy is downloaded.
    """
    text = "".join(read_time_machine(path))
    loader = SeqDataLoader(batch_size, num_steps, use_random_iter, max_tokens, text, seed=seed)
    assert loader.vocab is not None
    return loader, loader.vocab
