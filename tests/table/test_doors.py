"""Who can reach the game at all, and how much they may send."""

import socket
from types import SimpleNamespace

import aiohttp
import pytest

from referee.errors import RefereeError
from referee.table import guards, network
from referee.table.doors import HomeDoor
from referee.table.pages import STATIC
from referee.table.seating import CODE_LENGTH, CODE_LETTERS
from tests.table.party import NAME, Wire, settings
from tests.virtual_audio import until


@pytest.fixture
def party(host):
    return host(settings())


def goodbye(wire):
    wire.closed()
    assert [message["type"] for message in wire.messages] == ["goodbye"]
    return wire.messages[0]["why"]


def test_it_listens_on_loopback_until_phones_are_switched_on(party):
    laptop = party.laptop()
    assert [address for address, _ in party.server.home.runner.addresses] == ["127.0.0.1"]
    assert party.server.guest is None
    assert laptop.order("phones", on=True) is None
    guest = party.server.guest
    assert [address for address, _ in guest.runner.addresses] == ["0.0.0.0"]
    phone, code = party.phone("Ada"), party.table.seating.code

    assert laptop.order("phones", on=False) is None
    phone.closed()
    assert guest.runner.addresses == []
    laptop.order("phones", on=True)
    token = phone.of("seated")[0]["token"]
    assert goodbye(Wire(party, "guest", page="phone", secret=code, token=token)) == "code"


def test_joining_needs_the_code_in_the_qr(party):
    party.guest()
    join = party.laptop().view["join"]
    link = f"http://{NAME}:{party.server.guest.port}"
    assert join["links"] == [{"address": link, "qr": network.qr_code(f"{link}/#{join['code']}")}]
    assert len(join["code"]) == CODE_LENGTH and len(CODE_LETTERS) ** CODE_LENGTH > 2**54
    for page in ("phone", "scoreboard"):
        for wrong in ("", join["code"][:-1], "é", ["A"], party.table.key):
            assert goodbye(Wire(party, "guest", page=page, secret=wrong, token=[])) == "code"


def test_guessing_codes_is_cut_short_but_a_seated_phone_still_gets_back(host, monkeypatch):
    monkeypatch.setattr(guards, "WRONG_CODE_RATE", (0.0, 3))
    party = host(settings())
    token = party.phone("Ada").of("seated")[0]["token"]
    tries = [goodbye(Wire(party, "guest", page="phone", secret=code)) for code in (*"ABC", party.table.seating.code)]
    assert tries == ["code", "code", "code", "wait"]
    assert Wire(party, "guest", page="phone", token=token).settled().view["phone"]["player"] == "Ada"


def test_nothing_at_the_guest_door_is_the_laptop(party):
    party.guest()
    assert goodbye(Wire(party, "guest", page="laptop", secret=party.table.key)) == "code"
    pretender = Wire(party, "guest", page="laptop", secret=party.table.seating.code).settled()
    assert "laptop" not in pretender.view
    assert party.table.key not in str(pretender.messages)
    headers = {"Origin": party.address("guest"), "Authorization": f"Bearer {party.table.key}"}
    assert party.fetch("guest", "/laptop/sheet", "POST", **headers)[0] == 404


def test_another_user_of_this_machine_needs_the_key(party):
    party.guest()
    for page in ("laptop", "scoreboard"):
        for wrong in (None, "", party.table.seating.code):
            assert goodbye(Wire(party, "home", page=page, secret=wrong)) == "locked"
    for route in ("preview", "keep", "sheet", "devices"):
        assert party.fetch("home", f"/laptop/{route}", "POST", Origin=party.address("home"))[0] == 403
    _, page, headers = party.fetch("home", "/")
    assert party.table.key.encode() not in page and "Set-Cookie" not in headers


def test_the_ticket_on_the_browsers_command_line_works_once(party):
    ticket = party.table.ticket
    assert Wire(party, "home", page="laptop", secret=ticket).settled().of("welcome")[0]["secret"] == party.table.key
    assert goodbye(Wire(party, "home", page="laptop", secret=ticket)) == "locked"
    assert goodbye(Wire(party, "home", page="laptop", secret="")) == "locked"


@pytest.mark.parametrize("door", ["home", "guest"])
def test_other_sites_cannot_reach_the_game(party, door):
    party.guest()
    port = getattr(party.server, door).port
    for name in (f"other.test:{port}", "localhost.other.test", "127.0.0.1.other.test", f"localhost:{port} x"):
        assert party.fetch(door, "/", Host=name)[0] == 421
    assert party.fetch(door, "/", Host=f"localhost:{port}")[0] == 200
    assert party.fetch(door, "/", Host=f"{NAME}:{port}")[0] == {"home": 421, "guest": 200}[door]
    for origin in ("http://other.test", "null", f"http://127.0.0.1:{port + 7}", f"https://127.0.0.1:{port}"):
        assert party.fetch(door, "/static/laptop.js", Origin=origin)[0] == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            Wire(party, door, origin, page="laptop", secret=party.table.key)
    assert party.fetch(door, "/laptop/devices", "POST", Authorization=f"Bearer {party.table.key}")[0] == 403


def test_pages_come_with_a_strict_policy_and_no_other_file_is_served(party):
    for path in ("/", "/tv", "/static/laptop.js", "/missing"):
        policy = party.fetch("home", path)[2]["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert party.fetch("home", "/static/laptop.js")[2]["Content-Type"] == "text/javascript; charset=utf-8"
    for path in ("/static/", "/static/%2e%2e/doors.py", "/static/..%2fdoors.py"):
        assert party.fetch("home", path)[0] == 404


def test_no_page_of_ours_sets_markup():
    ours = [path for path in STATIC.rglob("*.js") if path.parent.name != "vendor"]
    assert ours and not [path.name for path in ours if "nnerHTML" in path.read_text(encoding="utf-8")]


def test_a_message_past_the_size_is_refused(party):
    phone = party.guest()
    assert phone.order("sit", player="x" * (guards.MESSAGE_BYTES - 100)) == "Nobody of that name is playing."
    phone.send("sit", player="Ada", padding="x" * guards.MESSAGE_BYTES)
    assert phone.closed() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert not party.table.seating.taken("Ada")


def test_messages_past_the_rate_are_refused(party, monkeypatch):
    laptop = party.laptop()
    monkeypatch.setattr(guards, "MESSAGE_RATE", (0.0, 5))
    phone = party.guest()
    for _ in range(6):
        phone.send("dance")
    assert phone.closed() == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert len(phone.of("refused")) == 5
    assert laptop.order("shuffle") is None


def test_an_allowance_refills_at_its_rate_and_no_further():
    now = [0.0]
    allowance = guards.Allowance((2.0, 3), lambda: now[0])
    taken = []
    for now[0] in (0.0, 1.0, 100.0):
        taken.append(sum(allowance.take() for _ in range(10)))
    assert taken == [3, 2, 3]


def test_a_crowd_at_the_guest_door_does_not_keep_the_laptop_out(party, monkeypatch):
    monkeypatch.setattr(guards, "MOST_CONNECTIONS", 2)
    party.guest(), party.guest()
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        party.guest()
    assert party.laptop().view["screen"] == "lobby"


def test_nonsense_is_refused_with_no_traceback(party, caplog):
    phone = party.phone("Ada")
    for values in ({"player": None}, {"player": {"a": []}}, {"action": 3}, {"action": {"do": "dance"}}):
        assert phone.order("sit", **values) and phone.order("act", **values)
    assert phone.order(["act"])
    with socket.create_connection(("127.0.0.1", party.server.guest.port)) as plain:
        plain.sendall(b"GET / HTTP/9\r\n\x16\x03\x01\r\n\r\n")
        assert b" 400 " in until(lambda: plain.recv(100))
    assert [line for line in caplog.records if line.exc_info] == []


def test_a_port_in_use_is_passed_over_unless_it_was_asked_for(party):
    taken, door = party.server.home.port, HomeDoor(party.table, list)
    with pytest.raises(RefereeError, match=f"port {taken}: another program has it.*--port"):
        party.do(HomeDoor(party.table, list).open([taken]))
    party.do(door.open([taken, 0]))
    assert door.port not in (0, taken)
    party.do(door.close())


def test_the_home_wi_fi_is_offered_first(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.4",
        "eth0": "10.0.0.8",
        "en0": "192.168.1.5",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address), SimpleNamespace(ip=("fe80::1", 0, 2))])
        for name, address in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.addresses() == ["192.168.1.5", "10.0.0.8", "169.254.3.4", "172.17.0.1"]
