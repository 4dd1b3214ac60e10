"""Chromium, with a context for each device, as if they shared nothing but the network."""

import json
import shutil
from contextlib import contextmanager
from itertools import takewhile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.table.party import NAME, PATIENCE

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium, which scripts/test installs on Debian")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=FLAGS) as browser:
        yield browser


class Devices:
    """Each page keeps what its socket received in `received`. Script errors and broken policies go in `faults`."""

    def __init__(self, browser):
        self._browser, self._contexts, self.faults, self.requests = browser, [], [], []

    def open(self, address, width=1280, height=720, **options):
        options = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"} | options
        self._contexts.append(context := self._browser.new_context(**options))
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.received = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.received.append(frame)))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(address)
        return page

    def laptop(self, party, **options):
        return self.open(party.server.link(party.table.key), **options)

    def guest(self, party, path="/", **options):
        if not party.table.seating.code:
            party.do(party.table.switch_phones(True))
        return self.open(f"http://{NAME}:{party.server.guest.port}{path}#{party.table.seating.code}", **options)

    def scoreboard(self, party, **options):
        return self.guest(party, "/tv", **options)

    def phone(self, party, player=None):
        page = self.guest(party, width=360, height=640, is_mobile=True, has_touch=True)
        if player:
            button(page, player).tap()
            expect(page.locator(".me")).to_have_text(player)
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def stage(page, name):
    expect(page.locator(".screen")).to_have_attribute("data-stage", name)


def flashes(page):
    """Returns how to ask for every flash since, because one can come and go between two looks."""
    page.evaluate("""() => {
        window.flashes = new Map();
        new MutationObserver(() => document.querySelectorAll(".flash").forEach((flash) => {
            const { width, height } = flash.getBoundingClientRect();
            window.flashes.set(flash, { text: flash.textContent, fills: width >= innerWidth && height >= innerHeight });
        })).observe(document.body, { childList: true, subtree: true });
    }""")
    return lambda: page.evaluate("[...window.flashes.values()]")


def fits(page):
    """Nothing scrolls sideways, and nothing that matters is cut off or past an edge."""
    return page.evaluate("""() => {
        const page = document.documentElement;
        const parts = [...document.querySelectorAll(".card, .card li, .clock, .controls button, h1, .huge, .paper")];
        const inside = ({ left, right, top, bottom }) =>
            left >= 0 && right <= page.clientWidth && top + scrollY >= 0 && bottom + scrollY <= page.scrollHeight;
        const spills = (card) => card.scrollHeight > card.clientHeight + 1;
        if (page.scrollWidth > page.clientWidth || [...document.querySelectorAll(".card")].some(spills)) return false;
        return parts.every((part) => inside(part.getBoundingClientRect()));
    }""")


def before_the_review(page):
    """Every message that the page was sent until the first turn was over."""
    stage(page, "review")
    sent = list(takewhile(lambda frame: '"stage": "review"' not in frame, page.received))
    assert any(json.loads(frame).get("view", {}).get("game") for frame in sent)
    return "".join(sent)


def scores(page, *expected):
    expect(page.locator(".top .score b, .screen > .scores b")).to_have_text([str(score) for score in expected])
