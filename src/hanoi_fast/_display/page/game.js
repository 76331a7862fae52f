// Playing by hand: the moves made so far, the rules, and hints.

const LIFT_TIME = 160; // milliseconds
const DROP_TIME = 320;

class Game {
  moves = [];
  held = null; // the peg whose top disk is in the air
  #puzzle;
  #pegs;
  #wayFromStart; // found when first wanted, since it may take a search
  #onChange;

  constructor(puzzle, onChange) {
    [this.#puzzle, this.#pegs, this.#onChange] = [puzzle, [...puzzle.start], onChange];
  }

  get isSolved() {
    return !largestMisplaced(this.#pegs, this.#puzzle.goal);
  }

  /** Start again, and make these `[source, target]` moves for as long as they are legal. */
  restore(moves) {
    [this.moves, this.held, this.#pegs] = [[], null, [...this.#puzzle.start]];
    for (const [source, target] of moves) {
      if (this.isSolved || target >= pegCount || this.#objection(source, target)) break;
      this.#make(source, target);
    }
  }

  restart() {
    this.restore([]);
    this.show();
  }

  show() {
    this.held = null;
    board.show(this.#tell(["Pick a disk up,", "and put it on another peg."]));
  }

  /** Lift a peg's top disk, or put the lifted one on that peg. */
  choose(peg) {
    if (this.isSolved) return;
    if (this.held === null) this.#lift(peg);
    else this.#drop(peg);
  }

  putBack() {
    if (this.held !== null) this.#drop(this.held);
  }

  undo() {
    if (this.held !== null || !this.moves.length) return this.putBack();
    const move = this.moves.pop();
    const { largest: disk, source, target } = move;
    this.#pegs[disk - 1] = source;
    const view = this.#tell(["Undone:", `disk ${disk} back ${journey(target, source)}`]);
    return board.fly(view, disk, [target, source], LIFT_TIME + DROP_TIME);
  }

  hint() {
    const way = this.#wayOrApology();
    if (!way) return;
    const { move } = descend(way.plan, way.start, way.skip);
    const left = quantity(way.plan.length - way.skip, "move");
    const promise = way.isProven
      ? `The goal is ${left} away.`
      : `The best known way takes ${left}.`;
    const view = this.#tell([`Move ${stepText(move)}.`, promise], "hint");
    board.show({ ...view, arrow: { source: move.source, target: move.target, tone: "hint" } });
  }

  /** A film of the way from here to the goal, or null if none is known. */
  rest() {
    const way = this.isSolved ? null : this.#wayFrom([...this.#pegs]);
    if (!way) return null;
    const first = BigInt(this.moves.length);
    const origin = first - way.skip;
    return {
      plan: way.plan,
      start: way.start,
      origin,
      first,
      last: origin + way.plan.length,
      isRest: true,
    };
  }

  #wayFrom(pegs) {
    if (pegCount > 3) return wayOnManyPegs(pegs);
    return {
      plan: routeOnThreePegs(pegs, this.#puzzle.goal),
      start: pegs,
      skip: 0n,
      isProven: true,
    };
  }

  #wayOrApology() {
    if (this.isSolved) return null;
    this.held = null;
    const way = this.#wayFrom([...this.#pegs]);
    const advice = this.#wayFromStart ? ["Undo to get back to where one is."] : [];
    if (!way) board.show(this.#tell(["No best move is known from here.", ...advice]));
    return way;
  }

  #objection(source, target) {
    const [disk, beneath] = [topDisk(this.#pegs, source), topDisk(this.#pegs, target)];
    if (!disk) return `Peg ${scene.names[source]} is empty.`;
    if (!allows(source, target)) return `The rule forbids a move ${journey(source, target)}.`;
    if (beneath && beneath < disk) return `Disk ${disk} cannot go on the smaller disk ${beneath}.`;
    return null;
  }

  #make(source, target) {
    this.moves.push(moveOf(topDisk(this.#pegs, source), source, target));
    this.moves.at(-1).finish(this.#pegs);
  }

  #lift(peg) {
    const disk = topDisk(this.#pegs, peg);
    if (!disk) return board.show(this.#tell([this.#objection(peg, peg)], "mistake"));
    this.held = peg;
    return board.fly(this.#tell([`Disk ${disk} is lifted.`, "Where to?"]), disk, [], LIFT_TIME);
  }

  #drop(target) {
    const source = this.held;
    const disk = topDisk(this.#pegs, source);
    this.held = null;
    if (source === target)
      return board.fly(this.#tell([`Disk ${disk} is put back.`]), disk, [], LIFT_TIME);
    const objection = this.#objection(source, target);
    if (objection) {
      const view = {
        ...this.#tell([objection], "mistake"),
        arrow: { source, target, tone: "mistake" },
      };
      return board.fly(view, disk, [source], DROP_TIME);
    }
    this.#make(source, target);
    const view = this.#tell([`Move ${spelled(this.moves.length)}:`, stepText(this.moves.at(-1))]);
    return board.fly(view, disk, [target], DROP_TIME);
  }

  /** Put the game into words, and give the view of it for the board. */
  #tell(phrases, tone = "") {
    if (this.#wayFromStart === undefined) this.#wayFromStart = this.#wayFrom(this.#puzzle.start);
    const { isSolved, held } = this;
    if (isSolved) [phrases, tone] = [this.#praise(), "solved"];
    say(phrases, tone);
    announce(phrases);
    const way = this.#wayFromStart;
    const fewest = way
      ? `fewest ${way.isProven ? "possible" : "known"}: ${spelled(way.plan.length)}`
      : "fewest unknown";
    byId("tally").textContent = `Your moves: ${spelled(this.moves.length)} · ${fewest}`;
    byId("undo").disabled = byId("restart").disabled = !this.moves.length;
    byId("hint").disabled = byId("show-rest").disabled = isSolved;
    this.#onChange();
    return { pegs: [...this.#pegs], held, isSolved };
  }

  #praise() {
    const [made, way] = [BigInt(this.moves.length), this.#wayFromStart];
    const solved = `Solved in ${quantity(made, "move")}!`;
    if (!made) return ["The start is already the goal."];
    if (!way) return [solved];
    if (made > way.plan.length) return [solved, `It can be done in ${spelled(way.plan.length)}.`];
    return [solved, way.isProven ? "No way is shorter." : "No shorter way is known."];
  }
}
