"""`swordmaster serve`: the web app."""

import socket

import click
import uvicorn

from swordmaster import terminal
from swordmaster.web.application import application
from swordmaster.web.guards import Hosts


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
@click.option("--host", default="127.0.0.1")
@click.option("--data")
def command(port: int, host: str, data: str) -> None:
    """Start the web app: a deck workshop and a table to duel at."""
    listener = socket.create_server((host, port))
    terminal.say(f"Swordmaster is at http://{host}:{listener.getsockname()[1]}/")
    config = uvicorn.Config(application(Hosts(host)), access_log=False, log_level="warning")
    uvicorn.Server(config).run([listener])
