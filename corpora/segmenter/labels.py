"""Label the training text by a vote of three teachers on each boundary.

The voters are a student of pkuseg's labels, spaCy and LAC. The last two are slow, so they read only an even sample
of the text, each clause that has a word they have not met, and the word lists. Their answers are kept in the
folder $ZHLM_TEACHERS (default: build/teachers). $ZHLM_SPACY and $ZHLM_LAC may name the Python that has each.
"""

import os
import re
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise
from pathlib import Path

from corpora import text
from corpora.segmenter import mending
from zhlm.io.files import read_lines
from zhlm.io.writing import atomic_write
from zhlm.segmentation import training
from zhlm.segmentation.segmenter import Segmenter
from zhlm.text.characters import scanner

Vote = tuple[list[str], list[str]]  # words, and those of them that are people's names

SAMPLE = 20  # one line in this many is read whatever its words
SPACY_READS = 580_000  # clauses; on the rest, a model of the votes on these takes its place
COMMON_SURNAME = 50  # in the frequencies of surnames.tsv
OVERLAP = 16  # Han characters in a row that a line may not share with a test set
TESTS = ("pos/*.test.txt", "names/*.test.jsonl", "keywords/*.test.jsonl", "pinyin/*.test.tsv")
PERSON = "PER"
TERMS = ("IT", "animal", "caijing", "car", "food", "law", "medical")  # THUOCL's lists
JIEBA_LEAST = 4  # jieba's dictionary gives 3 to the words that it never counted
JIEBA_LONGEST = 4

CLAUSE = re.compile(r"[^，。；！？]+[，。；！？ ]*|[，。；！？]+")
_HAN_WORD = re.compile("[一-鿿]{2}")
_ENTRY = re.compile("[一-鿿]{2,12}")
_HAN_RUN = re.compile(f"[一-鿿]{{{OVERLAP},}}")


def folder() -> Path:
    """Return where the teachers' answers are kept."""
    path = Path(os.environ.get("ZHLM_TEACHERS", Path(__file__).parents[2] / "build/teachers"))
    path.mkdir(parents=True, exist_ok=True)
    return path


def kept(name: str, make: Callable[[], Iterable[str]]) -> Iterator[str]:
    """Yield the lines of that file in the folder, making it first if it is not there."""
    if not (path := folder() / name).exists():
        with atomic_write(path) as stream:
            stream.writelines(f"{line}\n".encode() for line in make())
    return read_lines(path, "utf-8")


def _runs(line: str) -> Iterator[str]:
    return (run[i : i + OVERLAP] for run in _HAN_RUN.findall(line) for i in range(len(run) - OVERLAP + 1))


@cache
def student(data: Path) -> Segmenter:
    """Return the segmenter that learned from pkuseg's labels alone. It makes fewer slips than its teacher."""
    if not (path := folder() / "student.zhlm").exists():
        mend = mending.Mender(data)
        corpus = training.encode(mend(line.split()) for _, line in text.lines(data))
        corpus = mending.without_phrases(corpus, mend.listed)
        training.assemble(training.word_model(corpus, 3), training.tag_table(corpus), unknown_weight=1.0).save(path)
    return Segmenter(path)


def training_lines(data: Path) -> Iterator[str]:
    """Yield the corpus under pkuseg's labels and the prose under its student's, less what overlaps a test set."""
    return kept("lines", lambda: _training_lines(data))


def _training_lines(data: Path) -> Iterator[str]:
    prose = (" ".join(student(data)(line.strip())) for _, line in text.prose(data))
    return untested(data, chain((line for _, line in text.lines(data)), prose))


def untested(data: Path, lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines that overlap no test set."""
    files = (path for pattern in TESTS for path in data.glob(pattern))
    tested = {run for path in files for run in _runs(re.sub("/[A-Za-z]+| ", "", path.read_text("utf-8")))}
    return (line for line in lines if tested.isdisjoint(_runs(line.replace(" ", ""))))


def surnames(data: Path) -> dict[str, float]:
    """Return each surname's relative frequency."""
    return {name: float(share) for name, share in map(str.split, read_lines(data / "lexicon/surnames.tsv", "utf-8"))}


def doubtful(data: Path, lines: Iterable[str]) -> Iterator[str]:
    """Yield the clauses that the teachers should read. A surname and what follows it count as a word."""
    common = {name for name, share in surnames(data).items() if share >= COMMON_SURNAME}
    shuffled, met = sorted(lines, key=lambda line: zlib.crc32(line.encode())), set[str]()
    for number, line in enumerate(shuffled):
        for words in map(str.split, CLAUSE.findall(line)):
            items = [
                *filter(_HAN_WORD.match, words),
                *(f"{a} {b}" for a, b in pairwise(words) if a in common and b > "一"),
            ]
            if number < len(shuffled) // SAMPLE or not met.issuperset(items):
                yield "".join(words)
            met.update(items)


def ask(teacher: str, clauses: Sequence[str]) -> list[str]:
    """Return the teacher's line of words for each clause, running it on those that it has not answered before."""

    def known() -> dict[str, str]:
        pairs = (
            pair
            for path in sorted(folder().glob(f"*.{teacher}"))
            for pair in zip(read_lines(path.with_suffix(".txt"), "utf-8"), read_lines(path, "utf-8"), strict=True)
        )
        return dict(pairs)

    answered = known()
    if missing := [clause for clause in dict.fromkeys(clauses) if clause not in answered]:
        source = folder() / f"{zlib.crc32(''.join(missing).encode()):08x}.txt"
        source.write_text("".join(f"{clause}\n" for clause in missing), "utf-8")
        python = os.environ.get(f"ZHLM_{teacher.upper()}", sys.executable)
        command = [
            python,
            "-m",
            "corpora.segmenter.teachers",
            teacher,
            str(source),
            str(source.with_suffix(f".{teacher}")),
        ]
        subprocess.run(command, check=True, cwd=Path(__file__).parents[2])
        answered = known()
    return [answered[clause] for clause in clauses]


def clauses(data: Path) -> list[str]:
    """Return the distinct clauses that the teachers read, the even sample first."""
    return list(kept("clauses", lambda: dict.fromkeys(doubtful(data, training_lines(data)))))


def entries(data: Path) -> list[str]:
    """Return the words and terms of the word lists."""
    found = {w for w, (count, _) in text.jieba_words().items() if count >= JIEBA_LEAST and len(w) <= JIEBA_LONGEST}
    found.update(text.lexicon(data, "rime_*"), *(text.lexicon(data, f"THUOCL_{name}.txt") for name in TERMS))
    for name, column in (("cc_cedict.tsv", 1), ("computing.tsv", 0)):
        found.update(line.split("\t")[column] for line in read_lines(data / "lexicon" / name, "utf-8"))
    return sorted(filter(_ENTRY.fullmatch, found))


def answers(data: Path, teacher: str) -> Iterator[list[str]]:
    """Yield the teacher's words for each of the clauses. LAC's are word/tag."""
    return map(str.split, ask(teacher, clauses(data)))


def _ends(words: Iterable[str]) -> set[int]:
    return set(accumulate(map(len, words), initial=0))


def vote(own: list[str], spacy: list[str], lac: list[str]) -> Vote:
    """Return the words between the cuts that two of the three make, and those of them that are people's names.

    pkuseg's standard cuts a surname off, so a name of LAC's stays whole if the vote agrees on its two ends.
    """
    clause, tagged = "".join(own), [word.rpartition("/") for word in lac]
    lac_ends = list(accumulate((len(word) for word, _, _ in tagged), initial=0))
    a, b = _ends(own), _ends(spacy)
    cuts, people = a & b | (a | b).intersection(lac_ends), []
    if min(clause) < "\u2000":
        cuts.intersection_update([0, *(end for _, end in scanner().spans(clause))])
    for (word, _, tag), (start, end) in zip(tagged, pairwise(lac_ends), strict=True):
        if tag == PERSON and start in cuts and end in cuts and _HAN_WORD.match(word):
            inside = cuts.intersection(range(start + 1, end))
            if not inside or (len(word) <= 4 and inside == {start + len(word) // 2}):
                cuts -= inside
                people.append(word)
    return [clause[start:end] for start, end in pairwise(sorted(cuts))], people


def voted(
    data: Path, name: str, asked: Callable[[], list[str]], deputy: Callable[[str], list[str]] | None = None
) -> Iterator[Vote]:
    """Yield the mended vote on each text, kept under that name. A `deputy` votes in spaCy's place."""

    def make() -> Iterator[str]:
        mend, cut, texts = mending.Mender(data), student(data), asked()
        seconds = map(deputy, texts) if deputy else map(str.split, ask("spacy", texts))
        for clause, second, lac in zip(texts, seconds, ask("lac", texts), strict=True):
            words, people = vote(cut(clause), second, lac.split())
            yield " ".join(mend(words)) + "\t" + " ".join(people)

    for line in kept(name, make):
        words, _, people = line.partition("\t")
        yield words.split(), people.split()


def votes(data: Path) -> Iterator[Vote]:
    """Yield the vote on each clause that all three teachers read."""
    return voted(data, "clauses.vote", lambda: clauses(data)[:SPACY_READS])


def later_votes(data: Path, deputy: Callable[[str], list[str]]) -> Iterator[Vote]:
    """Yield the vote on each of the other clauses."""
    return voted(data, "later.vote", lambda: clauses(data)[SPACY_READS:], deputy)


def entry_votes(data: Path) -> Iterator[Vote]:
    """Yield the vote on each entry of the word lists."""
    return voted(data, "entries.vote", lambda: entries(data))
