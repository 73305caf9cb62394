"""A machine with two interfaces and no default route, and a neighbour on each.

Run inside a new network namespace. Each host opens a table, and prints those that it finds.
"""

import subprocess
import sys

import trio

from p2pcards.net.discovery.listings import look_around
from p2pcards.net.network import Network
from tests.net.meshes import open_room


def ip(*commands):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


async def host(name, wanted, then):
    async with open_room() as room:
        await room.start(table=name, discovery=True, interface=None)
        found = set()
        with trio.move_on_after(40):
            while not found >= wanted:
                survey = await look_around(Network(name), 0.3)
                found |= {each.table for each in survey.listings()}
        print(name, "found", *sorted(found - {name}), flush=True)
        await trio.to_thread.run_sync(then)


def neighbour(number):
    print("ready", flush=True)
    input()
    ip(f"addr add 10.{number}.0.2/24 dev eth0", "link set eth0 up", "link set lo up")
    trio.run(host, f"n{number}", {"middle"}, sys.stdin.read)


def middle():
    ip("link set lo up")
    children = []
    for number in (1, 2):
        command = ["unshare", "--net", sys.executable, "-m", "tests.net.hosts", str(number)]
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        child.stdout.readline()
        ip(
            f"link add side{number} type veth peer name eth0 netns {child.pid}",
            f"addr add 10.{number}.0.1/24 dev side{number}",
            f"link set side{number} up",
        )
        print(file=child.stdin, flush=True)
        children.append(child)

    def hear_neighbours():
        for child in children:
            print(child.stdout.readline(), end="")
            child.communicate()

    trio.run(host, "middle", {"n1", "n2"}, hear_neighbours)


if __name__ == "__main__":
    neighbour(sys.argv[1]) if sys.argv[1:] else middle()
