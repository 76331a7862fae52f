"use strict";
// The plan: a recursion tree with shared subtrees. Lengths and positions are BigInts.

const scene = JSON.parse(document.getElementById("scene").textContent);
const origin = BigInt(scene.origin);
const nodes = scene.nodes.map(([length, smallest, largest, source, target, parts, call, step]) => (
  { length: BigInt(length), smallest, largest, source, target, parts, call, step }
));
for (const node of nodes) node.parts = node.parts.map((place) => nodes[place]);
const root = nodes[0];

/** Walk down to the move that leads to `position`. Gives it, its call stack, and the board before. */
function descend(position) {
  const pegs = [...scene.start];
  const calls = [];
  let node = root;
  let index = position - origin - 1n;
  while (node.parts.length) {
    let step = 0;
    for (const part of node.parts) {
      if (index < part.length) break;
      index -= part.length;
      pegs.fill(part.target, part.smallest - 1, part.largest);
      step += 1;
    }
    calls.push({ node, step });
    node = node.parts[step];
  }
  return { move: node, calls, pegs };
}

/** Each peg's disks, bottom to top, from each disk's peg. */
function stacksOf(pegs) {
  const stacks = scene.labels.map(() => []);
  for (let disk = pegs.length; disk > 0; disk -= 1) stacks[pegs[disk - 1]].push(disk);
  return stacks;
}

/** Everything to draw at a position. At the very start there is no move. */
function moment(position) {
  if (position === origin) return { calls: [], after: stacksOf(scene.start) };
  const { move, calls, pegs } = descend(position);
  const before = stacksOf(pegs);
  pegs[move.largest - 1] = move.target;
  return { move, calls, before, after: stacksOf(pegs) };
}
