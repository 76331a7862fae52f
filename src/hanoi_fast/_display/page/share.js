// Handing work on: a link to the present place, and the moves with the command that checks them.

/** The package's own text format. It has pegs as letters, and is never translated. */
const lineOf = ({ largest, source, target }) =>
  `Move disk ${largest} from ${LETTERS[source]} to ${LETTERS[target]}\n`;

function openSharing() {
  const list = game.moves.map(lineOf).join("");
  byId("place").value = location.href.split("#")[0] + place();
  byId("list").value = list;
  byId("save").href = `data:text/plain,${encodeURIComponent(list)}`;
  byId("command").value = `hanoi-fast verify moves.txt -n ${disks} ${scene.puzzleFlags}`.trim();
  byId("own-address").hidden = location.protocol === "about:"; // A notebook's frame has none.
  byId("played").hidden = !list;
  write("copied");
  openDialog("sharing");
}

function openDialog(id) {
  player.pause();
  byId(id).showModal();
}

/** Unlike navigator.clipboard, this also works over plain HTTP and in a notebook's frame. */
function copy(id) {
  byId(id).select();
  const isCopied = document.execCommand("copy");
  write("copied", isCopied ? say("Copied.") : say("Selected. Copy it with the browser's menu."));
}
