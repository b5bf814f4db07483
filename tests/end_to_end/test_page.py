"""Each job as a user would do it, in Chromium. Any console error fails the test."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from mightytiles import read_inventory, read_layout, validate
from tests.support.helpers import CASES, LAYOUTS, ROOT, inventory_in, layout_of, program, text_of
from tests.support.printed import pages_of
from tests.support.server import QUIET
from tests.support.shortcut import moved_shortcut


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        expect.set_options(timeout=60_000)
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


class User:
    def __init__(self, page, folder):
        self.page, self.folder, self.errors = page, folder, []
        page.on(
            "console", lambda message: message.type == "error" and self.errors.append(message.text)
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def wait(self):
        expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")

    def go(self, view):
        self.page.get_by_role("navigation").get_by_role("link", name=view).click()

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name).first.click()
            self.wait()

    def fill(self, label, text):
        self.page.get_by_label(label).locator("visible=true").first.fill(text)

    def cell(self, label):
        return self.page.locator("#map [data-cell]").filter(has_text=f"{label} ")

    def click(self, *labels):
        for label in labels:
            self.cell(label).click()
            self.wait()

    def open(self, label, path):
        self.page.get_by_label(label).set_input_files(path)
        self.wait()

    def open_with_one_box(self, path):
        self.press("Add a box")
        self.go("Check a map")
        self.open("Open a layout", path)

    def save(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        download.value.save_as(path := self.folder / download.value.suggested_filename)
        return path

    def layout(self):
        self.go("Print")
        return read_layout(self.save("Layout file"))

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)


@pytest.fixture
def user(browser, server, tmp_path, request):
    context = browser.new_context(**getattr(request, "param", {}))
    visitor = User(context.new_page(), tmp_path)
    visitor.page.goto(server.address)
    visitor.wait()
    yield visitor
    context.close()
    assert visitor.errors == []


def test_entering_a_bridge_a_coast_and_a_town(user):
    user.fill("Terrain name", "Dark Tower")
    user.page.get_by_label("Picture").select_option("tower")
    user.page.get_by_label("A town").check()
    user.press("Add this terrain")
    user.page.get_by_label("Back terrain").select_option("dark-tower")
    for side, pen, edges in (
        ("front", "River", "E W NE"),
        ("front", "Road", "NE SW"),
        ("back", "Coast", "W"),
    ):
        user.page.locator(f"#{side}-face").get_by_role("radio", name=pen).check()
        for edge in edges.split():
            user.wait()
            user.page.locator(f"#{side}-face [data-cell={edge}]").click()
    user.wait()
    user.press("Add these tiles")
    inventory = read_inventory(user.save("Save my tiles"))
    assert [*map(str, inventory.stacks[0].faces)] == ["river:E-W+road:NE-SW", "dark-tower+coast:W"]
    [terrain] = inventory.terrains
    assert (terrain.picture, terrain.town, terrain.special, terrain.color) == (
        "tower",
        True,
        False,
        None,
    )


def test_entering_tiles_then_printing_a_map(user):
    user.press(
        "Add a box", "One fewer mountain", "One more swamp / farmland", "These counts are right"
    )
    user.fill("Terrain name", "Ruins")
    user.press("Add this terrain")
    for edge in ("W", "NE", "SE"):
        user.page.locator(f"#front-face [data-cell={edge}]").click()
        user.wait()
    user.page.get_by_label("Back terrain").select_option("ruins")
    user.fill("How many", "2")
    user.fill("Owner", "<b>R&D")
    user.press("Add these tiles")
    user.sees("#stacks", "<b>R&D")
    inventory = read_inventory(user.save("Save my tiles"))
    assert [stack.count for stack in inventory.stacks] == [*[6] * 6, 7, 5, 2]
    assert inventory.stacks[-1].in_words() == "river fork / ruins"
    user.go("Make a map")
    user.fill("Players", "5")
    user.fill("Title", "<img src=x>")
    user.press("Make the map")
    user.sees("#map-title", "<img src=x>")
    user.sees("#fairness", "Land spread")
    user.go("Print")
    pages = pages_of(user.save("Download the PDF"))
    assert pages[0].startswith("<img src=x>")
    assert "Bring 2 tiles from <b>R&D" in pages[1]
    assert user.save("Picture (PNG)").read_bytes().startswith(b"\x89PNG")
    assert "- [ ] 50. " in text_of(user.save("Checklist"))


def test_choosing_locking_and_rerolling(user):
    user.go("Make a map")
    user.page.get_by_label("Method").select_option("world")
    user.page.get_by_role("combobox", name="Rain").select_option("wet")
    user.fill("Seed", "30")
    user.press("Show 6", "Seed 33")
    chosen = user.layout()
    assert (chosen.provenance.made.seed, chosen.provenance.made.options["climate"]) == (33, "wet")
    user.go("Make a map")
    user.click("C3", "D3", "D4")
    user.press("Reroll the rest")
    rerolled = user.layout().grid
    assert rerolled != chosen.grid
    assert all(rerolled[cell] == chosen.grid[cell] for cell in ("C3", "D3", "D4"))


def test_checking_and_repairing_a_map(user):
    user.open_with_one_box(CASES / "river-turned-wrong.txt")
    user.sees(
        "#problems", validate(read_layout(CASES / "river-turned-wrong.txt")).problems[0].message
    )
    user.press("Repair")
    user.sees("#preview", "C2: turn river:SE-NW to river:E-W")
    user.press("Cancel")
    user.sees("#verdict", "Not legal")
    user.press("Repair", "Make these changes")
    expect(user.page.locator("#verdict")).to_have_text("Legal.")
    user.press("Undo")
    user.sees("#verdict", "Not legal")
    user.press("Redo", "Swap")
    user.click("A1", "B1")
    user.press("Remove")
    user.click("E4")
    grid = user.layout().grid
    assert (grid["A1"], grid["B1"], grid["C2"], "E4" in grid) == (
        "farmland",
        "woods",
        "river:E-W",
        False,
    )
    assert "19 tiles" in pages_of(user.save("Download the PDF"))[0]


@pytest.mark.parametrize(
    "user", [{"viewport": {"width": 360, "height": 740}, "has_touch": True}], indirect=True
)
def test_painting_an_outline_on_a_phone(user):
    user.press("Add a box")
    user.go("Check a map")
    user.fill("Tiles in it", "7")
    user.press("Start from this outline", "mountain 6 left")
    user.cell("B1").tap()
    user.sees("#palette", "mountain5 left")
    user.page.locator("#map .beside").first.tap()
    user.sees("#summary", "8 tiles")
    user.press("Fill the empty cells")
    user.sees("#verdict", "Legal")
    assert list(user.layout().grid.values()).count("mountain") >= 2
    for view in ("My tiles", "Make a map", "Check a map", "Keep a map", "Print"):
        user.go(view)
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_editing_by_keyboard(user):
    user.open_with_one_box(LAYOUTS / "river-valley.txt")
    user.press("swamp")
    user.page.locator("#map").focus()
    for key in ("ArrowRight", "Enter", "f", "ArrowDown", "t", "t", "Control+z"):
        user.page.keyboard.press(key)
    user.wait()
    expect(user.cell("A1")).to_have_text("A1 farmland")
    user.sees("#cursor", "A2 river:SE-NW")


def test_keeping_a_map_and_building_it(user):
    user.open_with_one_box(LAYOUTS / "campaign.toml")
    user.go("Keep a map")
    user.press("Blue")
    user.click("C4")
    user.press("Castle")
    user.click("C4")
    user.fill("Place name", "<i>Ford")
    user.press("Save name and note")
    user.sees("#holdings", "C4 <i>Ford")
    user.fill("Players in all", "3")
    user.press("Grow", "Make these changes")
    user.sees("#summary", "3 players")
    layout = user.layout()
    assert vars(layout.campaign.holdings[layout.tile_at("C4")]) == {
        "held_by": "Blue",
        "markers": ("castle",),
        "name": "<i>Ford",
        "note": "",
    }
    assert "Who holds what" in pages_of(user.save("Download the PDF"))[1]
    user.press("Build on screen", "Next", "Next", "Back")
    user.sees("#step-heading", "2. B1 woods")


def test_locks_names_and_print_options_stay_put(user):
    user.open_with_one_box(LAYOUTS / "river-valley.txt")
    user.go("Make a map")
    user.click("C3")
    user.go("Check a map")
    user.press("woods")
    user.page.locator("#map .beside").nth(2).click()
    user.sees("#message", "A1 is now A3")
    expect(user.page.locator("#map .locked")).to_have_text("C5 swamp")
    user.go("Keep a map")
    user.click("C5")
    user.fill("Place name", "Mire")
    user.click("A3")
    user.sees("#holdings", "C5 Mire")
    user.fill("New player", "Bleu")
    user.press("Add player", "Bleu", "Remove the chosen player")
    user.fill("Players in all", "9")
    user.press("Grow")
    user.sees("#message", "Add a box under My tiles, or set “Tiles to add” to 27")
    assert user.layout().players == ()
    user.page.get_by_label("Build order").select_option("rivers")
    user.page.reload()
    expect(user.page.get_by_label("Build order")).to_have_value("rivers")


def test_work_survives_a_bad_upload_a_restart_and_a_reload(user, server):
    user.press("Add a box")
    user.open("Open an inventory", LAYOUTS / "river-valley.txt")
    user.sees("#message", "this is a layout")
    user.go("Make a map")
    user.press("Make the map")
    before = user.layout()
    user.go("Check a map")
    user.open("Open a layout", CASES / "misspelt.txt")
    user.sees("#message", "Did you mean mountain?")
    server.stop()
    user.press("mountain")
    user.click("C3")
    user.sees("#message", "Your work is safe")
    assert all("ERR_CONNECTION" in error for error in user.errors)
    user.errors.clear()
    server.start()
    user.page.reload()
    user.wait()
    assert user.layout() == before
    user.go("My tiles")
    user.sees("#capacity", "48 tiles")


def test_the_work_that_format_1_kept_in_the_browser_opens_whole(user):
    stored = json.loads(text_of(ROOT / "tests" / "format1" / "browser-storage.json"))
    work = json.loads(stored["mightytiles"])
    user.page.evaluate("(items) => Object.assign(localStorage, items)", stored)
    user.page.reload()
    user.wait()
    assert read_inventory(user.save("Save my tiles")) == inventory_in(work["inventory"], "t.toml")
    assert user.layout() == layout_of(work["layout"], name="layout.toml")
    expect(user.page.get_by_label("Paper")).to_have_value("letter")
    expect(user.page.get_by_label("Black and white")).to_be_checked()
    user.press("Build on screen")
    user.sees("#step-heading", "4. C3 woods")
    user.page.keyboard.press("Escape")
    user.go("Make a map")
    expect(user.page.locator("#map .locked")).to_have_text(["C5 ruins", "D6 plains"])
    user.press("Redo")
    assert user.layout() == layout_of(work["redo"][-1]["layout"], name="layout.toml")
    user.press("Undo", "Undo")
    assert user.layout() == layout_of(work["undo"][-1]["layout"], name="layout.toml")


def test_a_moved_page_says_so_and_quits(user, monkeypatch):
    expect(user.page.locator("#moved")).to_be_hidden()
    with moved_shortcut(monkeypatch) as (usual, address):
        user.page.goto(address)
        expect(user.page.locator("#moved")).to_be_visible()
        user.sees("#moved", usual)
        user.press("Quit")
        expect(user.page.get_by_text("mightytiles has stopped")).to_be_visible()
        expect(user.page.locator("main")).to_be_hidden()
