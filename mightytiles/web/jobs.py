"""Every request that the page can make, over any transport. Nothing is kept between them."""

from collections.abc import Callable
from typing import Any

from mightytiles.errors import MightyTilesError
from mightytiles.messages import lines
from mightytiles.web import map_jobs, print_jobs, tile_jobs
from mightytiles.web.body import Body
from mightytiles.web.voice import Fields

_JOBS: dict[str, Callable[[Body], dict[str, Any]]] = {
    "tiles": tile_jobs.tiles,
    "face": tile_jobs.face,
    "make": map_jobs.make,
    "map": map_jobs.change,
    "step": print_jobs.step,
    "download": print_jobs.download,
}
_FORMS = {"step": "print", "download": "print"}  # otherwise the form is named after the job


def dispatch(name: str, values: object) -> dict[str, Any]:
    """A refusal is an ordinary answer, under `error`. A download has its bytes under `file`."""
    if name not in _JOBS or not isinstance(values, dict):
        return {"error": "That is no request of the page's."}
    action = values.get("action")
    body = Body(values, Fields(_FORMS.get(name, action if action in ("grow", "outline") else name)))
    try:
        answer = _JOBS[name](body)
    except MightyTilesError as error:
        return {"error": body.voice.say(lines([*dict.fromkeys(body.notices), error.message]))}
    return {**answer, "notices": [*dict.fromkeys(map(body.voice.say, body.notices))]}
