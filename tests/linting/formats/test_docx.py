from tests.linting.formats.fixing import changes
from tests.linting.ooxml.documents import docx, p, r
from zhlm.linting import formats


def test_paragraphs_are_read_whole_and_never_fixed():
    data = docx(p("一场", r("蓝", "<w:b/>"), "球", "<w:r><w:br/><w:object/></w:r>") + p(), footnotes=p("脚注"))
    source = formats.named("docx").extract(data)
    assert source == "一场蓝球\tａ\n\n脚注\n"
    assert [(change.start, bool(change.held)) for change in changes("docx", source, "蓝", "篮")] == [(2, True)]
