// The arrow that is drawn over the board.

/** An arch between two pegs. A mistake ends in a cross, and may name pegs that do not exist. */
function arrowPath({ source, target, tone }, rods, { topRow, rem }) {
  const ends = [rods[source], rods[target]].filter(Boolean);
  if (!ends.length) ends.push({ x: (rods[0].x + rods.at(-1).x) / 2, sky: rods[0].sky });
  const [from, to] = [ends[0], ends.at(-1)];
  const size = Math.min(topRow * 0.3, rem * 0.6);
  const radius = Math.min(topRow / 2, rem);
  const way = Math.sign(to.x - from.x);
  const [foot, crest] = [topRow / 2, -topRow / 4];
  const rise = `M${from.x} ${from.sky + foot} V${from.sky + crest + radius}`;
  const turn = `q0 ${-radius} ${way * radius} ${-radius}`;
  const y = to.sky + crest;
  if (tone === "mistake") {
    const [left, right, top, bottom] = [to.x - size, to.x + size, y - size, y + size];
    const cross = `M${left} ${top} L${right} ${bottom} M${right} ${top} L${left} ${bottom}`;
    return from === to ? cross : `${rise} ${turn} L${to.x - way * 2 * size} ${y} ${cross}`;
  }
  const fall = `L${to.x - way * radius} ${y} Q${to.x} ${y} ${to.x} ${y + radius} V${to.sky + foot}`;
  return `${rise} ${turn} ${fall} m${-size} ${-size} l${size} ${size} l${size} ${-size}`;
}
