import pytest

import zhlm
from tests.samples import cases


@pytest.mark.parametrize("case", cases("key-"), ids=lambda case: case["id"])
def test_cases(case):
    found = {keyword.text for keyword in zhlm.keywords(case["text"])[:10]}
    assert found.issuperset(case["whole"]) and found.isdisjoint(case["absent"])
