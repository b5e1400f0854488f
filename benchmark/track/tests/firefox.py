"""Drives Firefox by its Marionette protocol, on a loopback port, which needs no library."""
import json
import os
import shutil
import socket
import subprocess
from pathlib import Path
from typing import Any

from browser import Browser
from support import PATIENCE, wait_until

# Port 0 makes it choose a free one. The rest keep it off the network.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
               "network.captive-portal-service.enabled": False,
               "network.connectivity-service.enabled": False}
# WebDriver's codes.
KEYS = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
        "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}


class Firefox(Browser):
    program = shutil.which("firefox-esr") or shutil.which("firefox")

    def __init__(self) -> None:
        super().__init__()
        profile = Path(self.profile.name)
        (profile / "user.js").write_text("".join(f'user_pref("{name}", {json.dumps(value)});\n'
                                                 for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen(
            [str(self.program), "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        port = profile / "MarionetteActivePort"
        wait_until(lambda: self.process.poll() is not None or port.exists() and port.read_text())
        with socket.create_connection(("127.0.0.1", int(port.read_text()))) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("WebDriver:NewSession", timeouts={"script": 1000 * PATIENCE})

    def close(self) -> None:
        self.call("Marionette:Quit", flags=["eForceQuit"])
        self.stream.close()
        self.process.wait()
        self.profile.cleanup()

    def receive(self) -> Any:
        """A message is its length, a colon and JSON."""
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise EOFError("Firefox has exited")
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command: str, **params: Any) -> Any:
        text = json.dumps([0, 1, command, params]).encode()
        self.stream.write(b"%d:%s" % (len(text), text))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(error["message"])
        return result

    def evaluate(self, expression: str) -> Any:
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def load(self, url: str, width: int) -> None:
        self.call("WebDriver:SetWindowRect", width=width, height=1000)
        self.call("WebDriver:Navigate", url=url)

    def send_pointer(self, action: str, x: int, y: int) -> None:
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        if action != "move":
            steps += [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        kind = "touch" if action == "tap" else "mouse"
        self.call("WebDriver:PerformActions", actions=[
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}])

    def send_key(self, key: str) -> None:
        steps = [{"type": step, "value": KEYS.get(key, key)} for step in ("keyDown", "keyUp")]
        self.call("WebDriver:PerformActions",
                  actions=[{"type": "key", "id": "keys", "actions": steps}])
