// On four pegs or more, a way to the goal is known along the page's own solution, and wherever
// only the smallest disks are out of place, since a table of all their positions is quick to make.

const tabledDisks = Math.min(scene.mostTabledDisks, scene.puzzle.goal.length);
const weights = Array.from({ length: tabledDisks + 1 }, (_, disk) => pegCount ** disk);
const indexOf = (pegs) =>
  pegs.slice(0, tabledDisks).reduce((sum, peg, at) => sum + peg * weights[at], 0);
const tops = new Uint8Array(pegCount);
let distances = null;

/** Visit each position that is one move from an index, whatever the rule says of that move. */
function eachNeighbour(index, visit) {
  tops.fill(0);
  for (let disk = 1, rest = index; disk <= tabledDisks; disk += 1) {
    tops[rest % pegCount] ||= disk;
    rest = Math.floor(rest / pegCount);
  }
  for (let source = 0; source < pegCount; source += 1) {
    const disk = tops[source];
    for (let target = 0; disk && target < pegCount; target += 1) {
      if (!tops[target] || tops[target] > disk) {
        visit(index + (target - source) * weights[disk - 1], disk, source, target);
      }
    }
  }
}

/** Search outwards from the goal, against the direction of the rule. */
function tableOfDistances() {
  const table = new Int32Array(weights.at(-1)).fill(-1);
  const queue = [indexOf(scene.puzzle.goal)];
  table[queue[0]] = 0;
  for (const here of queue) {
    eachNeighbour(here, (index, disk, source, target) => {
      if (table[index] >= 0 || !allows(target, source)) return;
      table[index] = table[here] + 1;
      queue.push(index);
    });
  }
  return table;
}

function routeByTable(pegs) {
  distances ??= tableOfDistances();
  const moves = [];
  for (let here = indexOf(pegs); distances[here] > 0;) {
    const closer = [];
    eachNeighbour(here, (index, disk, source, target) => {
      if (distances[index] === distances[here] - 1 && allows(source, target)) {
        closer.push({ index, move: moveOf(disk, source, target) });
      }
    });
    moves.push(closer[0].move);
    here = closer[0].index;
  }
  return sequence(moves);
}
