// Beside the board: the code or the steps that are running, the call stack, and a list's verdict.

const MOST_STEPS = 9;

function marked(item, isCurrent) {
  if (isCurrent) item.setAttribute("aria-current", "step");
  return item;
}

/** A plan names only the pegs that its tower has a use for. A call is given all that are free. */
function withAllFreePegs(stack) {
  let free = [...scene.labels.keys()];
  return stack.map(({ plan, step }) => {
    const pegs = [...new Set([...plan.pegs, ...free])];
    const parked = step === 1 ? pegs[2] : null;
    free = pegs.filter((peg) => peg !== parked);
    return { plan: new Plan(plan.shape, plan.offset, pegs), step };
  });
}

class Panel {
  language = "C";
  #shown;

  constructor() {
    byId("outcome").textContent = scene.verdict;
    byId("notes").append(...scene.notes.map((note) => element("li", "", note)));
    byId("languages").append(...Object.keys(programs).map((name) => element("button", "", name)));
  }

  setLanguage(language) {
    this.language = Object.hasOwn(programs, language) ? language : "C";
    for (const button of byId("languages").children) {
      button.setAttribute("aria-pressed", button.textContent === this.language);
    }
    if (this.#shown) this.show(...this.#shown);
  }

  /** `moment` is the film's move and its calls, if there is a move yet. */
  show(film, moment, isAtEnd) {
    this.#shown = [film, moment, isAtEnd];
    const { plan } = film;
    const isList = film.isReplay || (plan.isSequence && pegCount > 3) || !plan.isCall;
    const hasCode = !isList && pegCount === 3;
    const calls = moment ? [...moment.calls] : [{ plan, step: null }];
    if (moment && (moment.move.isCall || !calls.length)) calls.push({ plan: moment.move, step: 0 });
    const stack = pegCount > 3 ? withAllFreePegs(calls) : calls;
    byId("verdict").hidden = !(film.isReplay && isAtEnd);
    byId("program").hidden = !hasCode;
    byId("outline").hidden = hasCode;
    byId("stack").hidden = isList;
    if (isList) this.#showMoves(film, stack[0].step, isAtEnd && film.mistake);
    else if (hasCode) this.#showCode(stack);
    else this.#showSteps(stack.findLast((call) => call.plan.length > 1n) ?? stack[0]);
    if (!isList) this.#showStack(stack, hasCode);
  }

  #lineOf({ plan, step }) {
    if (step === null || plan.isSequence) return null;
    return programs[this.language].lines[plan.shape.parts.length][step];
  }

  #showCode(stack) {
    const [running, calling] = [stack.at(-1), stack.at(-2)].map(
      (call) => call && this.#lineOf(call),
    );
    byId("code").replaceChildren(
      ...programs[this.language].text
        .split("\n")
        .map((text, at) =>
          marked(element("li", at + 1 === calling ? "caller" : "", text), at + 1 === running),
        ),
    );
  }

  #showSteps({ plan, step }) {
    const parts = plan.length > 1n ? plan.parts : [plan];
    this.#showOutline(
      callText(plan),
      "call",
      parts.map((part, at) =>
        marked(element("li", "", `${at + 1}. Move ${stepText(part)}`), at === step),
      ),
    );
  }

  /** The moves on either side of the present one. */
  #showMoves({ plan, origin }, step, mistake) {
    const moves = plan.isSequence ? plan.parts : [plan];
    const from = clamp(step - (MOST_STEPS >> 1), 0, Math.max(0, moves.length - MOST_STEPS));
    const number = (at) => spelled(origin + BigInt(at + 1));
    const items = moves
      .slice(from, from + MOST_STEPS)
      .map((move, at) =>
        marked(
          element("li", "", `${number(from + at)}. Move ${stepText(move)}`),
          from + at === step && !mistake,
        ),
      );
    if (mistake)
      items.push(marked(element("li", "mistake", `${number(moves.length)}. Illegal`), true));
    this.#showOutline("The moves", "", items);
  }

  #showOutline(name, className, items) {
    Object.assign(byId("outline-name"), { textContent: name, className });
    byId("steps").replaceChildren(...items);
  }

  #showStack(stack, hasCode) {
    byId("calls").replaceChildren(
      ...stack.map((call, depth) => {
        const below = stack.length - 1 - depth;
        const where = element("span", "", this.#whereIs(call, hasCode, below > 0));
        const row = element(
          "li",
          below === 1 ? "caller" : "",
          element("code", "", callText(call.plan)),
          where,
        );
        return marked(row, !below && call.step !== null);
      }),
    );
    byId("calls").scrollTop = byId("calls").scrollHeight;
  }

  #whereIs(call, hasCode, isWaiting) {
    const steps = call.plan.shape.parts.length;
    if (call.step === null) return "not yet begun";
    if (hasCode && !call.plan.isSequence)
      return `${isWaiting ? "waits at" : "runs"} line ${this.#lineOf(call)}`;
    return steps ? `step ${call.step + 1} of ${steps}` : "one move";
  }
}

const panel = new Panel();
