"""The socket to serve on, and the addresses to tell people."""

import io
import os
import socket
from ipaddress import IPv4Address

import ifaddr
import segno

from boteco_client.cli.terminal import fail, print_line


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        fail(f"Cannot serve on port {port}: {reason}. Choose another with --port.")


def lan_hosts() -> list[str]:
    """Returns this machine's addresses, with the likeliest to be on the Wi-Fi first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return sort_by_likelihood([ip for ip in found if isinstance(ip, str)])


def sort_by_likelihood(hosts: list[str]) -> list[str]:
    usable = [h for h in hosts if not (IPv4Address(h).is_loopback or IPv4Address(h).is_link_local)]
    # Home routers hand out 192.168; containers and VPNs tend to take 172 and 100.
    return sorted(
        usable, key=lambda host: (not host.startswith("192.168."), not host.startswith("10."))
    )


def print_invitation(addresses: list[str]) -> None:
    if not addresses:
        print_line("This machine is on no network, so only it can join.")
        return
    print_line(f"Phones on the same Wi-Fi can join at {addresses[0]}")
    code = io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=True, border=2)
    for line in code.getvalue().splitlines():
        print_line(line)
    if others := addresses[1:]:
        print_line(f"If that does not open, try {' or '.join(others)}")
