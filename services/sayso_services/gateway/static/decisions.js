// What the reviewer has decided, with undo. A decision holds only while the term's proposal is the same.

// A key starts with its version and the file's fingerprint, which changes as a recording's translation grows.
export const idOf = ({ key, kind, proposed }) => [...key.split(" ").slice(2), kind, proposed].join(" ");

export class Decisions {
  #wordings = new Map();
  #history = [];

  get canUndo() {
    return this.#history.length > 0;
  }

  decide(term, wording) {
    this.#history.push([idOf(term), this.#wordings.get(idOf(term))]);
    this.#wordings.set(idOf(term), wording);
  }

  // Returns the term whose decision was undone. Decisions on terms that are no longer marked are dropped.
  undo(terms) {
    while (this.canUndo) {
      const [id, earlier] = this.#history.pop();
      this.#wordings.set(id, earlier);
      const term = terms.find((each) => idOf(each) === id);
      if (term) return term;
    }
  }

  stateOf(term) {
    const wording = this.#wordings.get(idOf(term));
    if (wording === undefined) return term.kind;
    return wording === term.written ? "rejected" : "accepted";
  }

  // A change stands until it is rejected. A doubt is left until it is accepted.
  wordingOf(term) {
    return this.#wordings.get(idOf(term)) ?? (term.kind === "change" ? term.proposed : term.written);
  }
}
