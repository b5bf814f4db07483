"""New maps, and the wants that are asked of them."""

from typing import Any

from mightytiles.api import screen
from mightytiles.api.generating import AssumedBoxes, candidates, empty_map, generate
from mightytiles.errors import InputError
from mightytiles.files.inventory.whole import built_in
from mightytiles.making.request import MapRequest
from mightytiles.plan.remarks import candidate_caption
from mightytiles.rules.wants.reading import forms, read_want
from mightytiles.rules.wants.want import SIDES, filled
from mightytiles.tiles.face import FEATURES, SHAPES, Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.web.body import Body

_MOST_CANDIDATES = 12


def make(body: Body) -> dict[str, Any]:
    count = min(body.number("count", least=1) or 1, _MOST_CANDIDATES)
    request = map_request(body)
    if count > 1:
        results = candidates(request, count, body.notices, body.tiles(), None)
    else:
        results = [generate(request, body.notices, body.tiles())]
    body.notices[:] = [each for each in body.notices if not isinstance(each, AssumedBoxes)]
    return {
        "layouts": [body.saved(result.layout) for result in results],
        "told": list(results[0].told),
    }


def map_request(body: Body, **more: Any) -> MapRequest:
    """Teams by name are typed as North=Ann,Bo; South=Cy,Di."""
    teams = [entry for entry in body.text("team").split(";") if entry.strip()]
    return body.request(MapRequest, team=teams, balance=not body.values.get("unbalanced"), **more)


def outline(body: Body) -> dict[str, Any]:
    shape, seed = body.shape(), body.request(MapRequest).seed
    return {"layout": body.saved(empty_map(shape, seed or 0, body.pooled()))}


def thumbnail(body: Body) -> dict[str, Any]:
    layout = body.layout()
    is_judged = layout.provenance.made and body.values.get("judged")
    caption, remark = candidate_caption(layout) if is_judged else ("", "")
    return {"picture": screen.thumbnail(layout), "caption": caption, "remark": remark}


def wants(body: Body) -> dict[str, Any]:
    """The menus, and the wants so far as sentences. With `isNew`, one more is made from them."""
    inventory, form = body.pooled(), body.text("form")
    answer: dict[str, Any] = {
        "forms": {form: kind.sentence_for(form) for form, kind in forms().items()},
        "things": _things(inventory if inventory.total else built_in("core-box"), form),
        "sides": list(SIDES),
        "sentences": {text: _sentence(text, inventory) for text in body.texts("want")},
    }
    if body.values.get("isNew"):
        if "T" in form and not body.text("what"):
            raise InputError("Choose what that want is about, under “Of what”.")
        text = filled(form, body.text("what"), body.texts("numbers"), body.text("side"))
        answer["new"] = str(read_want(text, inventory))
    return answer


def _sentence(text: str, inventory: Inventory) -> str:
    try:
        return read_want(text, inventory).sentence
    except InputError:  # it means nothing, or its terrain is no longer among the ticked tiles
        return text


def _things(inventory: Inventory, form: str) -> dict[str, list[str]]:
    """What a want can be about: what the tiles have, and what paper could supply."""
    names = dict.fromkeys(
        name
        for name in (*inventory.classes, *SHAPES, *FEATURES, "bridge")
        if form and _sentence(text := filled(form, name, (2, 4), SIDES[0]), inventory) != text
    )
    faces = {name: Face("river", SHAPES[name]) if name in SHAPES else Face(name) for name in names}
    owned = [name for name, face in faces.items() if inventory.faces_named(face)]
    return {"owned": sorted(owned), "lacking": sorted(names.keys() - owned)}
