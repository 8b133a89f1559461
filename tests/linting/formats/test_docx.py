from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.linting.formats.fixing import changes
from zhlm.linting import formats

DOCX = formats.named("docx")
BODY = """<body><p><pPr><tabs><tab/></tabs></pPr><r><t>一场</t></r><r><rPr><b/></rPr><t>蓝</t></r>
<del><r><delText>删</delText></r></del><ins><r><t>球</t><tab/><instrText>域</instrText></r></ins><oMath><t>x</t></oMath></p><p/>
<tbl><tr><tc><p><r><t>表格</t><AlternateContent><Choice><p><r><t>文本框</t></r></p></Choice>
<Fallback><p><r><t>文本框</t></r></p></Fallback></AlternateContent></r></p></tc></tr></tbl></body>"""


def archive(**parts):
    with ZipFile(stream := BytesIO(), "w") as zipped:
        for name, xml in parts.items():
            namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            zipped.writestr(f"word/{name}.xml", f'<{name} xmlns="{namespace}">{xml}</{name}>')
    return stream.getvalue()


def test_paragraphs_are_read_whole_and_never_fixed():
    source = DOCX.extract(archive(footnotes="<p><r><t>脚注</t></r></p>", document=BODY))
    assert source == "一场蓝球 ａ\n\n表格\n文本框\n脚注\n"
    assert [(change.start, bool(change.held)) for change in changes("docx", source, "蓝", "篮")] == [(2, True)]


@pytest.mark.parametrize("data", [b"", b"\xd0\xcf\x11\xe0", archive(styles=""), archive(document="<p>")])
def test_what_is_no_word_document_is_refused(data):
    with pytest.raises(ValueError, match="not a readable Word document"):
        DOCX.extract(data)
