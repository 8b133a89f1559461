import pytest

import zhlm
from tests.samples import cases


@pytest.mark.parametrize("case", cases("pin-"), ids=lambda case: case["id"])
def test_cases(case, request):
    if case["id"] == "pin-303":
        request.applymarker(pytest.mark.xfail(reason="the models prefer one syllable, 先, to 西安", strict=True))
    assert zhlm.from_pinyin(case["text"])[0].text == case["expect"]
