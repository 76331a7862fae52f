// The place on the page, kept after the # of its address. Pegs go by their letters there, whatever
// their labels, and nothing read from it is ever shown as it stands.

// Browsers refuse a page that rewrites its address much more often than this.
const MOST_REWRITES = 25;
const REWRITE_INTERVAL = 400; // milliseconds, once those are used up

/** Reads a link's fields, and notes each that it cannot follow. */
class LinkFields extends URLSearchParams {
  complaints = [];

  number(field, least, most, usual) {
    const wanted = this.has(field) ? typedNumber(this.get(field)) : usual;
    const used = clamp(wanted ?? usual, least, most);
    const range = least === most ? spelled(most) : say("from {least} to {most}", { least, most });
    if (used !== wanted) this.#complain(field, range, used);
    return used;
  }

  choice(field, choices, usual) {
    const found = choices.find((each) => each.toLowerCase() === this.get(field)?.toLowerCase());
    if (!found && this.has(field)) this.#complain(field, choices.join(say(" or ")), usual);
    return found ?? usual;
  }

  #complain(field, allowed, used) {
    const words = say("The link's “{field}” must be {allowed}, so {used} is used.", {
      field,
      allowed,
      used,
    });
    this.complaints.push(words);
  }
}

let recentRewrites = 0;
let waitingPlace = null;

function setAddress(place) {
  waitingPlace = recentRewrites === MOST_REWRITES ? place : null;
  if (waitingPlace || place === (location.hash || "#")) return;
  try {
    history.replaceState(null, "", place);
  } catch {
    return; // In a notebook's frame, the page has no address of its own.
  }
  recentRewrites += 1;
  setTimeout(() => {
    recentRewrites -= 1;
    if (waitingPlace) setAddress(waitingPlace);
  }, recentRewrites * REWRITE_INTERVAL);
}
