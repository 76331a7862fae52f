// Numbers and moves in words, and words on the page. They only ever go in as text.

const quantity = (number, noun) =>
  say(`{number} ${noun}${Number(number) === 1 ? "" : "s"}`, { number });

/** A whole number as somebody typed it, or null. Chinese keyboards give full-width digits. */
function typedNumber(text) {
  const digits = (text ?? "").normalize("NFKC").replace(/[\s,_]/g, "");
  return /^\d+$/.test(digits) ? BigInt(digits) : null;
}

const namesOf = (...pegs) => pegs.map((peg) => scene.names[peg]);

function disksText({ smallest, largest }) {
  if (smallest === largest) return say("disk {disk}", { disk: largest });
  return say("disks {range}", { range: `${smallest}–${largest}` });
}

function stepFields(plan) {
  const [source, target] = namesOf(plan.source, plan.target);
  return { disks: disksText(plan), source, target };
}

const stepText = (plan) => say("{disks} from {source} to {target}", stepFields(plan));
const orderText = (plan) => say("Move {disks} from {source} to {target}", stepFields(plan));
const undoneText = (move) => say("{disks} back from {target} to {source}", stepFields(move));

/** Lets a long number break after a comma, so that it never has to break anywhere else. */
function breakable(content) {
  if (!/(,\d{3}){4}/.test(content)) return content;
  const [first, ...rest] = content.split(",");
  return [first, ...rest.flatMap((part) => [",", element("wbr"), part])];
}

function element(tag, className, ...content) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content.flatMap(breakable));
  return made;
}

function write(id, ...content) {
  byId(id).replaceChildren(...content.flatMap(breakable));
}

/** Set the caption, whose phrases wrap whole. It never shrinks, or the board would jitter. */
function setCaption(phrases, tone = "") {
  const caption = byId("caption");
  caption.className = tone;
  write("caption", ...phrases.flatMap((phrase) => [element("span", "", phrase), say(" ")]));
  caption.style.minHeight = `${caption.getBoundingClientRect().height}px`;
}

function releaseCaption() {
  byId("caption").style.minHeight = "";
}

function announce(phrases) {
  byId("announcer").textContent = phrases.join(" ");
}

const askForNumber = (id, least, most) =>
  write(id, say("Give a whole number from {least} to {most}.", { least, most }));
