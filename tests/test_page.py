"""The page, driven in headless Chromium."""

import json
import os
import random
import re
import shutil
import subprocess
import traceback
from importlib.resources import files

import pytest
from oracles import RULES
from playwright.sync_api import expect, sync_playwright

import hanoi_fast as hf
from hanoi_fast._display.lesson import LEGEND

# What is on the screen, not what the script believes: each disk's peg and height, from its box.
DRAWN_BOARD = """() => {
  const centre = (e) => { const b = e.getBoundingClientRect(); return b.x + b.width / 2; };
  const disks = [...document.querySelectorAll(".disk")]
    .sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y);
  return [...document.querySelectorAll(".rod")].map((peg) => disks
    .filter((disk) => Math.abs(centre(disk) - centre(peg)) < 1).map((disk) => +disk.textContent));
}"""

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
OWN_TAB = {"reduced_motion": "reduce"}  # for a test that changes the clock or the window
MOTION = {"reduced_motion": "no-preference"}
HEBREW = ["אחד", "שני", "גימל"]


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium on PATH; install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def shared_tab(browser):
    return browser.new_page(reduced_motion="reduce")


@pytest.fixture
def visit(browser, shared_tab, tmp_path):
    """Opens a page. Tabs are slow to make, so a test has its own only if it gives settings."""
    faults, paths, tab = [], [], None

    def on_error(error):
        faults.append(error)

    def on_request(request):
        if request.url.partition("#")[0] not in [path.as_uri() for path in paths]:
            faults.append(request)

    def open_page(subject, labels=None, link="", **settings):
        nonlocal tab
        paths.append(path := tmp_path / f"demo{len(paths) or ''}.html")
        hf.show(subject, path, labels=labels)
        if tab is None:
            tab = browser.new_page(**{**OWN_TAB, **settings}) if settings else shared_tab
            tab.on("pageerror", on_error)
            tab.on("request", on_request)
        tab.goto(path.as_uri() + link)
        return tab

    yield open_page
    tab.remove_listener("pageerror", on_error)
    tab.remove_listener("request", on_request)
    if tab is not shared_tab:
        tab.close()
    assert faults == []


def drawn(page):
    return hf.State(page.evaluate(DRAWN_BOARD))


def go_to(page, move):
    page.get_by_label("Go to move").fill(str(move))
    page.keyboard.press("Enter")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def caption(page):
    return page.locator("#caption").inner_text().strip()


def centre(page, peg):
    box = page.locator(".peg").nth(peg).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(10)


def flight(page, disk):
    """Where a disk is drawn at each tenth of the animation that `keep_flights` stopped."""
    return (
        page.locator(".disk")
        .get_by_text(str(disk), exact=True)
        .evaluate("""(disk) => {
      const [flight] = disk.getAnimations();
      return Array.from({ length: 10 }, (_, tenth) => {
        flight.currentTime = flight.effect.getTiming().duration * tenth / 10;
        return disk.getBoundingClientRect().toJSON();
      });
    }""")
    )


def keep_flights(page):
    page.evaluate("""() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...given) {
        const flight = animate.apply(this, given);
        flight.pause();
        return flight;
      };
    }""")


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


def test_pausing_and_speed(visit):
    stop_the_clock(page := visit(solution := hf.solve(10), **OWN_TAB))
    page.get_by_label("Speed").select_option("250 / s")
    click(page, "Play")
    page.clock.run_for(100)
    click(page, "Pause")
    page.clock.run_for(1000)
    assert drawn(page) == solution.state(32)

    page.get_by_label("Speed").select_option("1 / s")
    go_to(page, 1022)
    press(page, "Space")
    page.clock.run_for(300)
    click(page, "Pause")  # during the last move
    page.clock.run_for(3000)
    assert drawn(page) == solution.puzzle.goal
    click(page, "Play")
    assert drawn(page) == solution.state(1)


def test_the_list_of_speeds_leaves_the_keys_to_the_player(visit):
    stop_the_clock(page := visit(solution := hf.solve(3), **OWN_TAB))
    for key, position in ("ArrowRight", 1), ("Space", 2):
        page.get_by_label("Speed").focus()
        page.get_by_label("Speed").select_option("2 / s")
        press(page, key)
        assert drawn(page) == solution.state(position)
        expect(page.get_by_label("Speed")).to_have_value("2 / s")


def test_going_to_a_move_plays_it_and_stepping_back_undoes_it(visit):
    keep_flights(page := visit(solution := hf.solve(4), **MOTION))
    go_to(page, 6)
    assert caption(page) == "Move 6 of 15: disk 2 from C to B"
    xs, ys = zip(*((box["x"], box["y"]) for box in flight(page, 2)), strict=True)
    assert list(xs) == sorted(xs, reverse=True) and len(set(xs)) > 2
    assert min(ys) < min(ys[0], ys[-1])
    press(page, "ArrowLeft")
    assert caption(page) == "Move 6 undone: disk 2 back from B to C"
    first, *_, last = flight(page, 2)
    assert first["x"] < last["x"]
    page.evaluate("document.getAnimations().forEach((flight) => flight.finish())")
    assert drawn(page) == solution.state(5)


def test_any_move_of_the_legend_is_exact(visit, tmp_path):
    page = visit(solution := hf.solve(64))
    assert (tmp_path / "demo.html").stat().st_size < 200_000
    for position in 2**53 + 1, 2**63, 12345678901234567891, 2**64 - 2:
        go_to(page, position)
        assert drawn(page) == solution.state(position)
        page.get_by_role("button", name="Step forward").click()
        assert drawn(page) == solution.state(position + 1)
    go_to(page, 2**64)
    expect(page.locator("#complaint")).to_contain_text("from 0 to 18,446,744,073,709,551,615")
    click(page, "Step back")
    expect(page.locator("#complaint")).to_be_empty()


def test_the_moving_disk_and_the_top_ones_are_readable(visit):
    keep_flights(page := visit(solution := hf.solve(64), **MOTION))
    go_to(page, position := 12345678901234567891)
    sizes = page.locator(".disk").evaluate_all(
        "(disks) => disks.map((disk) => parseFloat(getComputedStyle(disk).fontSize))"
    )[::-1]
    stacks = solution.state(position - 1).stacks + solution.state(position).stacks
    assert min(sizes[stack[-1] - 1] for stack in stacks) >= 14


def test_the_board_fills_the_screen_with_the_controls_in_view(visit):
    page = visit(6, **OWN_TAB)
    for width, height in (800, 600), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert size == [width, height]
        peg = page.locator(".peg").first.bounding_box()
        assert 3 * peg["width"] > 0.55 * width and peg["height"] > 0.55 * height
        for part in "#play", "#move-number", "#code", "#calls":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def traced(code, allowed, *arguments):
    """Run the page's Python, and give each move with the line that each open call is at."""
    moves = []

    def record(source, _, target):
        lines = [frame.lineno for frame in traceback.extract_stack() if frame.filename == "page"]
        moves.append((source, target, lines))

    names = {"print": record, "third_peg": lambda a, c: 3 - a - c}
    names["allowed"] = lambda *pair: pair in allowed
    exec(compile(code, "page", "exec"), names)
    names[re.match(r"def (\w+)", code)[1]](*arguments)
    return moves


@pytest.mark.parametrize(("rule", "call"), [("classic", (3, 0, 1, 2)), ("cyclic", (2, 0, 2))])
def test_the_marked_lines_are_those_that_the_code_runs(visit, rule, call):
    page = visit(solution := hf.solve(call[0], rule=rule))
    in_c = page.locator("#code li").all_text_contents()
    click(page, "Python")
    in_python = page.locator("#code li").all_text_contents()
    moves = traced("\n".join(in_python), [(0, 1), (1, 2), (2, 0)], *call)
    assert [move[:2] for move in moves] == [move[1:] for move in solution]

    def marked(language, code):
        page.get_by_role("button", name=language, exact=True).dispatch_event("click")
        places = page.locator("#calls span").all_text_contents()
        lines = [int(place.split()[-1]) for place in places]
        assert page.locator("#code [aria-current]").text_content() == code[lines[-1] - 1]
        return lines

    def arguments(code, lines):
        return [re.findall(r"(?<!%)\b[abc]\b", code[line - 1]) for line in lines]

    for *_, lines in moves:
        press(page, "ArrowRight")
        assert marked("Python", in_python) == lines
        assert arguments(in_c, marked("C", in_c)) == arguments(in_python, lines)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_code_solves_the_puzzle(visit, tmp_path):
    code = "\n".join(visit(3).locator("#code li").all_text_contents())
    main = "int main(void) { hanoi(4, 'a', 'b', 'c'); }"
    (tmp_path / "page.c").write_text(f"#include <stdio.h>\n{code}\n{main}\n")
    subprocess.run(["cc", "page.c", "-o", "page"], cwd=tmp_path, check=True)
    assert hf.verify(subprocess.check_output(tmp_path / "page", text=True), 4).status == "optimal"


def test_calls_are_whole_and_in_order(visit):
    page = visit(3, link="#move=3", **PHONE)
    calls = ["hanoi(3, A, B, C)", "hanoi(2, A, C, B)", "hanoi(1, C, A, B)"]
    expect(page.locator("#calls code")).to_have_text(calls)

    others = ", ".join("DEFGHIJKLMNOPQRSTUVWXY")
    calls = [
        f"hanoi(3, A, [B, C, {others}], Z)",
        f"hanoi(disks 2–3, A, [C, {others}], Z)",
        f"hanoi(disk 2, A, [Z, {others}], C)",
    ]
    expect(visit(hf.solve(3, pegs=26), link="#move=2").locator("#calls code")).to_have_text(calls)
    assert page.locator("#calls").evaluate("(calls) => calls.scrollWidth <= calls.clientWidth")

    lefts = (
        visit(3, HEBREW)
        .locator("#calls code")
        .evaluate(
            """(code, labels) => labels.map((label) => {
          const [range, at] = [new Range(), code.textContent.indexOf(label)];
          range.setStart(code.firstChild, at);
          range.setEnd(code.firstChild, at + label.length);
          return range.getBoundingClientRect().x;
        })""",
            HEBREW,
        )
    )
    assert lefts == sorted(set(lefts))


def test_every_kind_of_puzzle_is_played_and_named(visit):
    mixed = hf.solve(start=[[5, 2], [4, 1], [3]], goal=[[4], [3, 1], [5, 2]])
    for solution, facts in [
        (hf.solve(0), "Start: no disks"),
        (hf.solve(1), "Start: all on A Goal: all on C Rule: any peg to any other"),
        (hf.solve(30, pegs=6), "Goal: all on F"),
        (hf.solve(3, pegs=4, rule="linear"), "Rule: only between neighbouring pegs"),
        (hf.solve(5, rule="cyclic")[20:90], "C to A Excerpt: moves 21 to 90 of 163"),
        (hf.solve(4)[7:7], "Excerpt: the position after 7 of 15 moves"),
        (mixed, "Start: 2, 5 on A; 1, 4 on B; 3 on C Goal: 4 on A;"),
    ]:
        page = visit(solution)
        said = " ".join(page.locator("#facts").inner_text().split())
        assert facts.replace(":", "") in said and ("Excerpt" in said) == ("Excerpt" in facts)
        assert drawn(page) == solution.state(0)
        for position in {solution.length // 3, solution.length} - {0}:
            page.get_by_label("Position").fill(str(position))
            assert drawn(page) == solution.state(position)


def test_choosing_the_number_of_disks(visit):
    page = visit(3)
    click(page, "One disk more")
    assert drawn(page) == hf.solve(4).state(0)
    for typed in "101", "70":
        page.get_by_label("Disks", exact=True).fill(typed)
        press(page, "Enter")
        assert ("1 to 100" in page.locator("#size-complaint").inner_text()) == (typed == "101")
    go_to(page, 3**40)
    page.reload()
    assert drawn(page) == hf.solve(70).state(3**40)
    expect(page.get_by_role("heading", level=1)).to_have_text("Tower of Hanoi: 70 disks")
    expect(visit(hf.solve(3, rule="cyclic")).locator("#size")).to_be_hidden()


def test_the_link_keeps_the_place(visit):
    page = visit(solution := hf.solve(4))
    press(page, *["ArrowRight"] * 3)
    click(page, "Python")
    page.reload()
    assert page.url.endswith("#move=3&code=Python") and drawn(page) == solution.state(3)
    expect(page.locator("#code")).to_contain_text("def hanoi")
    click(page, "Play by hand")
    press(page, *"acab")
    page.reload()
    assert drawn(page) == hf.State([[4, 3], [2], [1]])
    press(page, "Backspace")
    assert drawn(page) == hf.State([[4, 3, 2], [], [1]])
    for link, stacks in [
        ("move=99&disks=0&code=constructor", [[], [], [4, 3, 2, 1]]),
        ("game=ABABAC", [[4, 3, 2], [1], []]),  # as far as it is legal
        ("game=AZ<b>&move=-1&disks=%", [[4, 3, 2, 1], [], []]),
    ]:
        assert drawn(visit(solution, link=f"#{link}")) == hf.State(stacks)


def test_the_link_catches_up_with_fast_play(visit):
    stop_the_clock(page := visit(5, **OWN_TAB))
    press(page, *"++++", "Space")
    page.clock.run_for(2000)
    assert page.evaluate("location.hash") == "#move=31"


def test_the_lesson_is_folded_away(visit):
    page = visit(3)
    expect(rule := page.get_by_text("Never put a disk on a smaller one.")).to_be_hidden()
    click(page, "Lesson")
    expect(rule).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text(LEGEND.paragraphs[0].replace("^", ""))
    press(page, "ArrowRight", "Escape")
    expect(rule).to_be_hidden()
    assert caption(page) == "Start"


def test_a_mistake_is_a_step_that_one_reaches(visit):
    page = visit(verdict := hf.verify("A->C\nA->B\nC->B\nA->B\n", 3))
    for position, is_reached in (3, False), (4, True):
        page.get_by_label("Position").fill(str(position))
        assert drawn(page) == verdict.state
        expect(page.locator("#arrow.mistake")).to_be_visible(visible=is_reached)
        expect(page.locator("#verdict")).to_be_visible(visible=is_reached)
    expect(page.get_by_role("status")).to_contain_text("puts disk 3 on the smaller disk 1")
    press(page, "ArrowLeft")
    assert caption(page) == "Move 3: disk 1 from C to B"

    press(visit(verdict := hf.verify(list(hf.solve(2)), 3)), "End")
    assert verdict.notes
    expect(page.locator("#notes li")).to_have_text(list(verdict.notes))
    press(visit(hf.verify([(1, 7, 9)], 3)), "End")
    assert caption(page) == "Move 1 is illegal"


def test_a_game_with_the_mouse(visit):
    page = visit(3)
    click(page, "Play by hand")

    def play(*pegs):
        for peg in pegs:
            page.mouse.click(*centre(page, peg))

    play(1)
    assert caption(page) == "Peg B is empty."
    play(0, 1, 0, 1)
    assert caption(page) == "Disk 2 cannot go on the smaller disk 1."
    assert drawn(page) == hf.State([[3, 2], [1], []])
    click(page, "Undo")
    click(page, "Hint")
    assert caption(page) == "Move disk 1 from A to C. The goal is 7 moves away."
    page.mouse.move(*centre(page, 0))
    page.mouse.down()
    page.mouse.move(*centre(page, 2), steps=2)
    page.mouse.up()
    expect(page.locator("#tally")).to_have_text("Your moves: 1 · fewest possible: 7")
    for _, source, target in hf.solve(3)[1:]:
        play(source, target)
    assert caption(page) == "Solved in 7 moves! No way is shorter."
    assert drawn(page) == hf.Puzzle(3).goal
    click(page, "Restart")
    assert drawn(page) == hf.Puzzle(3).start


def test_a_game_by_touch(visit):
    page = visit(1, **PHONE)
    page.get_by_role("button", name="Play by hand").tap()
    for peg in 0, 1, 1, 2:
        page.touchscreen.tap(*centre(page, peg))
    assert caption(page) == "Solved in 2 moves! It can be done in 1."


def test_a_game_by_keys_under_a_rule(visit):
    page = visit(hf.solve(2, rule="cyclic"), "LMR", link="#game=")
    press(page, "l", "R")
    assert caption(page) == "The rule forbids a move from L to R."
    press(page, "1", "Escape", "1", "2", "ArrowRight", "ArrowRight", "Space", "ArrowRight", "Enter")
    assert drawn(page) == hf.State([[2], [], [1]])


def test_show_me_plays_the_rest_and_keeps_the_game(visit):
    stop_the_clock(page := visit(3, link="#game=AB", **OWN_TAB))
    rest = hf.solve(start=[[3, 2], [1], []])
    click(page, "Show me from here")
    for position in range(1, rest.length + 1):
        assert drawn(page) == rest.state(position)
        page.clock.run_for(1000)
    page.reload()
    assert caption(page).startswith("Move 8 of 8")
    click(page, "Play by hand")
    assert drawn(page) == rest.state(0)


# Follows each game's link, and asks for a hint.
HINTS = """(games) => games.map((game) => {
  history.replaceState(null, "", `#game=${game}`);
  dispatchEvent(new Event("hashchange"));
  document.getElementById("hint").click();
  return document.getElementById("caption").textContent.trim();
})"""


def game_of(moves):
    return "".join(chr(65 + peg) for move in moves for peg in move[1:])


def wander(chance, puzzle, moves):
    """A random game that stays short of the goal, and the position that it ends in."""
    made, state = [], puzzle.start
    for _ in range(moves):
        move = chance.choice(state.moves(puzzle.rule))
        if (after := state.after(move, puzzle.rule)) != puzzle.goal:
            state, made = after, [*made, move]
    return made, state


# The page's own solver with no page around it, which is quick enough to try every rule.
ROUTES = """(rules) => rules.map(([allowed, ends]) => {
  const data = { labels: [..."ABC"], allowed, shapes: [], plans: [] };
  const document = { getElementById: () => ({ textContent: JSON.stringify(data) }) };
  %s
  return JSON.parse(ends).map(([start, goal]) => {
    const plan = routeOnThreePegs(start, goal);
    const moves = [0n, plan.length / 2n].map((index) => descend(plan, start, index).move);
    return `${plan.length} ${moves.map((move) => [move.largest, move.source, move.target])}`;
  });
})"""


def test_the_scripts_routes_are_pythons_under_every_rule(shared_tab):
    chance, asked, expected = random.Random(3), [], []
    for rule in RULES:
        sizes = [*range(1, 9)] * 5 + [40]
        ends = [[chance.choices(range(3), k=disks) for _ in "ab"] for disks in sizes]
        ends = [pair for pair in ends if pair[0] != pair[1]]
        asked.append([[divmod(at, 3) in rule for at in range(9)], json.dumps(ends)])
        expected.append([])
        for start, goal in (map(hf.State.from_positions, pair) for pair in ends):
            route = hf.solve(start=start, goal=goal, rule=rule)
            moves = ",".join(map(str, [*route[0], *route[route.length // 2]]))
            expected[-1].append(f"{route.length} {moves}")
    folder = files("hanoi_fast._display.page")
    scripts = [
        (folder / f"{name}.js").read_text("utf-8") for name in ("scene", "plan", "three-pegs")
    ]
    assert shared_tab.evaluate(ROUTES % "".join(scripts), asked) == expected


@pytest.mark.parametrize("rule", ["classic", [(0, 1), (1, 2), (2, 0), (0, 2)]])
def test_hints_on_three_pegs_are_pythons(visit, rule):
    chance = random.Random(3)
    puzzle = hf.Puzzle(start=[[5, 2], [4, 1], [3]], goal=[[4], [3, 1], [5, 2]], rule=rule)
    games = [wander(chance, puzzle, chance.randrange(200)) for _ in range(10)]
    hints = visit(puzzle).evaluate(HINTS, [game_of(made) for made, _ in games])
    for (_, state), hint in zip(games, hints, strict=True):
        rest = hf.solve(start=state, goal=puzzle.goal, rule=rule)
        assert hinted(hint) == (rest[0].disk, game_of(rest[:1]), rest.length)


def hinted(hint):
    disk, source, target, left = re.match(r"Move disk (\d+) from (.) to (.)\D+(\S+)", hint).groups()
    return int(disk), source + target, int(left.replace(",", ""))


def test_hints_on_more_pegs_are_given_where_they_are_known(visit):
    chance = random.Random(4)
    for puzzle in hf.Puzzle(5, pegs=4, rule="cyclic"), hf.Puzzle(5, pegs=5):
        games = [wander(chance, puzzle, 40) for _ in range(8)]
        hints = visit(puzzle).evaluate(HINTS, [game_of(made) for made, _ in games])
        for (_, state), (disk, pegs, left) in zip(games, map(hinted, hints), strict=True):
            after = state.after((disk, *pegs), puzzle.rule)
            counts = [hf.count(start=each, rule=puzzle.rule) for each in (state, after)]
            assert counts == [left, left - 1]
    for pegs, words in (4, "The goal is"), (6, "best known"):
        solution = hf.solve(20, pegs=pegs)
        astray = next(peg for peg in "BC" if peg != game_of(solution[:1])[1])
        on, off = visit(solution).evaluate(HINTS, [game_of(solution[:30]), f"A{astray}"])
        assert hinted(on) == (solution[30].disk, game_of(solution[30:31]), solution.length - 30)
        assert words in on and off.startswith("No best move is known from here.")


def test_labels_stay_text_on_a_dark_phone(visit):
    labels = ["</script><!--", "</noscript><img src=x>", "$title &amp;"]
    page = visit(64, labels, color_scheme="dark", **PHONE)
    go_to(page, 2**63 + 1)
    expect(page.locator(".label")).to_have_text(labels)
    for part in "#caption", "#calls":
        expect(page.locator(part)).to_contain_text(labels[1])
    expect(page.locator("#facts")).to_contain_text(labels[0])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 27)")
    click(page, "Play by hand")
    press(page, "1", "2")
    assert caption(page) == f"Move 1: disk 1 from {labels[0]} to {labels[1]}"
    assert page.url.endswith("#game=AB") and page.locator("img").count() == 0
