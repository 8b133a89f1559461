from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.linting.ooxml.documents import EARLIER, REPORT, docx, field, p, r, text_box
from zhlm.linting.ooxml.reading import text_of

GONE = f'<w:pPr><w:rPr><w:del w:id="1" {EARLIER}/></w:rPr></w:pPr>'
ROW = "<w:tbl><w:tr>{}<w:tc>{}</w:tc></w:tr></w:tbl>".format


@pytest.mark.parametrize(
    ("between", "read"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F061"/></w:r>', "\ufffc"),
        ("<w:r><w:object/></w:r>", "\ufffc"),
        ("<m:oMathPara><m:oMath><m:r><m:t>x</m:t></m:r></m:oMath></m:oMathPara>", "\ufffc"),
        ("<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "\ufffc"),
        ('<w:r><w:pict><v:shape style="width:9pt"/></w:pict></w:r>', "\ufffc"),
        ("<w:r><w:drawing><wp:anchor/></w:drawing></w:r>", ""),
        (field(" EQ \\f(1,2) "), "\ufffc"),
        ('<w:fldSimple w:instr="SYMBOL 97"/>', "\ufffc"),
        (field(' XE "索引" '), ""),
        (field(field("PAGE", "1"), "结果"), "结果"),
        (r("隐藏", "<w:vanish/>"), ""),
        (r("显示", '<w:vanish w:val="0"/>'), "显示"),
        ("<w:r><w:tab/><w:ptab/><w:br/><w:softHyphen/><w:noBreakHyphen/></w:r>", "\t\t\v-"),
        (f"<w:r><w:ruby><w:rt>{r('zì')}</w:rt><w:rubyBase>{r('字')}</w:rubyBase></w:ruby></w:r>", "字"),
        (f"<w:moveFrom>{r('移走')}</w:moveFrom><w:moveTo>{r('移来')}</w:moveTo><!-- 注 -->", "移来"),
    ],
)
def test_what_stands_between_two_words(between, read):
    assert text_of(docx(p("前", between, "后"))) == f"前{read}后\n"


@pytest.mark.parametrize(
    ("body", "read"),
    [
        (p(GONE, "会") + p(GONE) + '<w:bookmarkEnd w:id="2"/>' + p("议") + p("后"), "会议\n后\n"),
        (p(GONE.replace("w:del", "w:moveFrom"), "会", text_box("框")) + p("议"), "会议\n框\n"),
        (p(GONE, "前") + ROW("", p(GONE, "格")) + p("后"), "前\n格\n后\n"),
        (ROW('<w:trPr><w:del w:id="1"/></w:trPr>', p("删")) + p("后"), "后\n"),
        (p('<w:r><w:fldChar w:fldCharType="begin"/></w:r>') + p("后"), "\n后\n"),
    ],
)
def test_paragraphs_are_those_left_once_revisions_are_accepted(body, read):
    assert text_of(docx(body)) == read


def test_every_story_is_read_once():
    assert text_of(REPORT).split("\n")[3:] == [
        "表格里的蓝球",
        "见框内。",
        "框里的蓝球",
        "脚注里的蓝球",
        "页眉里的蓝球",
        "",
    ]


def zipped(name, xml):
    with ZipFile(stream := BytesIO(), "w") as archive:
        archive.writestr(f"word/{name}.xml", xml)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        b"\xd0\xcf\x11\xe0",
        REPORT[:-200],
        zipped("header1", "<hdr/>"),
        zipped("document", "<p>"),
        zipped("document", "<p>" * 5000 + "</p>" * 5000),
        zipped("document", '<!DOCTYPE p [<!ENTITY a "b">]><p>&a;</p>'),
    ],
    ids=range(6),
)
def test_what_is_no_word_document_is_refused(data):
    with pytest.raises(ValueError, match="not a readable Word document"):
        text_of(data)


def test_text_that_cannot_be_read_does_not_pass_in_silence():
    with pytest.raises(ValueError, match="embedded HTML"):
        text_of(docx('<w:altChunk r:id="page"/>'))
