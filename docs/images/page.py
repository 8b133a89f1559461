"""Draw the READMEs' picture of the page: python docs/images/page.py. It needs Playwright and Chromium."""

import shutil
import tempfile
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

from zhlm.linting.settings import Settings
from zhlm.serving.web.proofreader import Proofreader
from zhlm.serving.web.server import Server

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server(Proofreader(Settings(select=("style",)), Path(folder)), "127.0.0.1", 0)
    Thread(target=server.run, daemon=True).start()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1100, "height": 660})
    page.goto(server.address)
    page.get_by_role("button", name="试试示例").click()
    page.locator("mark").first.wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=Path(__file__).with_suffix(".png"))
