// Sizes the pegs and the disks to fill whatever room the board has.

function setSizes(frame, sizes) {
  for (const [name, size] of Object.entries(sizes)) {
    frame.style.setProperty(`--${name}`, `${size}px`);
  }
}

/** Pegs that would be too narrow to read or to touch go on more shelves than one. */
function fitAcross(frame, pegs, rem) {
  const width = frame.clientWidth - 1;
  const longest = Math.max(...scene.labels.map((label) => label.length));
  const narrowest = clamp(0.55 * longest, 3.2, 7) * rem;
  const shelves = Math.ceil(pegCount / Math.max(3, Math.floor(width / narrowest)));
  const across = Math.ceil(pegCount / shelves);
  const column = Math.floor(width / across);
  frame.style.setProperty("--shelves", shelves);
  setSizes(frame, {
    column,
    label: 0,
    "label-size": clamp(Math.min(column / 8, (1.4 * column) / longest), 0.85 * rem, 1.6 * rem),
    "rod-width": clamp(column / 26, 4, 0.7 * rem),
  });
  pegs.forEach((peg, at) => {
    peg.classList.toggle("leftmost", at % across === 0);
    peg.classList.toggle("rightmost", (at + 1) % across === 0 || at + 1 === pegCount);
  });
  setSizes(frame, { label: Math.max(...pegs.map((peg) => peg.lastChild.offsetHeight)) });
  return { column, shelves };
}

/** However thin a tall tower's disks must be, those on top are thick enough to read. */
function fitUpwards(frame, pegs, disks, rem, { column, shelves }) {
  const count = disks.length;
  const [, base, label] = pegs[0].children;
  const footing = base.offsetHeight + label.offsetHeight;
  const room = frame.clientHeight / shelves - footing;
  const [buried, spare] = [Math.max(count, 2) - 1, 3.1]; // in top rows: the top disk, and the air
  const even = Math.min(column / 4, room / (buried + spare));
  const topRow = Math.max(even, 1.45 * rem);
  const row = clamp((room - spare * topRow) / buried, 0.1, topRow);
  const leastRod = row * buried + topRow * 1.6;
  const rod = clamp(room - topRow * 1.5, leastRod, leastRod * 1.35);
  setSizes(frame, { row, "top-row": topRow, rod, shelf: rod + topRow * 1.45 + footing });
  frame.classList.toggle("crowded", row < 0.8 * rem);
  const widest = column * 0.95;
  const narrowest = Math.min(Math.max(topRow * 1.45, widest / (0.4 * count + 1.2)), widest * 0.6);
  disks.forEach((disk, at) => {
    const part = count > 1 ? at / (count - 1) : 0.5;
    disk.style.width = `${narrowest + (widest - narrowest) * part}px`;
  });
  return { row, topRow, rem };
}

/** Gives the heights of a buried disk and of a top one, and the size of the page's text. */
function fitBoard(frame, pegs, disks) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  return fitUpwards(frame, pegs, disks, rem, fitAcross(frame, pegs, rem));
}
