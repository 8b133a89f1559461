"""Label the training text by a vote of three teachers on each boundary.

The voters are a student of pkuseg's labels, spaCy and LAC. The last two are slow, so they read only an even sample
of the text, each clause that has a word they have not met, and the word lists. No clause is read twice: their
answers stay in the work folder's teachers/. $ZHLM_SPACY and $ZHLM_LAC may name the Python that has each.
"""

import os
import re
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from pathlib import Path

from corpora import text
from corpora.segmenter import mending
from corpora.work import Work
from zhlm.io.files import read_lines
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


def _runs(line: str) -> Iterator[str]:
    return (run[i : i + OVERLAP] for run in _HAN_RUN.findall(line) for i in range(len(run) - OVERLAP + 1))


def train_student(work: Work) -> None:
    """Keep the segmenter that learns from pkuseg's labels alone. It makes fewer slips than its teacher."""
    mend = mending.Mender(work.data)
    corpus = training.encode(mend(line.split()) for _, line in text.lines(work.data))
    corpus = mending.without_phrases(corpus, mend.listed)
    student = training.assemble(training.word_model(corpus, 3), training.tag_table(corpus), unknown_weight=1.0)
    student.save(work.draft("student"))


def keep_training_lines(work: Work) -> None:
    """Keep the corpus under pkuseg's labels and the prose under its student's, less what overlaps a test set."""
    student = Segmenter(work.draft("student"))
    prose = (" ".join(student(line.strip())) for _, line in text.prose(work.data))
    work.keep_lines("lines", untested(work.data, chain((line for _, line in text.lines(work.data)), prose)))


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


def ask(work: Work, teacher: str, clauses: Sequence[str]) -> list[str]:
    """Return the teacher's line of words for each clause, running it on those that it has not answered before."""
    (folder := work.folder / "teachers").mkdir(exist_ok=True)

    def known() -> dict[str, str]:
        pairs = (
            pair
            for path in sorted(folder.glob(f"*.{teacher}"))
            for pair in zip(read_lines(path.with_suffix(".txt"), "utf-8"), read_lines(path, "utf-8"), strict=True)
        )
        return dict(pairs)

    answered = known()
    if missing := [clause for clause in dict.fromkeys(clauses) if clause not in answered]:
        source = folder / f"{zlib.crc32(''.join(missing).encode()):08x}.txt"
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


def keep_clauses(work: Work) -> None:
    """Keep the distinct clauses that the teachers read, the even sample first."""
    work.keep_lines("clauses", dict.fromkeys(doubtful(work.data, work.lines("lines"))))


def entries(data: Path) -> list[str]:
    """Return the words and terms of the word lists."""
    found = {w for w, (count, _) in text.jieba_words().items() if count >= JIEBA_LEAST and len(w) <= JIEBA_LONGEST}
    found.update(text.lexicon(data, "rime_*"), *(text.lexicon(data, f"THUOCL_{name}.txt") for name in TERMS))
    for name, column in (("cc_cedict.tsv", 1), ("computing.tsv", 0)):
        found.update(line.split("\t")[column] for line in read_lines(data / "lexicon" / name, "utf-8"))
    return sorted(filter(_ENTRY.fullmatch, found))


def answers(work: Work, teacher: str) -> Iterator[list[str]]:
    """Yield the teacher's words for each of the clauses. LAC's are word/tag."""
    return map(str.split, ask(work, teacher, list(work.lines("clauses"))))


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


def _voted(work: Work, texts: list[str], deputy: Callable[[str], list[str]] | None = None) -> Iterator[str]:
    """Yield the mended vote on each text, as a line. A `deputy` votes in spaCy's place."""
    mend, student = mending.Mender(work.data), Segmenter(work.draft("student"))
    seconds = map(deputy, texts) if deputy else map(str.split, ask(work, "spacy", texts))
    for clause, second, lac in zip(texts, seconds, ask(work, "lac", texts), strict=True):
        words, people = vote(student(clause), second, lac.split())
        yield " ".join(mend(words)) + "\t" + " ".join(people)


def keep_votes(work: Work) -> None:
    """Keep the votes of all three teachers, on the first clauses and on the entries of the word lists."""
    work.keep_lines("votes", _voted(work, list(islice(work.lines("clauses"), SPACY_READS))))
    work.keep_lines("entry-votes", _voted(work, entries(work.data)))


def keep_later_votes(work: Work, deputy: Callable[[str], list[str]]) -> None:
    """Keep the votes on the other clauses."""
    work.keep_lines("later-votes", _voted(work, list(islice(work.lines("clauses"), SPACY_READS, None)), deputy))


def votes(work: Work, name: str = "votes") -> Iterator[Vote]:
    """Yield the votes that were kept under that name."""
    for line in work.lines(name):
        words, _, people = line.partition("\t")
        yield words.split(), people.split()
