"""Fetching the second opinion from the laptop's page. The real model is put to use in test_second_opinion.py."""

import asyncio
import threading

import pytest
from playwright.sync_api import expect

from referee import models
from referee.cli import browser as in_browser
from referee.cli import main
from referee.errors import RefereeError
from referee.listening.second_ear import MODEL, SecondEar
from referee.table import waiting
from tests.table.browser import button
from tests.table.party import settings
from tests.virtual_audio import until
from tests.vosk_talk import MODEL as VOSK


class SlowEar(SecondEar):
    """Its download stands at 3 MB until it is let through."""

    possible, in_use = True, False

    def __init__(self):
        self.through, self.fetches, self.fault = threading.Event(), 0, None

    def fetch(self):
        self.fetches += 1
        part = arriving(MODEL)
        self.through.wait()
        part.unlink()
        part.parent.rmdir()
        if self.fault:
            raise self.fault

    def put_to_use(self):
        self.in_use = True


def arriving(name):
    part = models.find(name).home / "arriving" / "part"
    part.parent.mkdir(parents=True)
    part.write_bytes(bytes(3_000_000))
    return part


def offer(laptop):
    return laptop.view["laptop"]["offer"]


@pytest.fixture
def slow(monkeypatch, tmp_path):
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / "cache"))
    yield (ear := SlowEar())
    ear.through.set()


def test_it_is_fetched_once_while_play_goes_on_and_loaded_between_turns(host, ear, slow):
    party = host(settings(), lambda: ear, start=True, roll_call=False, second_ear=slow)
    laptop = party.laptop().reaches("ready")
    assert (offer(laptop)["state"], slow.fetches) == ("off", 0)
    assert [laptop.order("sharper_ears"), laptop.order("sharper_ears"), laptop.act("ready")] == [None] * 3
    until(lambda: offer(laptop)["download"] == {"done": 3, "total": 970} and party.table.mid_turn)
    slow.through.set()
    until(lambda: offer(laptop)["download"] is None)
    party.do(asyncio.sleep(3 * waiting.LOOK))
    assert (offer(laptop)["state"], slow.in_use) == ("coming", False)
    laptop.order("leave_game")
    until(lambda: offer(laptop)["state"] == "on")
    assert (laptop.order("sharper_ears"), slow.fetches) == (None, 1)


@pytest.mark.parametrize("fault", [RefereeError("No room."), MemoryError("No room.")])
def test_a_failure_is_told_and_can_be_tried_again(host, ear, slow, fault):
    slow.fault = fault
    slow.through.set()
    laptop = host(settings(), lambda: ear, second_ear=slow).laptop()
    laptop.order("sharper_ears")
    until(lambda: "No room." in offer(laptop)["trouble"])
    assert offer(laptop)["state"] == "off"
    slow.fault = None
    laptop.order("sharper_ears")
    until(lambda: offer(laptop)["state"] == "on")
    assert offer(laptop)["trouble"] == ""


def test_only_the_laptop_of_a_referee_that_listens_can_ask(host, ear, slow):
    assert "this screen" in host(settings(), lambda: ear, second_ear=slow).phone("Ada").order("sharper_ears")
    by_keys = host(settings()).laptop()
    assert offer(by_keys) is None and "listening" in by_keys.order("sharper_ears")
    assert slow.fetches == 0


def test_one_that_was_given_up_is_not_shown_as_a_first_download(slow):
    arriving("whisper-base")
    arriving(MODEL)
    assert waiting.first_download() == {"done": 3, "total": 293}
    models.remove("whisper-base")
    assert waiting.first_download() is None


@pytest.mark.parametrize(("flags", "possible"), [([], True), (["--engine", "vosk", "--model", str(VOSK)], False)])
def test_the_command_offers_it_with_whisper_alone(hardware, microphone, monkeypatch, flags, possible):
    hardware()
    found = []

    def serve(session, opening, **_):
        found.extend([session.wait_for_ear(), opening.second_ear.possible])

    monkeypatch.setattr(in_browser, "serve", serve)
    assert main(["play", *flags]) == 0
    assert found == ["", possible]


def test_the_page_asks_twice_and_shows_how_it_goes(host, devices, ear, slow):
    slow.fault = RefereeError("No room.")
    page = devices.laptop(host(settings("relay"), lambda: ear, second_ear=slow))
    page.locator(".tile", has_text="Sound").click()
    section = page.get_by_label("Sharper ears")
    button(page, "Get them").click()
    assert slow.fetches == 0
    button(page, "Yes, download 970 MB").click()
    expect(section).to_contain_text("3 of 970 MB")
    slow.through.set()
    expect(section.get_by_role("alert")).to_have_text("No room.")
    expect(page.locator(".banner")).to_contain_text("No room.")
    slow.fault = None
    button(page, "Get them").click()
    button(page, "Yes, download 970 MB").click()
    expect(section).to_have_text("Sharper earsThey are in use.")
