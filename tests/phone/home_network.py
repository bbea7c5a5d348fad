"""Run inside a network namespace of its own, as a phone: finds two tables in a second namespace by their names."""

import json
import re
import subprocess
import sys
import urllib.request

from zeroconf import AddressResolver, Zeroconf

PHONE, COMPUTER = "192.168.77.2", "192.168.77.1"


def main():
    # Refuse to run where there is any real network.
    assert not json.loads(subprocess.check_output(["ip", "-json", "route"]))
    computer = subprocess.Popen(
        ["unshare", "--net", "sh", "-c", "echo; cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    computer.stdout.readline()
    there = ["nsenter", f"--target={computer.pid}", "--net"]
    for command in (
        f"ip link add phone type veth peer name computer netns {computer.pid}".split(),
        f"ip address add {PHONE}/24 dev phone".split(),
        ["ip", "link", "set", "phone", "up"],
        [*there, *f"ip address add {COMPUTER}/24 dev computer".split()],
        [*there, "ip", "link", "set", "computer", "up"],
        [*there, "ip", "link", "set", "lo", "up"],
    ):
        subprocess.run(command, check=True)
    tables, found = [], []
    with Zeroconf(interfaces=[PHONE]) as asker:
        for _ in range(2):
            command = [*there, sys.executable, "-m", "accessible_cards", "play", "99", "--text", "--phones"]
            tables.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
            address = next(
                match[1] for line in tables[-1].stdout if (match := re.search(r"open (\S+)\. The code", line))
            )
            name, colon, port = address.partition(":")
            resolver = AddressResolver(f"{name}.")
            assert resolver.request(asker, 30_000)
            (number,) = resolver.parsed_addresses()
            request = urllib.request.Request(f"http://{number}{colon}{port}/", headers={"Host": address})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as page:
                found.append([address, number, "Your hand" in page.read().decode()])
    for process in (*tables, computer):
        process.communicate(timeout=30)
    print(json.dumps(found))


if __name__ == "__main__":
    main()
