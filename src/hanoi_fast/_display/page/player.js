
// The player. `position` counts the moves made, the one in the air included.

const byId = (id) => document.getElementById(id);
const [first, last] = [BigInt(scene.first), BigInt(scene.last)];
const total = origin + root.length;
const SPEEDS = [0.5, 1, 2, 4, 8, 30, 250, 2000]; // moves a second
const FASTEST_FLIGHT = 8;
const MOST_STEPS = 7;
const notches = last - first < 10000n ? last - first : 10000n;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const disks = new Map([...document.querySelectorAll(".disk")].map((g) => [+g.dataset.disk, g]));
const mistakeMark = document.querySelector("#board .mistake");

let position = first;
let playing = false;
let flight = null; // { disk, path, began, duration }
let due = 0; // when the next move is to start
let frame = 0;

const speed = () => SPEEDS[byId("speed").selectedIndex];
const spelled = (number) => number.toLocaleString("en");

function element(tag, text, isCurrent = false) {
  const made = document.createElement(tag);
  made.textContent = text;
  if (isCurrent) made.setAttribute("aria-current", "step");
  return made;
}

function place(disk, [x, y]) {
  disks.get(disk).setAttribute("transform", `translate(${x} ${y})`);
}

function drawBoard(stacks) {
  stacks.forEach((stack, peg) => {
    stack.forEach((disk, level) => place(disk, [scene.pegX[peg], scene.levelY[level]]));
  });
  const summary = stacks.map((stack, peg) => `${scene.labels[peg]}: ${stack.join(", ") || "empty"}`);
  document.querySelector("#board svg").setAttribute("aria-label", summary.join("; "));
}

function drawCaption(move) {
  let text = position ? `After move ${spelled(position)}` : "Start";
  if (move) {
    text = `Move ${spelled(position)} of ${spelled(total)}: disk ${move.largest} `
      + `from ${scene.labels[move.source]} to ${scene.labels[move.target]}`;
  }
  const atMistake = Boolean(mistakeMark) && position === last && !flight;
  if (atMistake) text = `Move ${spelled(last + 1n)} is illegal`;
  if (mistakeMark) mistakeMark.style.display = atMistake ? "" : "none";
  byId("caption").classList.toggle("mistake", atMistake);
  byId("caption").textContent = total > 99999n ? text.replace(": ", ":\n") : text;
  byId("scrubber").setAttribute("aria-valuetext", text);
  // A screen reader cannot keep up with fast play.
  if (!playing || speed() <= 1) byId("announcer").textContent = atMistake ? scene.outcome : text;
}

function drawCalls(move, calls) {
  const stack = move ? [...calls] : [{ node: root, step: -1 }];
  const { node, step } = stack.at(-1) ?? { node: root, step: 0 };
  const steps = node.parts.length ? node.parts : [node];
  const from = Math.max(0, Math.min(step - 3, steps.length - MOST_STEPS));
  byId("current-call").textContent = node.call ?? "";
  byId("steps").replaceChildren(...steps.slice(from, from + MOST_STEPS).map(
    (part, at) => element("li", `${from + at + 1}. ${part.step}`, from + at === step),
  ));
  if (move?.call) stack.push({ node: move, step: -1 });
  byId("calls").replaceChildren(...stack.map(({ node, step }) => {
    const row = element("li", "");
    const marks = node.parts.length > 5 ? [step].filter((at) => at >= 0) : [...node.parts.keys()];
    row.append(element("code", node.call), ...marks.map((at) => element("span", at + 1, at === step)));
    return row;
  }));
  byId("calls").scrollTop = byId("calls").scrollHeight;
}

function draw() {
  const { move, calls, after } = moment(position);
  drawBoard(after);
  drawCaption(move);
  if (!scene.outcome) drawCalls(move, calls);
  byId("scrubber").value = notches ? Number((position - first) * notches / (last - first)) : 0;
  byId("play").textContent = playing ? "Pause" : "Play";
  if (flight) place(flight.disk, flight.path[0]);
  cancelAnimationFrame(frame);
  if (flight || playing) frame = requestAnimationFrame(tick);
}

/** Lift, travel and drop the disk of the move that leads to `to`, or of its undoing. */
function flightOf(to, isUndone) {
  const { move, before, after } = moment(to);
  const [x, nextX] = [scene.pegX[move.source], scene.pegX[move.target]];
  const path = [
    [x, scene.levelY[before[move.source].length - 1]],
    [x, scene.flightY],
    [nextX, scene.flightY],
    [nextX, scene.levelY[after[move.target].length - 1]],
  ];
  if (isUndone) path.reverse();
  return { disk: move.largest, path, began: performance.now(), duration: 800 / speed() };
}

function along(path, progress) {
  const legs = path.slice(1).map(([x, y], at) => Math.hypot(x - path[at][0], y - path[at][1]));
  let left = (1 - Math.cos(Math.PI * progress)) / 2 * legs.reduce((sum, leg) => sum + leg);
  for (const [at, leg] of legs.entries()) {
    if (left < leg) return path[at].map((from, axis) => from + (path[at + 1][axis] - from) * left / leg);
    left -= leg;
  }
  return path.at(-1);
}

function goTo(wanted, mayFly = true) {
  const to = wanted < first ? first : wanted > last ? last : wanted;
  const isNext = to - position === 1n || position - to === 1n;
  const flies = mayFly && isNext && !calm.matches && speed() <= FASTEST_FLIGHT;
  flight = flies ? flightOf(to > position ? to : position, to < position) : null;
  position = to;
  if (position === last) playing = false;
  draw();
}

function tick() {
  const now = performance.now();
  frame = requestAnimationFrame(tick);
  if (flight && now - flight.began < flight.duration) {
    place(flight.disk, along(flight.path, (now - flight.began) / flight.duration));
  } else if (flight) {
    flight = null;
    draw();
  } else if (now >= due) {
    // Catch up on the moves between two frames, but not on time spent in a hidden tab.
    const moves = 1 + Math.floor(Math.min(now - due, 50) * speed() / 1000);
    due = Math.max(due, now - 50) + moves * 1000 / speed();
    goTo(position + BigInt(moves));
  }
}

function seek(to, mayFly) {
  playing = false;
  goTo(to, mayFly);
}

function toggle() {
  if (!playing && position === last) [position, flight] = [first, null];
  playing = !playing && first < last;
  due = performance.now();
  draw();
}

function changeSpeed(by) {
  byId("speed").selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, byId("speed").selectedIndex + by));
}

const actions = {
  first: () => seek(first, false),
  back: () => seek(position - 1n),
  play: toggle,
  forward: () => seek(position + 1n),
  last: () => seek(last, false),
};
const keys = {
  " ": toggle,
  Home: actions.first,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    if (event.detail) byId(id).blur(); // After a mouse click, Space should still mean play.
    action();
  });
}

document.addEventListener("keydown", (event) => {
  const ownsKey = event.target.matches("#move-number, select")
    || (event.key === " " && event.target.matches("button"));
  if (ownsKey || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

byId("scrubber").addEventListener("input", (event) => {
  seek(first + (last - first) * BigInt(event.target.value) / (notches || 1n), false);
});

byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = byId("move-number").value.replace(/[\s,_]/g, "");
  const isValid = /^\d+$/.test(typed) && first <= BigInt(typed) && BigInt(typed) <= last;
  byId("complaint").textContent = isValid ? "" : `Give a whole number from ${spelled(first)} to ${spelled(last)}.`;
  if (!isValid) return;
  seek(BigInt(typed), false);
  byId("play").focus({ preventScroll: true });
});

byId("speed").append(...SPEEDS.map((rate) => element("option", `${spelled(rate)} / s`)));
byId("speed").selectedIndex = 1;
if (last > 9999999n) byId("move-number").style.width = "14.5em";
byId("scrubber").max = notches;
byId("outcome").textContent = scene.outcome;
byId("verdict").hidden = !scene.outcome;
byId("recursion").hidden = Boolean(scene.outcome) || !root.length;
draw();
