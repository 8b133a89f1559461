"""The page of `zhlm serve` in Chromium, which is found on the PATH."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.linting.ooxml.documents import REPORT
from tests.linting.ooxml.test_revising import comments
from tests.serving.web.running import running
from zhlm.linting.ooxml.reading import text_of

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
expect.set_options(timeout=60_000)

TEXT = "😀明天的会义改期。\n\n他己经去了图馆，要打蓝球。。"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with running(tmp_path_factory.mktemp("project")) as client, sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")), client.address


@pytest.fixture
def page(site):
    """A new visitor's page. It must raise no error, and ask for nothing from another address."""
    (browser, address), errors, asked = site, [], []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        says(page, "还没有文字")
        yield page
    assert not errors and all(url.removeprefix("blob:").startswith(address) for url in asked)


def says(page, status):
    expect(page.get_by_role("status")).to_have_text(status)


def holds(page, text):
    expect(page.locator("#text")).to_have_value(text)
    assert page.locator("#marks div").all_text_contents() == text.split("\n")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def paste(page, text=TEXT, status="4 处待处理"):
    page.fill("#text", text)
    says(page, status)


def choose(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page):
    with page.expect_download() as started:
        page.click("#download")
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_findings_are_accepted_ignored_and_undone(page):
    paste(page)
    assert page.locator("mark").all_text_contents() == ["会义", "己经", "图馆", "蓝球"]
    expect(page.locator("#reason")).to_have_text("同音字")
    press(page, "接受", "忽略", "接受")
    page.get_by_role("button", name="兰球").click()
    says(page, "都处理完了")
    holds(page, "😀明天的会议改期。\n\n他己经去了图书馆，要打兰球。。")
    press(page, "复制")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#text")
    press(page, *["撤销"] * 4)
    holds(page, TEXT)
    press(page, "接受有把握的 3 处")
    assert download(page) == ("文稿-校对.txt", "😀明天的会议改期。\n\n他己经去了图书馆，要打篮球。。".encode())


def test_by_keyboard(page):
    page.keyboard.insert_text(TEXT)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#card")).to_be_focused()
    for key in ("ArrowUp", "2", "Enter", "Delete", "Control+z", "Enter", "Escape"):
        page.keyboard.press(key)
    page.keyboard.insert_text("书")
    says(page, "都处理完了")
    holds(page, "😀明天的会议改期。\n\n他已经去了图书馆，要打兰球。。")


def test_a_fix_of_ones_own_and_marks_that_follow_typing(page):
    paste(page)
    page.get_by_label("自己改").fill("例会")
    page.keyboard.press("Enter")
    press(page, "忽略")
    page.locator("#text").press("Control+Home")
    page.keyboard.insert_text("会义\n")
    says(page, "3 处待处理")
    holds(page, "会义\n" + TEXT.replace("会义", "例会"))
    assert page.locator("mark").all_text_contents() == ["会义", "例会", "己经", "图馆", "蓝球"]
    box = page.locator("mark.accepted").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    press(page, "撤销这一处")
    holds(page, "会义\n" + TEXT)


def test_a_reload_keeps_the_text_the_decisions_the_words_and_the_groups(page):
    paste(page)
    page.get_by_label("标点与用词").check()
    says(page, "5 处待处理")
    press(page, "加入词表", "忽略", "接受")
    page.reload()
    says(page, "2 处待处理")
    holds(page, TEXT.replace("图馆", "图书馆"))
    press(page, "我的词表（1）")
    page.get_by_label("词表", exact=True).fill("蓝球")
    press(page, "保存")
    expect(page.locator("mark.open")).to_have_text(["会义", "。。"])


def test_a_failed_request_or_file_loses_nothing(page):
    page.route("**/api/check", lambda route: route.abort())
    paste(page, status="尚未校对")
    expect(page.get_by_role("alert")).to_contain_text("连不上")
    assert download(page)[1] == TEXT.encode()
    page.unroute("**/api/check")
    press(page, "重试")
    says(page, "4 处待处理")
    choose(page, "坏.docx", b"no archive")
    expect(page.locator("#toast")).to_contain_text("读不了这个文件")
    press(page, "清空", "撤销")
    holds(page, TEXT)


def test_a_gbk_markdown_file_keeps_its_code_and_line_ends(page):
    text = "# 通知\r\n\r\n明天下午学校有一场蓝球比赛，请大家准时参加。\n`会义`\r\n"
    choose(page, "通知.md", text.encode("gbk"))
    says(page, "1 处待处理")
    press(page, "接受")
    assert download(page) == ("通知-校对.md", text.replace("蓝", "篮").encode("utf-8-sig"))


def test_a_word_file_comes_back_with_tracked_changes_after_a_reload(page):
    choose(page, "报告.docx", REPORT)
    says(page, "11 处待处理")
    page.get_by_label("自己改").fill("𠀀排")
    page.keyboard.press("Enter")
    press(page, "忽略", "接受")
    page.reload()
    says(page, "8 处待处理")
    name, data = download(page)
    assert name == "报告-校对.docx" and len(comments(data)) == 10
    assert text_of(data) == text_of(REPORT).replace("一场蓝球", "一场𠀀排").replace("新加的蓝", "新加的篮")


def test_text_stays_text(page):
    text = '<img src="x" onerror="document.title=1">蓝球<b>&amp;</b></textarea>'
    choose(page, "<i>名.txt", text.encode())
    says(page, "1 处待处理")
    holds(page, text)
    assert page.title() == "校对" and not page.locator("main img, main i").count()


@pytest.mark.parametrize("width", [360, 1280])
def test_marks_lie_under_their_text_in_a_long_document_at_any_width(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    line = "今天天气很好（真的），“我们”去公园散步，see example/a_very_long_name，office 里\t没有人。" * 3 + "开会义。"
    choose(page, "长.txt", "\n".join([line] * 600).encode())
    says(page, "600 处待处理")
    press(page, "上一处")
    mark = page.locator("mark.current")
    expect(mark).to_be_in_viewport()
    expect(page.locator("#accept")).to_be_in_viewport(ratio=1)
    box = mark.bounding_box()
    page.mouse.click(box["x"] + 2, box["y"] + 8)
    assert page.evaluate("text.value.length - text.selectionStart") == 3
    assert page.evaluate("document.documentElement.scrollWidth") <= width and page.locator("#list li").count() < 60
