"""What the report's tests do in a browser. chromium.py and firefox.py each drive one, headless."""
import json
import tempfile
from abc import ABC, abstractmethod
from typing import Any

SETTLED = """new Promise(done => {
    const wait = frames => frames ? requestAnimationFrame(() => wait(frames - 1)) : done();
    wait(4);
})"""


class Browser(ABC):
    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    @abstractmethod
    def close(self) -> None:
        ...

    @abstractmethod
    def evaluate(self, expression: str) -> Any:
        """Waits for a promise."""

    @abstractmethod
    def load(self, url: str, width: int) -> None:
        ...

    @abstractmethod
    def send_pointer(self, action: str, x: int, y: int) -> None:
        """The action is "move", "click" or "tap"."""

    @abstractmethod
    def send_key(self, key: str) -> None:
        """A character, or a name such as "ArrowLeft"."""

    def settle(self) -> None:
        self.evaluate(SETTLED)

    def open(self, url: str, width: int = 1200) -> None:
        self.load("about:blank", width)
        self.load(url, width)
        self.evaluate("window.errors = [], onerror = message => errors.push(message), 0")
        self.settle()

    def node(self, selector: str, use: str) -> Any:
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).{use}")

    def texts(self, selector: str) -> list[str]:
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{nodes}.map(node => node.textContent)"))

    def point(self, selector: str, action: str = "move") -> None:
        self.node(selector, "scrollIntoView({block: 'center'})")
        self.settle()
        box = self.node(selector, "getBoundingClientRect().toJSON()")
        self.send_pointer(action, round(box["x"] + box["width"] / 2 + 1),
                          round(box["y"] + box["height"] / 2))
        self.settle()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.send_key(key)
        self.settle()

    def type_into(self, selector: str, text: str) -> None:
        self.node(selector, "focus()")
        self.node(selector, "select()")
        self.press(*text)

    def back(self) -> None:
        self.evaluate("new Promise(done => { onpopstate = () => done(); history.back(); })")
        self.settle()
