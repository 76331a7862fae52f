// A plan is a tree of calls, with moves for leaves. Each node has its `parts`, its `length` in
// moves as a BigInt, and `finish`, which changes a position by all of those moves.

/** Takes some disks from the first of its pegs to the second, as frame_stewart.py does. */
class Tower {
  constructor(smallest, largest, pegs) {
    const height = largest - smallest + 1;
    const [length, parked] = height === 1 ? [1, 0] : scene.splits[`${height} ${pegs.length}`];
    Object.assign(this, { smallest, largest, pegs, parked, length: BigInt(length) });
    [this.source, this.target] = pegs;
  }

  /** Park the top disks on the third peg, move the others without it, and bring those back. */
  get parts() {
    if (!this.parked) return [];
    const [source, target, parking, ...others] = this.pegs;
    const next = this.smallest + this.parked; // the smallest disk that is not parked
    return [
      new Tower(this.smallest, next - 1, [source, parking, target, ...others]),
      new Tower(next, this.largest, [source, target, ...(next < this.largest ? others : [])]),
      new Tower(this.smallest, next - 1, [parking, target, source, ...others]),
    ];
  }

  finish(pegs) {
    pegs.fill(this.target, this.smallest - 1, this.largest);
  }
}

const moveOf = (disk, source, target) => new Tower(disk, disk, [source, target]);
const isCall = (tower) => tower.pegs.length > 2; // A plain move has no spare peg.
const lengthOf = (parts) => parts.reduce((sum, part) => sum + part.length, 0n);
const sequence = (parts) => ({ isSequence: true, parts, length: lengthOf(parts) });

/** Walk down to a move. Gives it, the calls above it, and the positions before and after it. */
function descend(root, start, index) {
  const before = [...start];
  const calls = [];
  let plan = root;
  for (let { parts } = plan; parts.length; { parts } = plan) {
    let step = 0;
    for (; index >= parts[step].length; step += 1) {
      index -= parts[step].length;
      parts[step].finish(before);
    }
    calls.push({ plan, step });
    plan = parts[step];
  }
  const after = [...before];
  plan.finish(after);
  return { move: plan, calls, before, after };
}

/** How many of a plan's moves lead from `start` to `wanted`, or null if it never gets there. */
function movesUntil(plan, start, wanted) {
  if (!largestMisplaced(start, wanted)) return 0n;
  const stays = (disk) => disk < plan.smallest || disk > plan.largest;
  const isOutOfReach = (peg, at) => peg !== wanted[at] && stays(at + 1);
  if (!plan.isSequence && start.some(isOutOfReach)) return null;
  const pegs = [...start];
  let made = 0n;
  for (const part of plan.parts) {
    const more = movesUntil(part, pegs, wanted);
    if (more !== null) return made + more;
    part.finish(pegs);
    made += part.length;
  }
  return null;
}
