from collections import Counter
from io import BytesIO
from random import Random
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from tests.linting.ooxml.documents import REPORT, VALUES, W, docx, p, r
from zhlm.linting.ooxml.reading import text_of
from zhlm.linting.ooxml.revising import Revision, revise

TEXT = text_of(REPORT)
STORIES = ("document", "footnotes", "header")


def balls(data):
    return [Revision(at, at + 1, "篮", "同音字") for at, character in enumerate(text_of(data)) if character == "蓝"]


BALLS = balls(REPORT)


def root(data, name="document"):
    return ElementTree.fromstring(ZipFile(BytesIO(data)).read(f"word/{name}.xml"))


def get(element, name):
    return element.get(f"{{{W}}}{name}")


def outline(element, ours=(), around=()):
    """Yield each character and other leaf with its format and all that holds it, as if zhlm's work were rejected."""
    name = element.tag.rpartition("}")[2]
    if (name, get(element, "author")) == ("ins", "zhlm") or (name.startswith("comment") and get(element, "id") in ours):
        return
    if name == "r":
        around += tuple((each.tag, get(each, "val")) for each in element.iterfind("{*}rPr//*"))
    elif name in ("t", "delText"):
        yield from ((character, around) for character in element.text)
    elif get(element, "author") != "zhlm":
        around += ((name, get(element, "author") or str(element.attrib)),)
        if not len(element):
            yield None, around
    for child in element:
        if not child.tag.endswith("}rPr"):
            yield from outline(child, ours, around)


def comments(data):
    return {
        get(each, "id"): "".join(each.itertext()) for each in root(data, "comments") if get(each, "author") == "zhlm"
    }


def revisions(random):
    at = random.randint(0, 5)
    while at < len(TEXT):
        end = min(at + random.randint(0, 4), TEXT.index("\n", at))
        yield Revision(at, end, random.choice([None, "", "改", " ", "<&改"]), f"<{at}>")
        at = end + random.randint(at == end, 5)


@pytest.mark.parametrize("seed", range(25))
def test_rejecting_gives_the_original_and_accepting_the_fixes(seed):
    changes = list(revisions(Random(seed)))
    revised, expected = revise(REPORT, changes), TEXT
    for start, end, right, _ in reversed(changes):
        beside = TEXT[start:end] or TEXT[max(start - 1, 0) : start + 1].replace("\n", "")
        signs = [character in "\t\v\ufffc" for character in beside]
        if right is not None and not (any(signs) if start < end else all(signs)):
            expected = expected[:start] + right + expected[end:]
    assert text_of(revised) == expected
    ours = comments(revised)
    assert [text.rpartition(" ")[2] for text in ours.values()] == [change.comment for change in changes]
    for name in STORIES:
        assert list(outline(root(revised, name), ours)) == list(outline(root(REPORT, name)))
    marks = [(each.tag.rpartition("}")[2], get(each, "id")) for each in root(revised).iter()]
    for number in ours:
        found = [name for name, other in marks if other == number]
        assert found == ["commentRangeStart", "commentRangeEnd", "commentReference"]
    signed = (each for name in (*STORIES, "comments") for each in root(revised, name).iter() if get(each, "author"))
    assert max(Counter(get(each, "id") for each in signed).values()) == 1
    assert not root(revised).findall(".//{*}del//{*}t") and not root(revised).findall(".//{*}ins//{*}ins")


def test_comments_stand_in_the_body_and_name_their_place():
    revised = revise(REPORT, BALLS)
    assert list(comments(revised).values())[-4:] == ["同音字", "[文本框] 同音字", "[脚注] 同音字", "[页眉] 同音字"]
    assert len(root(revised).findall(".//{*}commentReference")) == len(BALLS) + 1
    assert not root(revised).findall(".//{*}txbxContent//{*}commentReference")
    assert [box.findtext(".//{*}ins//{*}t") for box in root(revised).findall(".//{*}txbxContent")] == ["篮", "篮"]


def test_a_computed_field_or_a_bare_control_gets_a_comment_beside_it_and_no_change():
    revised = revise(VALUES, balls(VALUES))
    body = root(revised)
    assert text_of(revised) == text_of(VALUES).replace("页眉里的蓝", "页眉里的篮")
    assert len(body.findall("*/{*}p/{*}r/{*}commentReference")) == len(comments(revised)) == 5
    names = [each.tag.rpartition("}")[2] for each in body.iter()]
    assert not any("comment" in name for name in names[names.index("fldChar") : -names[::-1].index("fldChar")])


def test_the_rest_of_the_package_is_kept():
    before, after = ZipFile(BytesIO(REPORT)), ZipFile(BytesIO(revise(REPORT, BALLS[:1])))
    assert before.namelist() == after.namelist()
    changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["word/document.xml", "word/comments.xml"]
    assert b'xmlns:w14="' in after.read("word/document.xml")  # unused, but named by mc:Ignorable
    assert "请核对".encode() in after.read("word/comments.xml")


@pytest.mark.parametrize("namespace", [W, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
def test_comments_are_added_to_a_package_without_them(namespace):
    with ZipFile(stream := BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}">{p("蓝球")}</w:document>')
    revised = revise(revise(stream.getvalue(), [Revision(0, 1, "篮", "一")]), [Revision(2, 2, "赛", "二")])
    files = ZipFile(BytesIO(revised))
    assert text_of(revised) == "篮球赛\n" and len(root(revised, "comments").findall(f"{{{namespace}}}comment")) == 2
    assert files.read("[Content_Types].xml").count(b'"/word/comments.xml"') == 1
    assert files.read("word/_rels/document.xml.rels").count(b'/comments" Target="comments.xml"') == 1


def test_new_text_takes_the_format_of_the_old_and_stays_out_of_links():
    link = f"<w:hyperlink>{r('API')}</w:hyperlink>"
    data = docx(p(r("因", "<w:b/>"), r("该", "<w:i/>"), link, "接口"))
    body = root(revise(data, [Revision(0, 2, "应当", ""), Revision(5, 5, " ", "")]))
    added = [
        ("".join(run.itertext()), [x.tag[-1] for x in run.iterfind("{*}rPr/*")])
        for run in body.iterfind("*/*/{*}ins/*")
    ]
    assert added == [("应", ["b"]), ("当", ["i"]), (" ", [])]


@pytest.mark.parametrize("spans", [[(0, 2), (1, 3)], [(2, 20)], [(-1, 0)], [(3, 2)], [(999, 999)]])
def test_revisions_that_do_not_fit_are_refused(spans):
    with pytest.raises(ValueError, match=r"in order|not in one paragraph"):
        revise(REPORT, [Revision(start, end, "字", "") for start, end in spans])
