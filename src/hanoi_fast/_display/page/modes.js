// Which puzzle is on the board, and whether it is watched or played by hand.

const sceneDisks = scene.start.length;
const link = new Link(place);
const player = new Player(() => link.update());
let disks;
let film; // the puzzle's own, as opposed to the rest of a game
let watched; // where that film was left
let game;
let isByHand = false;

function place() {
  const isRest = !isByHand && player.film.isRest;
  return {
    disks: disks !== sceneDisks && disks,
    game: game.moves.map((move) => move.pegs),
    isByHand: isByHand || isRest,
    isRest,
    move: !isByHand && player.position !== player.film.first && player.position,
    language: panel.language !== "C" && panel.language,
  };
}

function sceneFilm() {
  const [origin, first, last] = [scene.origin, scene.first, scene.last].map(BigInt);
  const { start, mistake, verdict } = scene;
  return { plan: scenePlan, start, origin, first, last, mistake, isReplay: Boolean(verdict) };
}

function setPuzzle(count) {
  let { puzzle } = scene;
  [disks, film, watched] = [count, sceneFilm(), null];
  if (count !== sceneDisks) {
    const [start, goal] = [puzzle.start, puzzle.goal].map(([peg]) => Array(count).fill(peg));
    const plan = routeOnThreePegs(start, goal);
    puzzle = { start, goal };
    film = { plan, start, origin: 0n, first: 0n, last: plan.length };
  }
  game = new Game(puzzle, () => link.update());
  document.title = document.title.replace(/\d+ disks?/, quantity(count, "disk"));
  document.querySelector("h1").textContent = document.title;
  byId("fewer").disabled = count <= 1;
  byId("more").disabled = count >= scene.mostChosenDisks;
  resetDisksField();
}

function setMode(byHand) {
  isByHand = byHand;
  player.pause();
  releaseCaption();
  board.setPlayable(byHand);
  byId("watch").setAttribute("aria-pressed", !byHand);
  byId("by-hand").setAttribute("aria-pressed", byHand);
  byId("game").hidden = !byHand;
}

function watch(shown, position) {
  setMode(false);
  document.querySelector("aside").hidden = !shown.plan.length && !shown.isReplay;
  player.load(shown, position);
}

function playByHand() {
  if (!isByHand && player.film === film) watched = player.position;
  setMode(true);
  byId("player").hidden = document.querySelector("aside").hidden = true;
  sayExcerpt("");
  game.show();
}

function showRest() {
  const rest = game.rest();
  if (!rest) return game.hint();
  watch(rest);
  return player.toggle();
}

const mayChoose = (count) => count !== null && count >= 1 && count <= scene.mostChosenDisks;

function resetDisksField() {
  byId("disks").value = disks;
  byId("size-complaint").textContent = "";
}

function chooseDisks(count) {
  if (!mayChoose(count)) {
    byId("size-complaint").textContent = `Give a whole number from 1 to ${scene.mostChosenDisks}.`;
    return false;
  }
  if (Number(count) === disks) return true;
  setPuzzle(Number(count));
  if (isByHand) playByHand();
  else watch(film);
  return true;
}

function followLink() {
  const wanted = link.read();
  setPuzzle(mayChoose(wanted.disks) ? Number(wanted.disks) : sceneDisks);
  panel.setLanguage(wanted.language);
  game.restore(wanted.game);
  const rest = wanted.isRest ? game.rest() : null;
  if (wanted.isByHand && !rest) playByHand();
  else watch(rest ?? film, wanted.move);
}
