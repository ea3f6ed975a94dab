"""A phone's browser, run in the booted machine: `browser.py HOST PATH [FORM]` prints the page."""

import json
import socket
import sys
from http.client import HTTPConnection


def look_up(name):
    """Asks by mDNS. Only a question from a port other than 5353 is answered to that port."""
    labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
    question = bytes.fromhex("0001 0000 0001 0000 0000 0000") + labels + b"\0\0\1\0\1"
    with socket.socket(type=socket.SOCK_DGRAM) as line:
        line.settimeout(3)
        line.sendto(question, ("224.0.0.251", 5353))
        answer, (sender, _) = line.recvfrom(1500)
    assert socket.inet_aton(sender) in answer
    return sender


host, path, *form = sys.argv[1:]
headers = {"Host": host, "Cookie": "tactiboard-device=" + "p" * 22}
console = HTTPConnection(look_up(host) if host.endswith(".local") else host, timeout=60)
console.request("POST" if form else "GET", path, "".join(form), headers)
answer = console.getresponse()
print(json.dumps({"location": answer.getheader("location"), "text": answer.read().decode()}))
