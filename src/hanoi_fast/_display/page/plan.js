// Plans, as in Python: a shared shape, with an offset for its disks and the names of its pegs.
// A shape takes `height` disks from its peg 0 to its peg 1. Numbers of moves are BigInts.

class Plan {
  constructor(shape, offset, pegs) {
    Object.assign(this, { shape, offset, pegs, length: shape.length });
    [this.smallest, this.largest] = [offset + 1, offset + shape.height];
    [this.source, this.target] = pegs;
    this.isSequence = shape.height === 0;
    this.isCall = pegs.length > 2;
  }

  /** The shape's parts, with this plan's disks and pegs. */
  get parts() {
    if (this.isSequence) return this.shape.parts;
    const named = (pegs) => pegs.map((peg) => this.pegs[peg]);
    return this.shape.parts.map(
      ({ shape, offset, pegs }) => new Plan(shape, this.offset + offset, named(pegs)),
    );
  }

  /** Change a position by all of this plan's moves. */
  finish(pegs) {
    pegs.fill(this.target, this.offset, this.largest);
  }
}

const lengthOf = (parts) => parts.reduce((sum, part) => sum + part.length, 0n);
const ONE_MOVE = { height: 1, parts: [], length: 1n };
const moveOf = (disk, source, target) => new Plan(ONE_MOVE, disk - 1, [source, target]);

function sequence(parts) {
  const shape = { height: 0, parts, length: lengthOf(parts) };
  return parts.length === 1 ? parts[0] : new Plan(shape, 0, [...scene.labels.keys()]);
}

function unpackedPlan() {
  const shapes = scene.shapes.map(([length, height]) => ({ length: BigInt(length), height }));
  const plans = scene.plans.map(([shape, offset, pegs]) => new Plan(shapes[shape], offset, pegs));
  scene.shapes.forEach(([, , parts], at) => {
    shapes[at].parts = parts.map((part) => plans[part]);
  });
  return plans[0];
}

const scenePlan = unpackedPlan();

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
  const isOutOfReach = (peg, at) => peg !== wanted[at] && (at < plan.offset || at >= plan.largest);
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
