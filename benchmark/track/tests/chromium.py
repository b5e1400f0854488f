"""Drives Chromium over its DevTools pipe, which needs no socket and no library."""
import json
import os
import shutil
import subprocess
from typing import Any

from browser import Browser

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
         "--host-resolver-rules=MAP * ~NOTFOUND"]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37,
             "ArrowRight": 39}


class Chromium(Browser):
    program = shutil.which("chromium") or shutil.which("chromium-browser")

    def __init__(self) -> None:
        super().__init__()
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        # It reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh",
             str(self.program), *flags, f"--user-data-dir={self.profile.name}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.last_id = 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")

    def close(self) -> None:
        # It exits when its pipe closes.
        self.process.communicate()
        self.profile.cleanup()

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 16)
            if not more:
                raise EOFError("Chromium has exited")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if message.get("method") == "Page.javascriptDialogOpening":
            raise RuntimeError("the page opened a dialog, and would wait for ever")
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    def seen(self, method: str) -> list[Any]:
        """The events of one kind since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def load(self, url: str, width: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def use_scheme(self, scheme: str) -> None:
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def send_pointer(self, action: str, x: int, y: int) -> None:
        if action == "tap":
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for step in ["mousePressed", "mouseReleased"] if action == "click" else []:
            self.call("Input.dispatchMouseEvent", type=step, x=x, y=y, button="left", clickCount=1)

    def send_key(self, key: str) -> None:
        text = {"Enter": "\r"}.get(key, "" if key in KEY_CODES else key)
        for step in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=step, key=key, text=text,
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0))
