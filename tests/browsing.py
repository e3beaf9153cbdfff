"""Real Chromium, and a real `crawler serve` for it to visit."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

NAMES = "chromium", "chromium-browser", "google-chrome"
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 700}
IS_SKIPPED = CHROMIUM is None and not os.environ.get("CI")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def served(*words):
    """Gives its links. It must write no error."""
    command = [sys.executable, "-m", "crawler", "serve", *map(str, words)]
    command += ["--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline() or server.stderr.read())
        finally:
            server.terminate()
        assert not server.stderr.read()


class Tab:
    """A page of the table. Each act waits for the screen that answers it."""

    def __init__(self, browser, url, size=LAPTOP):
        self.page, self.errors = browser.new_page(viewport=size), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda r: r.url.startswith(url[:16]) or self.errors.append(r.url))
        self.page.goto(url)
        self.page.wait_for_selector("body[data-version]")

    @contextmanager
    def changing(self):
        was = self.page.get_attribute("body", "data-version")
        yield self.page
        self.page.wait_for_selector(f'body:not([data-version="{was}"])')

    def press(self, *keys):
        for key in keys:
            with self.changing() as page:
                page.keyboard.press(key)

    def click(self, selector):
        with self.changing() as page:
            page.click(selector)

    def type(self, text):
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def point_at(self, hex_):
        """The middle of a hex is a little below its number."""
        self.page.click("text=Whole map")
        box = self.page.locator(f'.numbers text:text-is("{hex_}")').bounding_box()
        with self.changing() as page:
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + self._drop())

    def _drop(self):
        return 8 + 17 * self.page.evaluate("document.getElementById('map').getScreenCTM().a")

    def text(self, selector="main"):
        return self.page.inner_text(selector)
