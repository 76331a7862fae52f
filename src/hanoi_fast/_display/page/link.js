// The place on the page, kept after the # of its address. Pegs go by their letters there, whatever
// their labels, and nothing read from it is ever shown as it stands.

// Browsers refuse a page that rewrites its address much more often than this.
const MOST_REWRITES = 25;
const REWRITE_PERIOD = 10000; // milliseconds

class Link {
  #describe;
  #credit = MOST_REWRITES;
  #isStale = false;

  /** `describe` gives the present place, in the form that `read` does. */
  constructor(describe) {
    this.#describe = describe;
  }

  read() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const pegsOf = (pair) => [...pair].map((letter) => LETTERS.indexOf(letter));
    return {
      disks: typedNumber(fields.get("disks")),
      game:
        fields
          .get("game")
          ?.match(/^(?:[A-Z]{2})*/)[0]
          .match(/../g)
          ?.map(pegsOf) ?? [],
      isByHand: fields.has("game"),
      isRest: fields.has("rest"),
      move: typedNumber(fields.get("move")),
      language: fields.get("code"),
    };
  }

  update() {
    this.#isStale = this.#credit === 0;
    if (this.#isStale) return;
    const hash = this.#hashOf(this.#describe());
    if (hash === location.hash.slice(1)) return;
    try {
      history.replaceState(null, "", `#${hash}`);
    } catch {
      return; // In a notebook's frame, the page has no address of its own.
    }
    this.#credit -= 1;
    if (this.#credit === MOST_REWRITES - 1) this.#earn();
  }

  #earn() {
    setTimeout(() => {
      this.#credit += 1;
      if (this.#credit < MOST_REWRITES) this.#earn();
      if (this.#isStale) this.update();
    }, REWRITE_PERIOD / MOST_REWRITES);
  }

  #hashOf({ disks, game, isByHand, isRest, move, language }) {
    return [
      disks && `disks=${disks}`,
      isByHand &&
        `game=${game
          .flat()
          .map((peg) => LETTERS[peg])
          .join("")}`,
      isRest && "rest",
      move && `move=${move}`,
      language && `code=${language}`,
    ]
      .filter(Boolean)
      .join("&");
  }
}
