"""My tiles."""

from dataclasses import replace
from typing import Any

from mightytiles.api import stocktaking
from mightytiles.api.inventories import stack_of, with_count_changed, with_every, with_more
from mightytiles.api.workbench import face_picture
from mightytiles.errors import InputError
from mightytiles.files.inventory.as_toml import custom_terrain, inventory_toml
from mightytiles.files.inventory.whole import (
    BUILT_IN_SETS,
    built_in,
    no_tiles_found,
    parse_inventory,
)
from mightytiles.grid.edges import NAMES, mask_of
from mightytiles.tiles.face import Face
from mightytiles.tiles.inventory import Inventory
from mightytiles.tiles.notation import parse_custom_name, parse_terrain
from mightytiles.tiles.terrain import PICTURES
from mightytiles.values import as_choice
from mightytiles.web.body import Body


def tiles(body: Body) -> dict[str, Any]:
    inventory = _changed(body, body.text("action") or "show")
    inventory.check_limits("My tiles")
    return {
        "inventory": inventory_toml(inventory),
        "total": inventory.total,
        "capacity": stocktaking.capacity(inventory),
        "warnings": stocktaking.warnings_for(inventory) if inventory.total else [],
        "terrains": list(inventory.classes),
        "pictures": [name for name in PICTURES if name != "river"],
        "stacks": [
            {
                "count": stack.count,
                "words": stack.in_words(),
                "details": "; ".join(filter(None, [stack.owner, stack.note])),
                "estimate": stack.estimate,
                "pictures": [
                    face_picture(written.face, inventory.terrains) for written in stack.faces
                ],
            }
            for stack in inventory.stacks
        ],
    }


def face(body: Body) -> dict[str, Any]:
    """A face as it is being made, with its edges to click."""
    inventory = body.inventory()
    masks = (
        mask_of(edge for edge, name in enumerate(NAMES) if name in body.texts(key))
        for key in ("edges", "road", "coast")
    )
    made = Face(parse_terrain(body.text("terrain"), inventory.classes), *masks)
    made = made._replace(road=made.road & ~made.edges & ~made.coast)
    is_whole = made.edges or inventory.class_of(made) != "river"
    return {
        "face": made.by_shape(),
        "words": made.in_words() if is_whole else "Click the edges that the river touches",
        "picture": face_picture(made, inventory.terrains, edges_to_click=True),
    }


def _changed(body: Body, action: str) -> Inventory:
    if action == "open":
        opened = parse_inventory(reading := body.upload())
        if not opened.stacks and not opened.terrains:
            raise InputError(no_tiles_found(reading.name))
        body.notices += reading.notices
        return opened
    inventory = body.inventory()
    if action == "show":
        return inventory
    if action in ("count", "drop"):
        by = body.number("by", least=-1) or 0 if action == "count" else None
        return with_count_changed(inventory, body.number("row") or 0, by)
    if action == "counted":
        return with_every(inventory, lambda stack: replace(stack, estimate=False))
    return with_more(inventory, _addition(body, action, inventory))


def _addition(body: Body, action: str, inventory: Inventory) -> Inventory:
    if action == "box":
        return built_in(as_choice(body.text("set"), BUILT_IN_SETS))
    if action == "terrain":
        chosen = (key for key in ("color", "picture", "special", "town") if body.values.get(key))
        traits = {key: body.values[key] for key in chosen} | {"like": body.text("like")}
        return Inventory(terrains=(custom_terrain(parse_custom_name(body.text("name")), traits),))
    if action == "add":
        given = {key: body.text(key) for key in ("count", "front", "back", "owner")}
        return Inventory((stack_of(given, inventory),))
    raise InputError("That is not something that can be done to the tiles.")
