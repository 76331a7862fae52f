// Numbers, moves and calls in words, and words on the page. They only ever go in as text.

const spelled = (number) => number.toLocaleString("en");
const quantity = (number, noun) => `${spelled(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
const journey = (source, target) => `from ${scene.names[source]} to ${scene.names[target]}`;

/** A whole number as somebody typed it, or null. */
function typedNumber(text) {
  const digits = (text ?? "").replace(/[\s,_]/g, "");
  return /^\d+$/.test(digits) ? BigInt(digits) : null;
}

function disksText({ smallest, largest }) {
  return smallest === largest ? `disk ${largest}` : `disks ${smallest}–${largest}`;
}

const stepText = (plan) => `${disksText(plan)} ${journey(plan.source, plan.target)}`;

function callText(plan) {
  if (plan.isSequence) return "route(start, goal)";
  const [source, target, ...spares] = plan.pegs.map((peg) => scene.names[peg]);
  const disks = plan.smallest === 1 ? plan.largest : disksText(plan);
  if (!isClassicRule) return `tower(${disks}, ${source}, ${target})`;
  const spare = spares.length > 1 ? `[${spares.join(", ")}]` : spares[0];
  return `hanoi(${disks}, ${source}, ${spare}, ${target})`;
}

function element(tag, className, ...content) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...content);
  return made;
}

/** Set the caption, whose phrases wrap whole. It never shrinks, or the board would jitter. */
function say(phrases, tone = "") {
  const caption = byId("caption");
  caption.className = tone;
  caption.replaceChildren(...phrases.flatMap((phrase) => [element("span", "", phrase), " "]));
  caption.style.minHeight = `${caption.getBoundingClientRect().height}px`;
}

function releaseCaption() {
  byId("caption").style.minHeight = "";
}

function announce(phrases) {
  byId("announcer").textContent = phrases.join(" ");
}

/** Say which part of the whole is shown, or nothing if it is all there. */
function sayExcerpt(words) {
  byId("excerpt").hidden = !words;
  byId("excerpt").lastChild.textContent = words;
}
