"""A collection of tiles."""

from dataclasses import replace
from typing import Any

from mightytiles.api import stocktaking
from mightytiles.api.inventories import (
    stack_key,
    stack_of,
    with_counted,
    with_every,
    with_more,
    with_stack_changed,
    with_terrain,
)
from mightytiles.api.screen import face_picture
from mightytiles.errors import InputError
from mightytiles.files.inventory.as_toml import custom_terrain, inventory_toml, terrain_values
from mightytiles.files.inventory.whole import BUILT_IN_SETS, built_in
from mightytiles.grid.edges import NAMES, mask_of
from mightytiles.messages import named
from mightytiles.plan.steps import turn_in_words
from mightytiles.tiles.face import SHAPES, Face
from mightytiles.tiles.inventory import Inventory, Stack
from mightytiles.tiles.notation import parse_custom_name, parse_terrain
from mightytiles.tiles.terrain import PICTURES, CustomTerrain
from mightytiles.values import as_choice, as_count
from mightytiles.web.body import Body

_TRAITS = ("color", "picture", "special", "town", "modifier")


def tiles(body: Body) -> dict[str, Any]:
    inventory = _changed(body, body.text("action") or "show")
    inventory.check_limits("The collection")
    return {
        "inventory": inventory_toml(inventory),
        "total": inventory.total,
        "capacity": stocktaking.capacity(inventory),
        "warnings": stocktaking.warnings_for(inventory) if inventory.total else [],
        "terrains": sorted(inventory.classes),
        "own": [
            {"name": each.name, **terrain_values(each), "sample": _sample(each)}
            for each in inventory.terrains
        ],
        "pictures": sorted(name for name in PICTURES if name != "river"),
        "stacks": [
            {
                "key": stack_key(stack),
                "words": _in_words(stack),
                **{key: getattr(stack, key) for key in ("count", "owner", "note", "estimate")},
                "pictures": [face_picture(side.face, inventory.terrains) for side in stack.faces],
            }
            for stack in inventory.stacks
        ],
    }


def face(body: Body) -> dict[str, Any]:
    """A face as it is being made, or a terrain that is being defined."""
    if body.text("like"):
        return {"picture": _sample(_terrain(body))}
    inventory = body.inventory()
    made = _face(body, inventory)
    is_whole = made.edges or inventory.class_of(made) != "river"
    return {
        "words": _face_in_words(made) if is_whole else "Choose the edges that the river touches",
        "picture": face_picture(made, inventory.terrains),
    }


def _face(body: Body, inventory: Inventory) -> Face:
    masks = (
        mask_of(edge for edge, name in enumerate(NAMES) if name in body.texts(key))
        for key in ("edges", "road", "coast")
    )
    made = Face(parse_terrain(body.text("terrain"), inventory.classes), *masks)
    return made._replace(road=made.road & ~made.edges & ~made.coast)


def _face_in_words(face: Face) -> str:
    """A pattern that has no name goes by its edges as they are drawn."""
    if " shaped " not in (words := face.in_words()):
        return words
    return turn_in_words(face) + f" ({face.terrain})" * (face.terrain != "river")


def _in_words(stack: Stack) -> str:
    words = stack.in_words()
    for side in stack.faces:
        words = words.replace(side.face.in_words(), _face_in_words(side.face), 1)
    return words


def _terrain(body: Body) -> CustomTerrain:
    traits = {key: body.values[key] for key in _TRAITS if body.values.get(key) not in (None, "")}
    return custom_terrain(
        parse_custom_name(body.text("name")), traits | {"like": body.text("like")}
    )


def _sample(terrain: CustomTerrain) -> str:
    return face_picture(
        Face(terrain.name, SHAPES["straight"] * (terrain.like == "river")), (terrain,)
    )


def _changed(body: Body, action: str) -> Inventory:
    inventory = body.inventory()
    if action == "show":
        return inventory
    if action == "box":
        return with_more(inventory, built_in(as_choice(body.text("set"), BUILT_IN_SETS)))
    if action == "add":
        return _with_new_stack(body, inventory)
    if action == "stack":
        changes: dict[str, Any] = {
            key: body.text(key).strip() for key in ("owner", "note") if key in body.values
        }
        changes |= {"count": _count(body)} if "count" in body.values else {}
        if (by := body.values.get("by")) in (-1, 1):
            counts = (
                each.count for each in inventory.stacks if stack_key(each) == body.text("key")
            )
            changes["count"] = max(next(counts, 0) + by, 0)
        return with_stack_changed(inventory, body.text("key"), changes)
    if action == "drop":
        return with_stack_changed(inventory, body.text("key"), None)
    if action == "clear":
        return replace(inventory, stacks=())
    if action == "counted":
        return with_every(inventory, lambda stack: replace(stack, estimate=False))
    if action == "terrain":
        return with_terrain(inventory, (terrain := _terrain(body)).name, terrain)
    if action == "drop-terrain":
        return with_terrain(inventory, body.text("name"), None)
    raise InputError("That is not something that can be done to the tiles.")


def _count(body: Body) -> int:
    try:
        return as_count(str(body.values.get("count", "")))
    except InputError as error:
        raise InputError(named("count") + f": {error}") from None


def _with_new_stack(body: Body, inventory: Inventory) -> Inventory:
    has_tabs = bool(body.values.get("clips"))
    faces = [_face(side, inventory) for side in body.parts("sides") if side.text("terrain")]
    if not faces or any(not face.edges and inventory.class_of(face) == "river" for face in faces):
        raise InputError("Choose the edges that the river touches, or another terrain.")
    sides = [
        str(face) if has_tabs or " shaped " in face.in_words() else face.by_shape()
        for face in faces
    ]
    given = dict(zip(("front", "back"), sides, strict=False))
    given |= {"count": str(_count(body)), "owner": body.text("owner"), "note": body.text("note")}
    stack = replace(stack_of(given, inventory), clips=has_tabs)
    counted = replace(with_counted(inventory, stack, ()), name=inventory.name)
    if counted.total != inventory.total + stack.count:
        body.notices.append(f"Your count replaces the estimate for {_in_words(stack)}.")
    return counted
