// Plans, as in Python: a shared shape, with an offset for its disks and the names of its pegs.
// A shape takes `height` disks from its peg 0 to its peg 1. Numbers of moves are BigInts.

class Plan {
  constructor(shape, offset, pegs) {
    Object.assign(this, { shape, offset, pegs });
  }

  get length() {
    return this.shape.length;
  }
  get smallest() {
    return this.offset + 1;
  }
  get largest() {
    return this.offset + this.shape.height;
  }
  get source() {
    return this.pegs[0];
  }
  get target() {
    return this.pegs[1];
  }
  get isSequence() {
    return this.shape.height === 0;
  }
  get isCall() {
    return this.pegs.length > 2;
  }

  /** The shape's parts, with this plan's disks and pegs. */
  get parts() {
    if (this.isSequence) return this.shape.parts;
    return this.shape.parts.map(
      ({ shape, offset, pegs }) =>
        new Plan(
          shape,
          this.offset + offset,
          pegs.map((peg) => this.pegs[peg]),
        ),
    );
  }

  /** Change a position by all of this plan's moves. */
  finish(pegs) {
    pegs.fill(this.target, this.offset, this.largest);
  }
}

function shapeOf(height, steps) {
  const parts = steps.filter((part) => part.length);
  return { height, parts, length: parts.reduce((sum, part) => sum + part.length, 0n) };
}

const ONE_MOVE = { height: 1, parts: [], length: 1n };
const moveOf = (disk, source, target) => new Plan(ONE_MOVE, disk - 1, [source, target]);

function sequence(steps) {
  const shape = shapeOf(0, steps);
  return shape.parts.length === 1 ? shape.parts[0] : new Plan(shape, 0, [...scene.labels.keys()]);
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
  while (plan.length > 1n) {
    const { parts } = plan;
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
