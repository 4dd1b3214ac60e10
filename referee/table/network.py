"""Where phones can find this laptop. Nothing here sends a packet."""

import ipaddress
import re
from functools import lru_cache

import ifaddr
import segno

_VIRTUAL = re.compile(r"docker|veth|virbr|vmnet|vmware|vbox|virtual|hyper-v|wsl|^br-|tun|tap|^wg|tailscale|vpn", re.I)


def addresses() -> list[str]:
    """This machine's IPv4 addresses on a network, the likeliest to be the home Wi-Fi first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), ipaddress.IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    ranked = sorted(
        (virtual, address.is_link_local, not address.is_private, not str(address).startswith("192.168."), str(address))
        for virtual, address in found
        if not address.is_loopback
    )
    return list(dict.fromkeys(entry[-1] for entry in ranked))


@lru_cache(16)
def qr_code(link: str) -> str:
    """As a `data:` address for an image."""
    return str(segno.make_qr(link, error="m").svg_data_uri(border=2, dark="#170b2e", light="#fff", omitsize=True))
