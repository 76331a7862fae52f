// Moving disks with a mouse or a finger. A press lifts or drops, and so does the end of a drag.

const DRAG_THRESHOLD = 8; // pixels
let press = null;

// A pointer's click has been dealt with as a press, but a key's has not.
board.pegs.forEach((button, peg) =>
  onClick(button, (event) => {
    if (!event.detail && !event.pointerType) game.choose(peg);
  }),
);

byId("board").addEventListener("pointerdown", (event) => {
  const peg = board.pegAt(event);
  if (!isByHand || event.button || !event.isPrimary || peg === null) return;
  game.choose(peg);
  press = { x: event.clientX, y: event.clientY, isDrag: false };
});
document.addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary || game.held === null) return;
  press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_THRESHOLD;
  if (press.isDrag) board.drag(event);
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    const peg = type === "pointerup" ? board.pegAt(event) : null;
    if (press?.isDrag && game.held !== null) game.choose(peg ?? game.held);
    press = null;
  });
}
