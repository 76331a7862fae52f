// The shortest way between any two positions on three pegs, under any rule. It breaks ties as the
// package's three_pegs.py does, so that its moves are those that `solve` makes.
//
// A disk gets from a to c straight, with the smaller disks on b, or by way of b, with them on c
// and then on a. So each end of a call is a tower, named by its peg, or the start or the goal.

const [START, GOAL] = [3, 4];
const third = (a, c) => 3 - a - c;

function routeOnThreePegs(start, goal) {
  const positions = [...[0, 1, 2].map((peg) => start.map(() => peg)), start, goal];
  const known = new Map();

  /** The call that takes the smallest `disks` from one end to the other. It serves as a plan. */
  function route(disks, from, to) {
    const key = `${disks} ${from} ${to}`;
    if (known.has(key)) return known.get(key);
    const parts = partsOf(disks, from, to);
    const finish = (pegs) => Object.assign(pegs, positions[to].slice(0, disks));
    known.set(key, { isRoute: true, disks, from, to, parts, length: lengthOf(parts), finish });
    return known.get(key);
  }

  function partsOf(n, from, to) {
    if (!n) return [];
    const [a, c] = [positions[from][n - 1], positions[to][n - 1]];
    if (a === c) return [route(n - 1, from, to)];
    const b = third(a, c);
    const straight = [route(n - 1, from, b), moveOf(n, a, c), route(n - 1, b, to)];
    if (!allows(a, b) || !allows(b, c)) return straight;
    const crossing = [moveOf(n, a, b), route(n - 1, c, a), moveOf(n, b, c)];
    const byWay = [route(n - 1, from, c), ...crossing, route(n - 1, a, to)];
    return allows(a, c) && lengthOf(straight) <= lengthOf(byWay) ? straight : byWay;
  }

  return route(start.length, towerPeg(start) ?? START, towerPeg(goal) ?? GOAL);
}
