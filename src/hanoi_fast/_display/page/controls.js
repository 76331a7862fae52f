// The buttons and the fields.

const clicks = {
  fewer: () => chooseDisks(disks - 1),
  more: () => chooseDisks(disks + 1),
  watch: () => (isByHand || player.film !== film) && watch(film, watched),
  "by-hand": playByHand,
  "open-lesson": () => {
    player.pause();
    byId("lesson").showModal();
  },
  "close-lesson": () => byId("lesson").close(),
  first: () => player.seek(player.film.first),
  back: () => player.step(-1n),
  play: () => player.toggle(),
  forward: () => player.step(1n),
  last: () => player.seek(player.end),
  undo: () => game.undo(),
  restart: () => game.restart(),
  hint: () => game.hint(),
  "show-rest": showRest,
};

function onClick(button, action) {
  button.addEventListener("click", (event) => {
    if (event.detail) button.blur(); // After a mouse click, Space should still mean play.
    action(event);
  });
}

for (const [id, action] of Object.entries(clicks)) onClick(byId(id), action);
for (const button of byId("languages").children) {
  onClick(button, () => {
    panel.setLanguage(button.textContent);
    link.update();
  });
}

byId("scrubber").addEventListener("input", (event) => player.scrub(event.target.value));
byId("move-number").addEventListener("input", () => {
  byId("complaint").textContent = "";
});
byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  if (player.goTo(byId("move-number").value)) document.activeElement.blur();
});
byId("size").addEventListener("submit", (event) => {
  event.preventDefault();
  if (chooseDisks(typedNumber(byId("disks").value))) byId("disks").blur();
});
byId("disks").addEventListener("focus", () => byId("disks").select());
byId("disks").addEventListener("blur", () => {
  chooseDisks(typedNumber(byId("disks").value));
  resetDisksField();
});
byId("lesson").addEventListener("click", (event) => {
  const { left, right, top, bottom } = byId("lesson").getBoundingClientRect();
  const isOutside = event.x < left || event.x > right || event.y < top || event.y > bottom;
  if (event.target === byId("lesson") && isOutside) byId("lesson").close();
});
