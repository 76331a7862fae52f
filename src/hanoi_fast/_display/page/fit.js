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
  const column = Math.floor(width / Math.ceil(pegCount / shelves));
  frame.style.setProperty("--shelves", shelves);
  setSizes(frame, {
    column,
    label: 0,
    "label-size": clamp(Math.min(column / 8, (1.4 * column) / longest), 0.85 * rem, 1.6 * rem),
    "rod-width": clamp(column / 26, 4, 0.7 * rem),
    "base-height": clamp(column / 20, 5, 0.9 * rem),
  });
  setSizes(frame, { label: Math.max(...pegs.map((peg) => peg.lastChild.offsetHeight)) });
  return { column, shelves };
}

/** Gives the heights of a buried disk and of a top one, and the size of the page's text. */
function fitBoard(frame, pegs, disks) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const { column, shelves } = fitAcross(frame, pegs, rem);
  const count = disks.length;
  const [, base, label] = pegs[0].children;
  const footing = base.offsetHeight + label.offsetHeight;
  const room = frame.clientHeight / shelves - footing;
  const buried = Math.max(count, 2) - 1;
  const even = Math.min(column / 4, room / (buried + 3.1)); // 3.1 rows for the top disk and the air
  // However thin a tall tower's disks must be, those on top are thick enough to read.
  const topRow = Math.min(Math.max(even, 1.45 * rem), room / 1.9);
  const air = clamp(room - topRow * 2.2, 0, topRow * 1.5); // Low shelves give theirs up first.
  const row = clamp((room - air - topRow * 1.6) / buried, 0.1, topRow);
  const leastRod = row * buried + topRow * 1.6;
  const rod = Math.min(room - air, leastRod * 1.35);
  setSizes(frame, { row, "top-row": topRow, rod, shelf: rod + air + footing });
  frame.classList.toggle("crowded", row < 0.8 * rem);
  const widest = column * 0.95;
  const narrowest = Math.min(Math.max(topRow * 1.45, widest / (0.4 * count + 1.2)), widest * 0.6);
  disks.forEach((disk, at) => {
    const part = count > 1 ? at / (count - 1) : 0.5;
    disk.style.width = `${narrowest + (widest - narrowest) * part}px`;
  });
  return { row, topRow, rem };
}
