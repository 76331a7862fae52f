// Plays a film: a plan, its `start`, and the stretch from `first` to `last`. These and `position`
// count moves made, of which `origin` came before the plan. A mistake is one step past the last.

const SPEEDS = [0.5, 1, 2, 4, 8, 30, 250, 2000]; // moves a second
const FASTEST_FLIGHT = 8;
const SHORTEST_TICK = 32; // milliseconds
const MOST_NOTCHES = 10000n;

class Player {
  film;
  position = 0n;
  #timer = null; // set while it plays
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    byId("speed").append(...SPEEDS.map((rate) => element("option", "", `${spelled(rate)} / s`)));
    byId("speed").selectedIndex = 1;
  }

  get end() {
    return this.film.last + (this.film.mistake ? 1n : 0n);
  }
  get #total() {
    return this.film.origin + this.film.plan.length;
  }
  get #span() {
    return this.end - this.film.first;
  }
  get #notches() {
    return clamp(this.#span, 1n, MOST_NOTCHES);
  }
  get #speed() {
    return SPEEDS[byId("speed").selectedIndex];
  }

  load(film, position) {
    this.film = film;
    byId("scrubber").max = this.#notches;
    byId("move-number").classList.toggle("long", this.end > 9999999n);
    byId("player").hidden = !this.#span;
    sayExcerpt(this.#excerpt());
    this.seek(position ?? film.first);
  }

  seek(position) {
    this.pause();
    this.#show(position);
  }

  step(by) {
    const to = clamp(this.position + by, this.film.first, this.end);
    this.pause();
    if (this.position > this.film.last)
      this.#show(to); // A mistake moved no disk to bring back.
    else if (to !== this.position) this.#show(to, { flies: true, isUndone: by < 0n });
  }

  scrub(notch) {
    this.seek(this.film.first + (this.#span * BigInt(notch)) / this.#notches);
  }

  /** Play the move with this number, and say whether there is one. */
  goTo(typed) {
    const [number, { first }] = [typedNumber(typed), this.film];
    if (number === null || number < first || number > this.end) {
      byId("complaint").textContent =
        `Give a whole number from ${spelled(first)} to ${spelled(this.end)}.`;
      return false;
    }
    this.pause();
    this.#show(number, { flies: true });
    return true;
  }

  changeSpeed(by) {
    byId("speed").selectedIndex = clamp(byId("speed").selectedIndex + by, 0, SPEEDS.length - 1);
  }

  toggle() {
    if (this.#timer !== null) return this.pause();
    if (this.position === this.end) this.#show(this.film.first);
    byId("play").textContent = "Pause";
    return this.#tick();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("play").textContent = "Play";
    byId("complaint").textContent = "";
  }

  /** It stops one tick after the last move begins, so that move can be paused like any other. */
  #tick() {
    if (this.position === this.end) {
      this.pause();
      this.#show(this.end);
      return;
    }
    const wait = Math.max(1000 / this.#speed, SHORTEST_TICK);
    this.#timer = setTimeout(() => this.#tick(), wait);
    const moves = BigInt(Math.round((this.#speed * wait) / 1000));
    this.#show(this.position + moves, { flies: this.#speed <= FASTEST_FLIGHT });
  }

  #show(wanted, { flies = false, isUndone = false } = {}) {
    const { film } = this;
    this.position = clamp(wanted, film.first, this.end);
    const number = clamp(this.position + (isUndone ? 1n : 0n), film.first, film.last);
    const hasMove = number > (film.isRest ? film.first : film.origin);
    const moment =
      number > film.origin ? descend(film.plan, film.start, number - film.origin - 1n) : null;
    const isMistake = this.position > film.last;
    const caption = isMistake
      ? [`Move ${spelled(this.position)} is illegal`]
      : this.#caption(number, hasMove && moment.move, isUndone);
    say(caption, isMistake ? "mistake" : "");
    const view = { pegs: (isUndone ? moment.before : moment?.after) ?? film.start };
    if (isMistake)
      view.arrow = { source: film.mistake[0], target: film.mistake[1], tone: "mistake" };
    if (flies && hasMove && !isMistake) this.#fly(view, moment, isUndone);
    else board.show(view);
    panel.show(film, moment, this.position === this.end);
    this.#report(caption);
  }

  #fly(view, { move, before, after }, isUndone) {
    const [source, target] = isUndone ? [move.target, move.source] : [move.source, move.target];
    board.show({ pegs: isUndone ? after : before });
    const arrow = prefersStillness.matches ? { source, target } : null;
    const duration = 800 / Math.min(this.#speed, this.#timer === null ? 2 : FASTEST_FLIGHT);
    board.fly({ ...view, arrow }, move.largest, [source, target], duration);
  }

  #caption(number, move, isUndone) {
    const name = `Move ${spelled(number)}`;
    if (!move) return [number ? `After move ${spelled(number)}` : "Start"];
    if (isUndone)
      return [`${name} undone:`, `${disksText(move)} back ${journey(move.target, move.source)}`];
    // A replay stops at its mistake, so the length of the list is not known here.
    return [
      this.film.isReplay ? `${name}:` : `${name} of ${spelled(this.#total)}:`,
      stepText(move),
    ];
  }

  #report(caption) {
    const { first, isReplay } = this.film;
    byId("scrubber").value = this.#span && ((this.position - first) * this.#notches) / this.#span;
    byId("scrubber").setAttribute("aria-valuetext", caption.join(" "));
    const verdict = isReplay && this.position === this.end ? [scene.verdict, ...scene.notes] : [];
    // A screen reader cannot keep up with fast play.
    if (this.#timer === null || this.#speed <= 1) announce([...caption, ...verdict]);
    this.#onChange();
  }

  #excerpt() {
    const { first, last, isRest, isReplay } = this.film;
    if (isRest) return first ? `the rest, after your ${quantity(first, "move")}` : "";
    if (!first && last === this.#total) return "";
    const whole = isReplay ? "the list" : spelled(this.#total);
    if (!this.#span)
      return `the position after ${spelled(first)} of ${quantity(this.#total, "move")}`;
    const stretch = this.#span === 1n ? "move" : `moves ${spelled(first + 1n)} to`;
    return `${stretch} ${spelled(this.end)} of ${whole}`;
  }
}
