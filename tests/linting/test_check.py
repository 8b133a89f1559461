import gzip
import io
import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.linting.projects import BALL, MEETING, names, places, read, write
from tests.samples import SAVED_AS, cases, save
from zhlm.correction.results import Edit
from zhlm.linting import workers
from zhlm.linting.documents import Document

WRONG = ["第一行没有问题。", "我们明天去看蓝球比赛，请大家注意意安全。"]
RIGHT = ["第一行没有问题。", "我们明天去看篮球比赛，请大家注意安全。"]


@pytest.mark.parametrize("case", cases("lint-"), ids=lambda case: case["id"])
def test_cases(real_check, case):
    write(case["files"])
    real_check(*case["args"][1:], status=None)
    assert {name: read(name) for name in case["expect"]} in [case["expect"], *case.get("also", [])]


def test_findings_and_exit_codes(check):
    save(Path("good.txt"), RIGHT), save(Path("bad.txt"), WRONG)
    assert check("good.txt", status=0).output == ""
    assert check().stdout.startswith("bad.txt:2:7: 蓝 -> 篮 (0.")
    result = check("missing.txt", "bad.txt", status=2)
    assert "missing.txt: No such file" in result.stderr and "bad.txt:2:17: 意 -> ∅" in result.stdout


def test_folders_gitignore_and_binaries(check):
    for name in ("a.txt", "build/b.txt", "docs/c.log", "docs/keep.log", "docs/old/d.txt", ".git/e"):
        Path(name).parent.mkdir(exist_ok=True, parents=True)
        save(Path(name), ["蓝球比赛"])
    save(Path(".gitignore"), ["build/", "*.log"]), save(Path("docs/.gitignore"), ["!keep.log", "/old"])
    Path("docs/photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(99) + "蓝球比赛".encode())
    assert [file for file, _, _ in places(check("--json"))] == ["a.txt", "docs/keep.log"]
    assert [file for file, _, _ in places(check("--json", "docs", "build/b.txt"))] == ["docs/keep.log", "build/b.txt"]


def test_markdown_code_urls_and_front_matter_are_skipped(check):
    text = """---
slug: 蓝球比赛
---
# 蓝球比赛

```text
蓝球比赛
```

    蓝球比赛

- 看`蓝球比赛`和``a ` 蓝球比赛``，[蓝球比赛](蓝球比赛.md)，https://example.com/蓝球比赛
  ~~~
  蓝球比赛
  ~~~
<img alt="蓝球比赛"><code>蓝球比赛</code>
"""
    Path("a.md").write_text(text, "utf-8")
    assert places(check("--json")) == [("a.md", 4, 3), ("a.md", 12, 25)]


def test_a_wrapped_line_is_read_on(check):
    save(Path("a.txt"), ["这个周末天气不错，学校的操场上来了很多同学和老师，大家都在看蓝", "球比赛。"], end="\r\n")
    assert places(check("--json")) == [("a.txt", 1, 31)]


@pytest.mark.parametrize(("encoding", "end"), [*SAVED_AS, ("utf-16-be", "\r")])
@pytest.mark.posix
def test_fix_changes_nothing_but_the_errors(check, encoding, end):
    mark = "\ufeff" * (encoding == "utf-16-be")
    real = save(Path("real.txt"), [mark + WRONG[0], WRONG[1]], encoding, end)
    real.chmod(0o640)
    Path("link.txt").symlink_to(real)
    assert places(check("--fix", "--json", "link.txt", status=0)) == [("link.txt", 2, 7), ("link.txt", 2, 17)]
    assert real.read_bytes() == save(Path("right"), [mark + RIGHT[0], RIGHT[1]], encoding, end).read_bytes()
    assert Path("link.txt").is_symlink() and stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_fix_that_the_encoding_cannot_hold(check):
    before = save(Path("a.txt"), WRONG, "gbk").read_bytes()
    save(Path("r.tsv"), ["安全\t安全🙂"])
    assert "gbk cannot hold" in check("--fix", "--replacements", "r.tsv", "a.txt", status=2).stderr
    assert Path("a.txt").read_bytes() == before


def test_a_file_that_changed_meanwhile_is_kept(tmp_path):
    document = Document.read(str(save(tmp_path / "a.txt", ["蓝球"])))
    save(tmp_path / "a.txt", ["新的内容"])
    with pytest.raises(ValueError, match="changed while"):
        document.fix([Edit(0, 1, "蓝", "篮", 1.0, "homophone")])
    assert read(tmp_path / "a.txt") == "新的内容\n"


def test_fix_leaves_a_string_and_says_why(check):
    write({"a.py": f'# {BALL}\nkey = "{MEETING}"\n'})
    assert "a.py:2:12: 会义 is not fixed, as it is in a string" in check("--fix").stderr
    assert "篮球" in read("a.py") and "会义" in read("a.py")
    assert check("--diff").stdout == ""
    assert "Fix, though it is in a string?" in check("-i", stdin="y\n", status=0).stdout
    assert "会议" in read("a.py")


def test_fix_leaves_a_heading_that_an_unchecked_file_links_to(check):
    write({"docs/a.md": "# 蓝球比赛\n\n## 明天的会义改到下午举行\n", "other/b.md": "[赛程](../docs/a.md#蓝球比赛)\n"})
    assert "another file links to this heading" in check("--fix", "docs/a.md").stderr
    assert read("docs/a.md") == "# 蓝球比赛\n\n## 明天的会议改到下午举行\n"


def word_file(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>')
    return data.getvalue()


def test_word_and_compressed_files_are_checked_and_never_rewritten(check):
    files = {"a.docx": word_file("通知", BALL), "z.md.gz": gzip.compress(f"`{BALL}`\n\n{MEETING}".encode())}
    write(files)
    result = check("--fix", "--json")
    assert places(result) == [("a.docx", 2, 10), ("z.md.gz", 3, 5)] and result.stderr.count("never rewritten") == 2
    assert "[y]es" not in check("-i", stdin="y\nn\ny\nn\n").stdout
    assert {name: Path(name).read_bytes() for name in files} == files
    write({"a.docx": b"PK", "z.md.gz": files["z.md.gz"][:-9]})
    errors = check(status=2).stderr
    assert "a.docx: " in errors and "z.md.gz: " in errors


def test_what_is_skipped_is_counted_or_named(check):
    write({"a.txt": RIGHT[0], "b.png": bytes(99), "c.png": bytes(99), "d.pdf": bytes(99)})
    named, summary = check(status=0).stderr.splitlines()
    assert "d.pdf: skipped, as zhlm cannot read PDF" in named
    assert summary == "zhlm: 0 findings in 1 file, 3 files skipped (2 .png, 1 .pdf)."
    assert "b.png: skipped, as it is a picture" in check("a.txt", "b.png", status=0).stderr
    assert "d.pdf: skipped" in check("d.pdf", status=2).stderr
    assert "0 findings in 0 files" in check("--exclude", "*", status=0).stderr


def test_what_is_no_document_fails_nothing(check, monkeypatch):
    write({"~$a.docx": b"\x05Admin", "._a.docx": bytes(99), "new.docx": b"", "package-lock.json": f'["{BALL}"]'})
    write({"clip.ts": (b"G@\0\x10\0\0\xb0\r" + b"\xff" * 180) * 9, "dump.x": BALL.encode() * 99 + b"\xff"})
    said = check("--encoding", "utf-8", "--exclude", "*.ts", status=0).stderr
    assert "dump.x: skipped, as it cannot be read as text" in said and "docx:" not in said and "lock" not in said
    check("dump.x", "--encoding", "utf-8", status=2), check("package-lock.json", status=0), check("clip.ts", status=2)
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert "clip.ts: skipped, as it is binary" in check("clip.ts", status=0).stderr


def test_a_file_named_like_an_option_is_a_file(check):
    write({"-x.md": BALL, "--html=a.md": BALL, "a.md": BALL, "--json": ""})
    assert names(check("--json", "-x.md", "--html=a.md")) == ["-x.md", "--html=a.md"] and read("a.md") == BALL


def test_a_file_is_known_by_its_own_name_and_not_by_a_link(check):
    write({"docs/index.md": BALL, ".git/x": ""})
    os.symlink("docs/index.md", "README.md")
    assert names(check("--json")) == ["docs/index.md"]
    assert "file=docs/index.md," in check("--format", "github", "README.md").stdout
    check("README.md", "--write-baseline", "known.json", status=0)
    check("docs", "--baseline", "known.json", status=0)
    write({"known.json": read("known.json").replace("docs/index.md", "README.md")})
    check("--baseline", "known.json", status=0)


def test_the_encoding_holds_for_the_lists_too(check):
    files = {"a.txt": "蓝球，网路，会义", "zhlm-words.txt": "蓝球", "r.tsv": "网络\t网路"}
    write({name: text.encode("utf-16-le") for name, text in files.items()})
    result = check("--encoding", "utf-16-le", "--replacements", "r.tsv", "--columns", "right,wrong", "--json")
    assert places(result) == [("a.txt", 1, 4), ("a.txt", 1, 8)]


def test_a_word_file_is_revised_in_a_copy(check):
    write({"a.docx": (data := word_file(BALL)), "clean.docx": word_file("通知"), "a.md": BALL})
    check("a.docx", "--revised", "b.docx"), check("clean.docx", "--revised", "c.docx", status=0)
    assert b"<w:ins " in zipfile.ZipFile("b.docx").read("word/document.xml") and Path("c.docx").exists()
    os.symlink("a.docx", "link.docx")
    for arguments in (["a.docx", "--revised", "link.docx"], ["a.md", "--revised", "d.docx"], ["--revised", "d.docx"]):
        check(*arguments, status=2)
    assert Path("a.docx").read_bytes() == data and not Path("d.docx").exists()


def test_standard_input_takes_its_format_and_settings_from_a_name(check):
    write({"docs/zhlm.toml": 'protect = ["蓝球"]'})
    text = f"`{MEETING}`\n\n{BALL}\n\n{MEETING}"
    assert [line for _, line, _ in places(check("--json", "-", stdin=text))] == [1, 3, 5]
    assert places(check("--json", "--stdin-filename", "docs/new.md", stdin=text)) == [("docs/new.md", 5, 5)]


@pytest.mark.parametrize("option", ["--html", "--write-baseline"])
@pytest.mark.parametrize("paths", [["a.md"], ["."]])
@pytest.mark.parametrize("output", ["a.md", "./sub/../a.md", "soft", "hard", "zhlm.toml", "r.tsv", "zhlm-words.txt"])
def test_no_output_replaces_an_input(check, option, paths, output):
    files = {"a.md": BALL, "sub/b.md": "", "zhlm.toml": 'replacements = "r.tsv"', "r.tsv": "甲\t乙"}
    write(files := files | {"zhlm-words.txt": "会义"})
    os.symlink("a.md", "soft"), os.link("a.md", "hard")
    assert "the same file" in check(*paths, option, output, status=2).stderr
    assert {name: read(name) for name in files} == files


def test_an_output_replaces_only_its_own_kind(check):
    write({"a.md": BALL})
    for _ in range(2):
        check("--write-baseline", "old.json", "--html", "old.html", status=0)
    check("--html", "old.json", status=2), check("--write-baseline", "old.html", status=2)
    check("--baseline", "old.json", status=0)


def test_fix_leaves_its_own_files(check):
    files = {
        "zhlm.toml": 'replacements = "r.tsv"\nprotect-file = "p.txt"\nprotect = ["网路甲"]  # 网路',
        "r.tsv": "网路\t网络\n",
        "p.txt": "网路 10\n",
        "sub/pyproject.toml": f"[tool.zhlm]  # {BALL}",
        "given.tsv": f"{MEETING}\t散会\n",
    }
    write(files | {"a.md": BALL})
    check("--write-baseline", "old.json", "--html", "old.html", "a.md", status=0)
    files |= {name: read(name) for name in ("old.json", "old.html")}
    assert names(check("--fix", "--json", "--replacements", "given.tsv", status=0)) == ["a.md"]
    assert "r.tsv: skipped, as it is one of zhlm's own files" in check("--fix", "r.tsv", status=0).stderr
    assert {name: read(name) for name in files} == files


def test_fixing_goes_on_after_the_reader_has_left(tmp_path):
    write({tmp_path / f"{number}.txt": "网路" for number in range(3)})
    write({tmp_path / "zhlm.toml": 'replacements = "r.tsv"', tmp_path / "r.tsv": "网路\t网络"})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "zhlm", "check", "--fix"], cwd=tmp_path, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0 and [read(path) for path in tmp_path.glob("*.txt")] == ["网络"] * 3


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_processes_give_the_same_output_in_the_same_order(check, monkeypatch, platform):
    write({f"{n % 3}/{n}.md": f"{RIGHT[0] * (20 - n)}\n\n{[BALL, MEETING][n % 2]}" for n in range(12)})
    write({"1/zhlm.toml": 'protect = ["蓝球"]', "2/x.png": bytes(99)})
    alone = check(".", "absent.md", "--threads", "1", status=2)
    monkeypatch.setattr(workers, "_BYTES_A_BATCH", 500)
    monkeypatch.setattr(workers, "_START", "fork" if platform == sys.platform == "linux" else "spawn")
    assert check(".", "absent.md", "--threads", "2", status=2).output == alone.output
    assert len(alone.stdout.splitlines()) == 10
