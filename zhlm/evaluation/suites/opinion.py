"""zhlm bench --only opinion"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import zhlm
from zhlm.correction.neural.opinion import DEFAULT
from zhlm.evaluation import peers
from zhlm.evaluation.timing import Row, fastest

_LINES, _BATCH = 120, 8
_MEASURE, _RATE = "correct with a second opinion, on one thread", "chars/s"


def run(lines: Sequence[str], folder: Path) -> Iterator[Row]:
    """Speed beside one float32 pass of the same model, in batches of like lengths: a fine-tuned corrector's cost."""
    torch, transformers = peers.installed("torch"), peers.installed("transformers")
    if torch is None or transformers is None:
        yield Row(f"{_MEASURE} (needs the neural extra)", _RATE, math.nan, "", math.nan)
        return
    sample = list(lines[:: len(lines) // _LINES + 1])
    corrector, ordered = zhlm.Corrector(second_opinion=DEFAULT), sorted(sample, key=len)
    tokenizer = transformers.AutoTokenizer.from_pretrained(DEFAULT)
    model = transformers.AutoModelForMaskedLM.from_pretrained(DEFAULT).float().eval()

    def one_pass() -> None:
        for i in range(0, len(ordered), _BATCH):
            with torch.inference_mode():
                model(**tokenizer(ordered[i : i + _BATCH], padding=True, truncation=True, return_tensors="pt"))

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        seconds = fastest(lambda: corrector.batch(sample, threads=1), one_pass, repeats=2)
    finally:
        torch.set_num_threads(threads)
    ours, theirs = (sum(map(len, sample)) / taken for taken in seconds)
    yield Row(_MEASURE, _RATE, ours, "one float32 pass", theirs)
