// The shortest way between any two positions on three pegs, under any rule. It is the method of
// the package's three_pegs.py, with the same ties, so that a hint is the move that `solve` makes.
//
// A disk gets from a to c straight, with the smaller disks on b, or by way of b, with them on c
// and then on a. Backwards, the same reasoning spreads a tower out into a position.

const third = (a, c) => 3 - a - c;
const towerShapes = new Map();

function tower(height, a, c) {
  const key = `${height} ${a} ${c}`;
  if (!towerShapes.has(key)) towerShapes.set(key, towerShape(height, a, c));
  return new Plan(towerShapes.get(key), 0, [a, c, third(a, c)]);
}

function towerShape(height, a, c) {
  if (!height) return shapeOf(0, []);
  if (height === 1 && allows(a, c)) return ONE_MOVE;
  const b = third(a, c);
  const stops = allows(a, c) ? [a, c] : [a, b, c];
  const smaller = (from, to) => tower(height - 1, from, to);
  const steps = [
    smaller(a, freePegs(stops)[0]),
    ...crossing(height, stops),
    smaller(freePegs(stops)[1], c),
  ];
  const renamed = (pegs) => pegs.map((peg) => [a, c, b].indexOf(peg));
  return shapeOf(
    height,
    steps.map(({ shape, offset, pegs }) => new Plan(shape, offset, renamed(pegs))),
  );
}

/** The pegs that a disk may visit on its way from a to c: straight first, since it wins ties. */
function waysBetween(a, c) {
  const isAllowed = (stops) => stops.slice(1).every((peg, at) => allows(stops[at], peg));
  return [
    [a, c],
    [a, third(a, c), c],
  ].filter(isAllowed);
}

/** Where the smaller disks stand before a disk visits these pegs, and after. */
const freePegs = (stops) => [third(stops[0], stops[1]), third(stops.at(-2), stops.at(-1))];

function crossing(disk, [a, b, c]) {
  if (c === undefined) return [moveOf(disk, a, b)];
  return [moveOf(disk, a, b), tower(disk - 1, c, a), moveOf(disk, b, c)];
}

function shortest(choices) {
  const length = (steps) => shapeOf(0, steps).length;
  return choices.reduce((best, steps) => (length(steps) < length(best) ? steps : best));
}

/** For each peg, the steps from a position to a tower there. */
function gatherings(pegs) {
  return pegs.reduce(
    (smaller, a, below) =>
      smaller.map((steps, c) =>
        a === c
          ? steps
          : shortest(
              waysBetween(a, c).map((stops) => {
                const [before, after] = freePegs(stops);
                return [...smaller[before], ...crossing(below + 1, stops), tower(below, after, c)];
              }),
            ),
      ),
    [[], [], []],
  );
}

/** For each peg, the steps from a tower there to a position. */
function spreadings(pegs) {
  return pegs.reduce(
    (smaller, c, below) =>
      smaller.map((steps, a) =>
        a === c
          ? steps
          : shortest(
              waysBetween(a, c).map((stops) => {
                const [before, after] = freePegs(stops);
                return [tower(below, a, before), ...crossing(below + 1, stops), ...smaller[after]];
              }),
            ),
      ),
    [[], [], []],
  );
}

function routeOnThreePegs(start, goal) {
  const disk = largestMisplaced(start, goal);
  if (!disk) return sequence([]);
  const [a, c] = [start[disk - 1], goal[disk - 1]];
  if (start.every((peg) => peg === a) && goal.every((peg) => peg === c)) return tower(disk, a, c);
  const gathered = gatherings(start.slice(0, disk - 1));
  const spread = spreadings(goal.slice(0, disk - 1));
  return sequence(
    shortest(
      waysBetween(a, c).map((stops) => {
        const [before, after] = freePegs(stops);
        return [...gathered[before], ...crossing(disk, stops), ...spread[after]];
      }),
    ),
  );
}
