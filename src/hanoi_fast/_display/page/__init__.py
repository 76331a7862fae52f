"""One self-contained page: the lesson, a player for the scene, and the puzzle to play by hand."""

import json
import re
from html import escape
from importlib.resources import files
from string import Template

from ..._model.board.svg import svg
from ..facts import facts_of
from ..lesson import LEGEND, PROOF, RULES, Topic
from ..scene import Scene
from .data import isolated, page_data

# They share one scope, and each uses only those before it.
_SCRIPTS = (
    *("scene.js", "words.js", "plan.js", "three-pegs.js", "many-pegs.js"),
    *("fit.js", "paths.js", "board.js", "programs.js", "panel.js", "player.js", "game.js"),
    *("link.js", "modes.js", "controls.js", "keys.js", "pointer.js", "main.js"),
)


def page(scene: Scene) -> str:
    still = svg(*scene.still())  # First, since it refuses a board that is too large.
    facts = facts_of(scene.puzzle, [isolated(label) for label in scene.labels])
    data = json.dumps(page_data(scene), separators=(",", ":"), ensure_ascii=False)
    return Template(_asset("page.html")).substitute(
        title=escape(scene.title),
        style=_asset("page.css") + _asset("board.css"),
        facts="".join(
            f"<div><dt>{name}</dt> <dd>{escape(words)}</dd></div>" for name, words in facts.items()
        ),
        still=still,
        lesson="\n".join(map(_topic, (RULES, PROOF, LEGEND))),
        data=data.replace("<", "\\u003c"),
        script="\n".join(map(_asset, _SCRIPTS)),
    )


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _topic(topic: Topic) -> str:
    outer, inner = ("ol", "li") if topic.is_numbered else ("div", "p")
    body = "".join(f"<{inner}>{escape(text)}</{inner}>" for text in topic.paragraphs)
    html = f"<h3>{escape(topic.heading)}</h3><{outer}>{body}</{outer}>"
    return re.sub(r"\^(\w+)", r"<sup>\1</sup>", html)
