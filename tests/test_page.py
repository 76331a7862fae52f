"""The page, driven in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import hanoi_fast as hf

# What is on the screen, not what the script believes: each disk's peg and height, from its box.
DRAWN_BOARD = """() => {
  const centre = (e) => { const b = e.getBoundingClientRect(); return b.x + b.width / 2; };
  const disks = [...document.querySelectorAll(".disk")]
    .sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y);
  return [...document.querySelectorAll(".peg")].map((peg) => disks
    .filter((disk) => Math.abs(centre(disk) - centre(peg)) < 1).map((disk) => +disk.textContent));
}"""


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH; install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    faults, pages = [], []

    def open_page(subject, labels=None, **context):
        hf.show(subject, path := tmp_path / "demo.html", labels=labels)
        pages.append(page := browser.new_page(**{"reduced_motion": "reduce", **context}))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def drawn(page):
    return hf.State(page.evaluate(DRAWN_BOARD))


def go_to(page, move):
    page.get_by_label("Go to move").fill(str(move))
    page.get_by_role("button", name="Go", exact=True).click()


def test_buttons_and_scrubber(visit):
    page = visit(solution := hf.solve(4))
    for button, position in [
        ("Step back", 0),
        ("Step forward", 1),
        ("Step forward", 2),
        ("Step back", 1),
        ("Go to the end", 15),
        ("Step forward", 15),
        ("Go to the start", 0),
    ]:
        page.get_by_role("button", name=button).click()
        assert drawn(page) == solution.state(position)
    page.get_by_label("Position").fill("8")
    assert drawn(page) == solution.state(8)
    expect(page.get_by_role("status")).to_have_text("Move 8 of 15: disk 4 from A to C")


def test_keys(visit):
    page = visit(solution := hf.solve(4))
    for key, position in ("ArrowRight", 1), ("End", 15), ("ArrowLeft", 14), ("Home", 0):
        page.keyboard.press(key)
        assert drawn(page) == solution.state(position)
    page.get_by_role("button", name="Step forward").click()
    for key in "+++++-":
        page.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("30 / s")
    page.keyboard.press("Space")
    expect(page.locator("#caption")).to_contain_text("Move 15 of 15")
    assert drawn(page) == solution.puzzle.goal


def test_play_pause_and_speed(visit):
    page = visit(solution := hf.solve(20))
    page.get_by_label("Speed").select_option("250 / s")
    page.get_by_role("button", name="Play").click()
    page.wait_for_timeout(300)
    page.get_by_role("button", name="Pause").click()
    position = int(page.locator("#caption").inner_text().split()[1].replace(",", ""))
    page.wait_for_timeout(100)
    assert position > 0 and drawn(page) == solution.state(position)


def test_a_disk_lifts_travels_and_drops(visit):
    page = visit(solution := hf.solve(3), reduced_motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.keyboard.press("ArrowRight")
    path = []
    for _ in range(18):
        path.append(page.locator('[data-disk="1"]').bounding_box())
        page.clock.run_for(50)
    xs, ys = [box["x"] for box in path], [box["y"] for box in path]
    assert xs == sorted(xs) and len(set(xs)) > 4
    assert min(ys) < ys[0] < ys[-1]
    assert drawn(page) == solution.state(1)


def test_any_move_of_the_legend_is_exact(visit, tmp_path):
    page = visit(solution := hf.solve(64))
    assert (tmp_path / "demo.html").stat().st_size < 200_000
    for position in 2**53 + 1, 2**63, 12345678901234567891, 2**64 - 2:
        go_to(page, position)
        assert drawn(page) == solution.state(position)
        page.get_by_role("button", name="Step forward").click()
        assert drawn(page) == solution.state(position + 1)
    go_to(page, 2**64)
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 18,446,744,073,709,551,615")


def test_call_stack(visit):
    page = visit(hf.solve(3))
    go_to(page, 3)
    calls = ["hanoi(3, A, B, C)", "hanoi(2, A, C, B)", "hanoi(1, C, A, B)"]
    expect(page.locator("#calls code")).to_have_text(calls)
    expect(page.locator("#calls [aria-current]")).to_have_text(["1", "3"])
    expect(page.locator("#steps [aria-current]")).to_have_text("3. Move disk 1 from C to B")


@pytest.mark.parametrize(
    "solution",
    [
        hf.solve(0),
        hf.solve(1),
        hf.solve(30, pegs=6),
        hf.solve(5, rule="cyclic")[20:90],
        hf.solve(start=[[5, 2], [4, 1], [3]], goal=[[4], [3, 1], [5, 2]]),
    ],
    ids=["empty", "one", "pegs", "cyclic", "mixed"],
)
def test_every_kind_of_puzzle(visit, solution):
    page = visit(solution)
    for position in 0, solution.length // 3, solution.length:
        page.get_by_label("Position").fill(str(position))
        assert drawn(page) == solution.state(position)


def test_a_replay_stops_on_the_mistake(visit):
    page = visit(verdict := hf.verify("A->C\nA->B\nC->B\nA->B\n", 3))
    expect(page.locator("#board .mistake")).to_be_hidden()
    page.keyboard.press("End")
    assert drawn(page) == verdict.state
    expect(page.locator("#board .mistake")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("puts disk 3 on the smaller disk 1")


def test_labels_stay_text_on_a_dark_phone(visit):
    labels = ["</script><!--", "<img src=x>", "$title &amp;"]
    page = visit(64, labels, viewport={"width": 360, "height": 700}, color_scheme="dark")
    go_to(page, 2**63 + 1)
    expect(page.locator(".label")).to_have_text(labels)
    expect(page.locator("#caption")).to_contain_text(labels[1])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")
