"""The renderer's files, and the page that runs them without Python."""

import base64
import html
import json
import re
import uuid
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

STATIC = Path(__file__).parents[1] / "static"


def read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def module_source(name: str) -> str:
    """A module with its imports inlined as data URLs, since no server will serve them."""
    return re.sub(
        r'from "\./(\w+\.js)"', lambda match: f'from "{module_url(match[1])}"', read(name)
    )


def module_url(name: str) -> str:
    return "data:text/javascript;base64," + base64.b64encode(module_source(name).encode()).decode()


def standalone_page(title: str, fragment: str) -> str:
    return Template(read("page.html")).substitute(title=html.escape(title), fragment=fragment)


def standalone_fragment(scene: bytes, state: dict[str, Any]) -> str:
    return Template(read("fragment.html")).substitute(
        id=f"lab-{uuid.uuid4().hex}",
        css=read("lab.css"),
        module=module_url("lab.js"),
        scene=base64.b64encode(scene).decode(),
        state=json.dumps(state).replace("<", "\\u003c"),
    )
