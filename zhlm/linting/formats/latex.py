"""LaTeX, cut into tokens by pylatexenc.

What a command does with its arguments is known only to its package, so the usual commands are listed here. Text given
to any other is checked but not fixed, since it may be a label or a path.
"""

import re

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from zhlm.linting.formats.ahead import BLANK_LINE, Ahead
from zhlm.linting.formats.builder import Builder
from zhlm.linting.formats.prose import Prose


def _table(rows: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in rows.items() for name in names.split()}


# A letter for each argument in braces: "i" goes on with the sentence, "p" is a passage, "w" a word, "-" nothing.
_COMMANDS = _table(
    {
        "i": "emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline uwave sout hl "
        "mbox fbox alert enquote text textsuperscript textsubscript CJKunderdot CJKunderline CJKunderwave",
        "p": "part chapter section subsection subsubsection paragraph subparagraph title subtitle caption subcaption "
        "footnote footnotetext marginpar thanks frametitle framesubtitle keywords centerline item",
        "-i": "textcolor colorbox href foreignlanguage raisebox scalebox hyperlink hypertarget",
        "-p": "parbox captionof resizebox",
        "--p": "multicolumn multirow addcontentsline",
        "w": "ref eqref pageref autoref nameref cref Cref vref url nolinkurl path texttt gls Gls glspl ac ensuremath "
        "lstinline verb si num",
        "ww": "mint mintinline SI qty",
        "-": "label index cite citep citet nocite upcite parencite textcite autocite footcite bibitem includegraphics "
        "includepdf includesvg input include includeonly subfile lstinputlisting verbatiminput bibliography "
        "bibliographystyle addbibresource graphicspath documentclass usepackage RequirePackage hypersetup ctexset "
        "lstset tikzset geometry setCJKmainfont setCJKsansfont setCJKmonofont setmainfont setsansfont setmonofont "
        "CJKfamily fontspec CJKfontspec zihao color hspace vspace pagestyle thispagestyle author",
        "--": "inputminted import subimport setCJKfamilyfont newCJKfontfamily setlength addtolength setcounter",
    }
)
_COMMANDS["hyperref"] = "i"
_TITLED = {"item", "caption", "part", "chapter", "section", "subsection", "subsubsection"}  # [this] is prose too
_SWITCHES = re.compile(
    r"(?:bf|it|em|rm|sf|tt|sl|sc|tiny|small|[Ll]arge|LARGE|[Hh]uge|\w+(?:series|shape|family|size))$"
)
_FONTS = {"songti", "heiti", "kaishu", "fangsong", "lishu", "youyuan", "noindent", "centering", "protect", "relax"}
_BREAKS = {"\\", "par", "newline", "linebreak", "hline", "quad", "qquad", "newpage", "maketitle"}
_NOT_PROSE = re.compile(
    r"(?:\w*(?:[Vv]erbatim|[Ll]isting|[Cc]ode)(?:Out|write|block)?|minted|comment|filecontents|alltt|tikzpicture|picture"
    r"|algorithmic|asy|forest|sage(?:block|silent)|pyconsole|pyblock|CCSXML"
    r"|equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math)\*?$"
)
# What any other environment holds may be code, as its package may say, so it is checked but not fixed.
_PROSE = re.compile(
    r"(?:document|abstract|[ce]abstract|\w*keywords|acknowledge?ments?|appendi(?:x|ces)|preface|titlepage|CJK|itemize"
    r"|enumerate|description|compact(?:item|enum)|list|thebibliography|center|flush(?:left|right)|quot(?:e|ation)|verse"
    r"|(?:sub|wrap|sideways)?(?:figure|table)|tabular[xy]?|longtable|(?:long)?tblr|threeparttable|tablenotes|listing"
    r"|algorithm|minipage|multicols|spacing|landscape|small|footnotesize|framed|shaded|mdframed|tcolorbox|frame"
    r"|(?:alert|example)?block|columns?|theorem|lemma|corollary|proposition|definition|example|exercise|problem"
    r"|solution|remark|note|proof)\*?$"
)
_THEOREM = re.compile(r"\\(?:newtheorem\*?|declaretheorem|newtcolorbox)\s*\{(\w+)\}")
_LISTING = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|NewTCBListing|newminted)\s*[{\[](\w+)[}\]]"
)
_SHORT_VERB = re.compile(
    r"\\(?:MakeShortVerb|DefineShortVerb|lstMakeShortInline)\*?(?:\[[^\]]{0,200}\])?\{?\\?([|!+@\"])\}?"
)
_TITLED_ENVIRONMENTS = {"frame", "block", "alertblock", "exampleblock"}
_PLAIN = re.compile(r"[^\\%{}$&~\[\]]+")
_MATHS = {"$": r"(?<!\\)\$", "$$": r"\$\$", "\\(": r"\\\)", "\\[": r"\\\]"}
# Code between two of any mark, and a file's name without braces.
_OPTIONS = r"(?![A-Za-z])(?:\[[^\]]{0,200}\])?"
_DELIMITED = re.compile(
    rf"\\(?:mint(?:inline)?{_OPTIONS}\{{[\w+-]+\}}|(?:[Vv]erb|spverb|lstinline|url|path){_OPTIONS}\*?)"
    r"([^\s{\[]).{0,1000}?\1|\\(?:input|include)(?![A-Za-z])[ \t]*[^\s{}\\%]+"
)
_GAP = re.compile(r"\*?[ \t]*(?:\r?\n[ \t]*)?(?=[{\[])")  # before an argument


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.out, self.ahead = source, Builder(source), Ahead(source)
        # To TeX with the CJK package, a Han character ends a command's name.
        text = re.sub(r"[^\x00-\x7f]", ".", source).replace("\r\n", " \n")
        self.walker = LatexWalker(text, latex_context=LatexContextDb(), tolerant_parsing=True)
        self.state = self.walker.make_parsing_state()
        self.groups: list[tuple[str, int, str, str]] = []  # each open group's closer, start, kind and later arguments
        self.listings = set(_LISTING.findall(source))
        self.theorems = set(_THEOREM.findall(source))
        self.unknown: list[tuple[str, int]] = []  # the name and start of each open environment that is not known
        self.hidden = 0  # how many of them are not prose

    def read(self) -> Prose:
        at = 0
        while at < len(self.source):
            if plain := _PLAIN.match(self.source, at):
                if not self.hidden:
                    self.out.lines(*plain.span())
                at = plain.end()
            else:
                at = self.token(at)
        while self.groups:
            self.shut(len(self.source) + 1)
        for mark, start in {short[1]: short.end() for short in reversed([*_SHORT_VERB.finditer(self.source)])}.items():
            for code in re.compile(rf"(?<!\\)[{mark}].{{0,1000}}?[{mark}]").finditer(self.source, start):
                self.out.hold(*code.span(), "it is quoted, and may be code")
        return self.out.finish()

    def token(self, at: int) -> int:
        """Read one token, and return where to go on."""
        try:
            token = self.walker.get_token(at, environments=False, parsing_state=self.state)
        except LatexWalkerEndOfStream:
            return len(self.source)
        out, end, name = self.out, at + token.len, token.arg
        if token.tok == "comment":
            out.comment(at, self.ahead.line_end(at))
        elif self.groups and name == self.groups[-1][0] and token.tok != "macro":
            return self.shut(end)
        elif token.tok == "brace_open":
            self.groups.append(("}", end, "i", ""))
        elif token.tok == "macro":
            return self.command(name, at, end)
        elif self.hidden or token.tok == "brace_close":
            pass
        elif name in _MATHS and (stop := self.ahead.closed(_MATHS[name], end, before=BLANK_LINE)):
            out.word(at, end := stop)
        elif name == "&":
            out.end()
        else:
            out.escape(at, end, " " if name == "~" else name)
        return end

    def command(self, name: str, start: int, end: int) -> int:
        out, source = self.out, self.source
        if found := _DELIMITED.match(source, start):
            out.word(*found.span())
            return found.end()
        if name in ("begin", "end") and (found := re.compile(r"\{([\w*]+)\}").match(source, end)):
            return self.environment(name, found[1], start, found.end())
        if self.hidden:
            return end
        if name == "iffalse":
            return self.ahead.closed(r"\\(?:fi|else)(?![A-Za-z])", end) or end
        if name in _COMMANDS:
            if _COMMANDS[name][0] == "w":
                out.word(start, end)
            elif name == "item":
                out.end()
            return self.argument(end, _COMMANDS[name], titled=name in _TITLED)
        if name in _BREAKS:
            out.end()
        elif not name.isalpha():
            out.escape(start, end, name if name in "%&$#_{} " else "")
        elif name not in _FONTS and not _SWITCHES.match(name):
            if not _GAP.match(source, end):
                out.word(start, end)
            return self.argument(end, "?" * 9)
        return end

    def environment(self, side: str, name: str, start: int, end: int) -> int:
        if side == "begin" and (name in self.listings or (_NOT_PROSE.match(name) and not _PROSE.match(name))):
            self.out.word(start, end)
            self.out.end()
            return self.ahead.find(rf"\\end\s*\{{{re.escape(name)}\}}|\Z", end)[1]
        self.out.end()
        if side == "begin" and not (_PROSE.match(name) or name in self.theorems):
            self.unknown.append((name, start))
        elif side == "end" and self.unknown and self.unknown[-1][0] == name:
            self.out.hold(self.unknown.pop()[1], start, "it is in an environment that is not known")
        if side == "end":  # TeX stops at the document's end; one before the last is in an example
            last = name == "document" and not self.ahead.closed(r"\\end\{document\}", end)
            return len(self.source) if last else end
        if self.source[end : end + 1] not in "{[":
            return end
        return self.argument(end, "pp" if name in _TITLED_ENVIRONMENTS else "?" * 9)

    def argument(self, at: int, kinds: str, *, titled: bool = False) -> int:
        """Open the next argument, if there is one."""
        if not kinds or not (gap := _GAP.match(self.source, at)):
            return at
        at = gap.end()
        if self.source[at] == "{":
            closer, kind, later = "}", kinds[0] if at in self.ahead.braces else "?", kinds[1:]
        elif self.ahead.closed(r"\]", at, before=BLANK_LINE):
            closer, kind, later = "]", "p" if titled else "?" if kinds[0] == "?" else "-", kinds
        else:
            return at
        if kind in "w-" and closer == "}" and 0 < self.ahead.braces.get(at, 0) <= self.ahead.line_end(at):
            return self.argument(self.ahead.braces[at], later)  # in an address, "%" opens no comment
        self.groups.append((closer, at + 1, kind, later))
        self.hidden += kind in "w-"
        if kind in "p?":
            self.out.end()
        return at + 1

    def shut(self, end: int) -> int:
        _, start, kind, later = self.groups.pop()
        self.hidden -= kind in "w-"
        if kind == "?":
            self.out.hold(start, end - 1, "it is an argument of a command that is not known")
        if kind in "p?":
            self.out.end()
        return self.argument(end, later)


def parse(source: str, name: str) -> Prose:
    """Return the prose."""
    return _Reader(source).read()
