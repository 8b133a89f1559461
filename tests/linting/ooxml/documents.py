"""Word documents, written out by hand."""

from io import BytesIO
from zipfile import ZipFile

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PREFIXES = (
    f'xmlns:w="{W}" xmlns:r="{LINKS}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" mc:Ignorable="w14"'
)
EARLIER = 'w:author="王芳" w:date="2024-05-01T09:00:00Z"'
_ROOTS = {"header": "hdr", "footer": "ftr"}


def r(text, properties=""):
    properties = properties and f"<w:rPr>{properties}</w:rPr>"
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content):
    return f"<w:p>{''.join(each if each.startswith('<') else r(each) for each in content)}</w:p>"


def field(instruction, result=None):
    def mark(step):
        return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'

    code = instruction if instruction.startswith("<") else f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return mark("begin") + code + (mark("separate") + r(result) if result else "") + mark("end")


def text_box(text):
    """As Word saves one: as a drawing, and again for older programs."""
    content = f"<w:txbxContent>{p(text)}</w:txbxContent>"
    return f"""<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>
<wp:anchor simplePos="0" relativeHeight="1" behindDoc="0" locked="0" layoutInCell="1" allowOverlap="1">
<wp:simplePos x="0" y="0"/><wp:positionH relativeFrom="column"><wp:posOffset>0</wp:posOffset></wp:positionH>
<wp:positionV relativeFrom="paragraph"><wp:posOffset>300000</wp:posOffset></wp:positionV>
<wp:extent cx="3000000" cy="500000"/><wp:wrapTopAndBottom/><wp:docPr id="1" name="box"/><a:graphic>
<a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"><wps:wsp><wps:cNvSpPr txBox="1"/>
<wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="3000000" cy="500000"/></a:xfrm><a:prstGeom prst="rect"/></wps:spPr>
<wps:txbx>{content}</wps:txbx><wps:bodyPr/></wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice>
<mc:Fallback><w:pict><v:shape style="position:absolute"><v:textbox>{content}</v:textbox></v:shape></w:pict>
</mc:Fallback></mc:AlternateContent></w:r>"""


def docx(body, **others):
    """Return a file with this body, and other stories such as `footnotes` or `header`."""
    stories = {"document": f"<w:body>{body}</w:body>", **others}
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml".format
    package = "http://schemas.openxmlformats.org/package/2006"
    links = f'<Relationships xmlns="{package}/relationships">{{}}</Relationships>'.format
    link = f'<Relationship Id="{{0}}" Type="{LINKS}/{{0}}" Target="{{1}}.xml"/>'.format
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{kind(name if name in others else "document.main")}"/>'
        for name in stories
    )
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    types += '<Default Extension="png" ContentType="image/png"/>'
    with ZipFile(stream := BytesIO(), "w") as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{package}/content-types">{types}</Types>')
        archive.writestr("_rels/.rels", links(link("officeDocument", "word/document")))
        archive.writestr("word/_rels/document.xml.rels", links("".join(link(name, name) for name in others)))
        archive.writestr("word/media/image1.png", bytes(range(256)))
        for name, xml in stories.items():
            root = _ROOTS.get(name, name)
            archive.writestr(f"word/{name}.xml", f"<w:{root} {PREFIXES}>{xml}</w:{root}>")
    return stream.getvalue()


def control(content):
    return f"<w:sdt><w:sdtPr><w:text/></w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


VALUES = docx(  # text that is computed, or is one bare value
    control(p("标题里的蓝球"))
    + p("见", field(" MERGEFIELD name ", "域里的蓝球"), "和", control(r("控件里的蓝球")), "。")
    + p(f'<w:fldSimple w:instr=" MERGEFIELD name ">{r("简单域里的蓝球")}</w:fldSimple>'),
    header=p("页眉里的蓝球"),
)
REPORT = docx(
    p('<w:pPr><w:jc w:val="center"/></w:pPr>', "一场", r("蓝", "<w:b/>"), r("球比赛", "<w:i/>"))
    + p(
        '<w:commentRangeStart w:id="1"/>',
        r("旧批注的蓝球", f'<w:u w:val="single"/><w:rPrChange w:id="2" {EARLIER}><w:rPr/></w:rPrChange>'),
        '<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>',
        f'<w:del w:id="3" {EARLIER}><w:r><w:delText>删去的</w:delText></w:r></w:del>',
        f'<w:ins w:id="4" {EARLIER}>{r("新加的蓝球和")}{r("排球", "<w:b/>")}</w:ins>',
    )
    + p(
        '<w:bookmarkStart w:id="5" w:name="here"/><w:r><w:t>甲</w:t><w:tab/><w:t>蓝球 a</w:t><w:br/></w:r>',
        '<w:bookmarkEnd w:id="5"/><w:r><w:footnoteReference w:id="1"/></w:r>',
        f'<w:hyperlink w:anchor="here">{r("链接里的蓝球")}</w:hyperlink>',
        field(' HYPERLINK \\l "here" ', "域里的蓝球"),
        "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>",
        f"<w:sdt><w:sdtPr/><w:sdtContent>{r('控件里的蓝球')}</w:sdtContent></w:sdt>",
    )
    + '<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid>'
    + f"<w:tr><w:tc>{p('表格里的蓝球')}</w:tc></w:tr></w:tbl>"
    + p("见框", text_box("框里的蓝球"), "内。")
    + '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    footnotes=f'<w:footnote w:id="1">{p("<w:r><w:footnoteRef/></w:r>", "脚注里的蓝球")}</w:footnote>',
    header=p("页眉里的蓝球"),
    comments=f'<w:comment w:id="1" {EARLIER}>{p("请核对")}</w:comment>',
)
