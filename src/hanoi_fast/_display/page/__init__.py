"""One self-contained page. It carries the plan, and finds any move in it as Python does."""

import json
from html import escape
from importlib.resources import files
from string import Template

from ..._model.board.layout import Layout
from ..._model.board.svg import svg
from ..._plans.plan import Plan
from ..calls import call_text, step_text
from ..scene import Scene


def page(scene: Scene) -> str:
    layout = Layout(scene.disks, scene.labels)
    data = {
        "labels": scene.labels,
        "start": scene.start.positions,
        # Numbers travel as text, since JavaScript's own stop being exact at 2**53.
        "origin": str(scene.origin),
        "first": str(scene.first),
        "last": str(scene.last),
        "outcome": scene.outcome,
        "pegX": [round(layout.x(peg), 1) for peg in range(len(scene.labels))],
        "levelY": [round(layout.y(level), 1) for level in range(scene.disks)],
        "flightY": layout.flight_y,
        "nodes": _nodes(scene),
    }
    return Template(_asset("page.html")).substitute(
        title=escape(scene.title),
        style=_asset("page.css"),
        script=_asset("plan.js") + _asset("player.js"),
        board=svg(layout, scene.stacks(scene.first), scene.mistake),
        data=json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _nodes(scene: Scene) -> list[list[object]]:
    """Every node once, the root first, with its parts as places in the same list."""
    plans = [scene.plan]
    places: dict[Plan, int] = {scene.plan: 0}
    for plan in plans:  # The list grows as it is walked.
        for part in plan.split():
            if part not in places:
                places[part] = len(plans)
                plans.append(part)
    return [
        [
            str(plan.length),
            *(plan.smallest, plan.largest, plan.source, plan.target),
            [places[part] for part in plan.split()],
            call_text(plan, scene.labels),
            step_text(plan, scene.labels),
        ]
        for plan in plans
    ]
