import random
import re

import pytest

from tests.linting.formats.documents import BLOCKS, EXAMPLES, RIGID_RST
from tests.linting.formats.fixing import applied, changes, fixed
from zhlm.linting import formats

CASES = [(name, block) for name, blocks in BLOCKS.items() for block in blocks] + [("rst", block) for block in RIGID_RST]
CASES += [(name, block) for name, blocks in EXAMPLES.items() for block in blocks]
HELD = re.compile(
    r"(?<!\n\[)(?<![<_*\[][乙丙丁戊])兰|&#x5170;|&#20848;|\\u\{?5170"
)  # but not a label, which is not prose


@pytest.mark.parametrize(("name", "block"), CASES, ids=[f"{name}-{i}" for i, (name, _) in enumerate(CASES)])
def test_the_prose_and_only_it(name, block):
    for end in ("\n", "\r\n", "\r"):
        source = block.replace("\n", end)
        found = changes(name, source, "[蓝兰栏]球", "篮球")
        assert applied(source, found) == source.replace("蓝", "篮")
        assert sum(bool(change.held) for change in found) == len(HELD.findall(block))


@pytest.mark.parametrize("name", BLOCKS)
@pytest.mark.parametrize(
    ("wrong", "right"), [("蓝球", "篮球"), ("蓝蓝球", "蓝球"), ("蓝球", "蓝色球"), ("蓝球", "球蓝")]
)
def test_fixing_changes_the_planted_typos_and_no_other_byte(name, wrong, right):
    """Typos are planted in prose, code and addresses alike, in a document of blocks in any order."""
    for seed in range(8):
        rng = random.Random(seed)
        blocks = [block for block in BLOCKS[name] if not re.search("蓝(?!球)", block)]
        clean = "\n\n".join(rng.choices(blocks, k=12)).replace("\n", rng.choice(["\n", "\r\n"]))
        source = expected = ""
        for part in re.split("([蓝栏]球)", clean):
            left = "".join(rng.choices("天地人𠀀é😀", k=rng.randrange(3))) * (part == "蓝球")
            typo = part in ("蓝球", "栏球") and rng.random() < 0.7
            source += left + (wrong if typo else part.replace("蓝", "足"))
            expected += left + ((right if part == "蓝球" else wrong) if typo else part.replace("蓝", "足"))
        assert fixed(name, source, wrong, right) == expected


@pytest.mark.parametrize("name", BLOCKS)
def test_broken_documents_are_read_and_their_offsets_hold(name):
    rng, whole = random.Random(0), "\n\n".join(BLOCKS[name])
    for _ in range(60):
        cuts = [rng.randrange(len(whole)) for _ in range(rng.randrange(1, 30))]
        source = "".join(whole[cut : cut + rng.randrange(20)] + rng.choice(["", "", "\n", "\0", "\r"]) for cut in cuts)
        prose = formats.named(name).parse(source)
        places = [prose.span(found.start()) for found in re.finditer("[蓝栏]", prose.text)]
        assert "".join(source[start:end] for start, end in places) == "".join(re.findall("[蓝栏]", prose.text))
        assert len(set(places)) == len(places)
