"""Lets desktop clients stand in for browsers: each that calls a UDP port on loopback gets a
WebSocket of its own to a gateway.

Usage: websocket_bridge.py UDP_PORT ws://HOST:PORT/play
"""

import asyncio
import contextlib
import socket
import sys
from urllib.parse import urlsplit

import websockets


async def carry(url, udp, client, upstream):
    origin = "http" + urlsplit(url)._replace(path="").geturl().removeprefix("ws")
    async with websockets.connect(url, origin=origin, ping_interval=None) as websocket:
        async def up():
            while True:
                await websocket.send(await upstream.get())

        async def down():
            while True:
                udp.sendto(await websocket.recv(), client)

        with contextlib.suppress(websockets.ConnectionClosed):
            await asyncio.gather(up(), down())


async def main(port, url):
    clients = {}
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", port))
        udp.setblocking(False)
        print("Bridging", file=sys.stderr, flush=True)
        async with asyncio.TaskGroup() as tasks:
            while True:
                datagram, client = await asyncio.get_running_loop().sock_recvfrom(udp, 2048)
                if client not in clients:
                    clients[client] = asyncio.Queue()
                    tasks.create_task(carry(url, udp, client, clients[client]))
                clients[client].put_nowait(datagram)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2]))
