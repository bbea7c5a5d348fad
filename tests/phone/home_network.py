"""Run inside a network namespace of its own, as a phone. The computer is a second, and they reach nothing else."""

import json
import re
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, closing

from zeroconf import AddressResolver, Zeroconf

from tests.support.phones import WirePhone, some_move

PHONE, COMPUTER, MOVED = "10.0.0.2", "10.0.0.20", "10.0.0.33"
# The real command, but quick to give its advice, and saying when it would keep the computer awake.
TABLE = """
import contextlib, sys, wakepy
from accessible_cards.cli import main
from accessible_cards.ui.phone import server
server.UNVISITED_SECONDS = 1
wakepy.keep.running = lambda on_fail: contextlib.nullcontext(print("Kept awake.", flush=True))
sys.exit(main())
"""


class Home(ExitStack):
    def __init__(self):
        super().__init__()
        # Refuse to run where there is any real network.
        assert not json.loads(subprocess.check_output(["ip", "-json", "route"]))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        computer = self.enter_context(subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; cat"], **pipes))
        computer.stdout.readline()
        self.there = ["nsenter", f"--target={computer.pid}", "--net"]
        self.ip(f"link add phone type veth peer name wlan0 netns {computer.pid}", there=False)
        self.ip(f"address add {PHONE}/24 dev phone", "link set phone up", there=False)
        self.ip(f"address add {COMPUTER}/24 dev wlan0", "link set wlan0 up", "link set lo up")

    def ip(self, *commands, there=True):
        for command in commands:
            subprocess.run([*self.there * there, "ip", *command.split()], check=True)

    def adapter(self, name, number):
        self.ip(f"link add {name} type veth peer name {name}x", f"address add {number} dev {name}")
        self.ip(f"link set {name} up", f"link set {name}x up")

    def table(self):
        command = [*self.there, sys.executable, "-c", TABLE, "play", "99", "--players", "Ann", "--text", "--phones"]
        table = self.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        table.said = ""
        return table


def says(table, pattern):
    while not (found := re.search(pattern, table.said)):
        line = table.stdout.readline()
        assert line, table.said
        table.said += line
    return found[found.lastindex or 0]


def number_of(name):
    with Zeroconf(interfaces=[PHONE]) as asker:
        resolver = AddressResolver(f"{name}.")
        assert resolver.request(asker, 30_000)
    return resolver.parsed_addresses()


def names(home):
    found = []
    for _ in range(2):
        address = says(home.table(), r"open (\S+)\. The code")
        name, colon, port = address.partition(":")
        (number,) = number_of(name)
        request = urllib.request.Request(f"http://{number}{colon}{port}/", headers={"Host": address})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as page:
            found.append([address, number, "Your hand" in page.read().decode()])
    return found


def choice(home):
    for name, number in ("tun0", "10.8.0.2/24"), ("docker0", "172.17.0.1/16"), ("eth1", "169.254.3.4/16"):
        home.adapter(name, number)
    home.adapter("eth0", "192.168.9.9/24")
    home.ip("route add 224.0.0.0/4 dev tun0", f"route add default via {PHONE} metric 600")
    chosen = says(table := home.table(), r"http://(\S+)/")
    others = says(table, r"other networks too, so try (.*)\.")
    home.ip("link delete eth0", "route add default dev tun0 metric 1")
    return [chosen, others, "No phone has arrived" in table.said, says(home.table(), r"http://([\d.]+)")]


def sleep_and_move(home):
    table = home.table()
    ann = home.enter_context(closing(WirePhone(says(table, r"http://\S+"), "Ann")))
    says(table, "Kept awake")
    hand, (cookie,) = ann.view["hand"], ann.session.cookie_jar
    table.send_signal(signal.SIGSTOP)
    home.ip("link set wlan0 down")
    time.sleep(1)
    home.ip("link set wlan0 up")
    table.send_signal(signal.SIGCONT)
    ann.connect(ann.view["game"], ann.view["seen"])
    woke = ann.view["hand"] == hand and "missed nothing" in ann.heard
    home.ip(f"address delete {COMPUTER}/24 dev wlan0", f"address add {MOVED}/24 dev wlan0")
    told = says(table, r"(?s)address has changed.*http://(\S+)/")
    (number,) = number_of("cards.local")
    # As a browser would, it gives the name that it asked for, and that name's cookie.
    ann.origin = f"http://{number}"
    ann.session.headers.update(Host="cards.local", Origin="http://cards.local", Cookie=f"{cookie.key}={cookie.value}")
    ann.connect(ann.view["game"], ann.view["seen"])
    ann.say(some_move(ann.view))
    return [woke, told, number, says(table, "You lay")]


if __name__ == "__main__":
    with Home() as home:
        print(json.dumps(globals()[sys.argv[1]](home)))
