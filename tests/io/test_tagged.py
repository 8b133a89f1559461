import pytest

from tests.samples import save
from zhlm.io.tagged import holds_tags, read_tagged


def test_slashes_and_brackets(tmp_path):
    path = str(save(tmp_path / "t", ["[北京/ns  大学/n]nt\t1/2/m //w", "", "[/w 书/Ng ]/w"]))
    assert holds_tags(path) and list(read_tagged(path)) == [
        [("北京", "ns"), ("大学", "n"), ("1/2", "m"), ("/", "w")],
        [("[", "w"), ("书", "Ng"), ("]", "w")],
    ]


@pytest.mark.parametrize(("lines", "message"), [(["好/a", "速度 km/h"], "'速度' in sentence 2"), ([""], "no tagged")])
def test_what_is_not_tagged_is_refused(tmp_path, lines, message):
    path = str(save(tmp_path / "t", lines))
    assert not holds_tags(path)
    with pytest.raises(ValueError, match=message):
        list(read_tagged(path))
