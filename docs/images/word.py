"""Draw the READMEs' picture of a revised Word document, with LibreOffice and Poppler: python -m docs.images.word"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.linting.ooxml.documents import docx, p, r

FONT = '<w:rFonts w:eastAsia="Noto Serif CJK SC"/><w:lang w:eastAsia="zh-CN"/>'
SPACED = '<w:pPr><w:spacing w:after="160" w:line="360" w:lineRule="auto"/></w:pPr>'
PAGE = '<w:sectPr><w:pgSz w:w="8391" w:h="11906"/><w:pgMar w:top="600" w:right="400" w:left="600"/></w:sectPr>'
LINES = [
    "本周五下午，学校将在体育馆举行蓝球比赛，请各班按排好参赛队员，提前十分钟到场。",
    "原定周五的班长会义改到下周一举行。报名表己经发到各班，请在周三以前交回。",
]
CROP = ["-scale-to", "1555", "-y", "190", "-H", "525"]
COMMENTS_IN_MARGIN = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Writer/Print/Content"><prop oor:name="Note"><value>4</value></prop></item>
</oor:items>"""

with tempfile.TemporaryDirectory() as folder:
    title = p(SPACED, r("秋季运动会通知", f'{FONT}<w:b/><w:sz w:val="32"/>'))
    body = "".join(p(SPACED, r(line, f'{FONT}<w:sz w:val="24"/>')) for line in LINES)
    Path(folder, "a.docx").write_bytes(docx(title + body + PAGE))
    Path(folder, "user").mkdir()
    Path(folder, "user", "registrymodifications.xcu").write_text(COMMENTS_IN_MARGIN)
    subprocess.run([sys.executable, "-m", "zhlm", "check", "a.docx", "--revised", "b.docx"], cwd=folder, check=False)
    for command in (
        ["soffice", "--headless", f"-env:UserInstallation={Path(folder).as_uri()}", "--print-to-file", "b.docx"],
        ["pdftoppm", "-png", "-singlefile", *CROP, "b.pdf", Path(__file__).resolve().with_suffix("")],
    ):
        subprocess.run(command, cwd=folder, check=True)
