// The three forms that open under a line: for a term, for the line's words, and for who speaks it.

import { characters } from "./cast.js";
import { button, element } from "./dom.js";
import { retype, standing } from "./lines.js";

const form = (label, onsubmit, ...children) => element("form", { id: "editor", ariaLabel: label, onsubmit: () => (onsubmit(), false) }, ...children);
const row = (...children) => element("p", { className: "row" }, ...children);

// `pieces` are the term's parts, one for each line that it runs over.
export function termEditor(pieces, decide, reword) {
  const [{ gender, forms, reason }] = pieces;
  const whole = (wording) => pieces.map(wording).join(" ");
  const [written, formOf] = [whole((piece) => piece.written), (each) => whole((piece) => piece.forms[each])];
  const others = gender ? [gender] : Object.keys(forms).filter((each) => formOf(each) !== written);
  const offer = (each) => button(gender ? `Accept “${formOf(each)}”` : `${each}: ${formOf(each)}`, (event) => decide(each, event));
  const leave = button(gender ? "Reject" : "Leave it", (event) => decide(undefined, event));
  return form(`Review “${written}”`, () => {}, element("p", {}, reason), row(...others.map(offer), leave, button("Reword", reword)));
}

// Each keystroke is kept at once. The file's line breaks stay where they are, so each line has a box.
export function lineEditor(block, language, { onInput, onDone, onRestore }) {
  const boxes = block.lines.map((line, at) => {
    const before = standing(line);
    const breaks = (text) => text.split("\n").length;
    const box = element("textarea", { value: before.text, lang: language, rows: Math.min(breaks(before.text) + Math.floor(before.text.length / 50), 10) });
    box.oninput = () => {
      const text = (breaks(box.value) > breaks(before.base) ? box.value.replace(/\s*\n\s*/g, " ") : box.value).replace(/[\0-\t\v-\x1f]/g, " ");
      box.setCustomValidity(text.trim() ? "" : "A line needs at least one word.");
      if (text.trim()) retype(line, before, /^\s|\s$/.test(before.base) ? text : text.trim()), onInput();
    };
    box.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault(), box.form.requestSubmit();
    };
    return element("label", {}, block.lines.length > 1 ? `Line ${at + 1} of ${block.lines.length}` : "The line", box);
  });
  return form("Edit the line", onDone, ...boxes, row(element("button", {}, "Done"), button("Take out my words", onRestore)));
}

export function whoEditor(names, assign, onDone) {
  if (!characters().length) return form("Who speaks", onDone, element("p", {}, "Add a character under “Who is who” first."), row(element("button", {}, "Done")));
  const menu = (label, role) => {
    const select = element("select", { onchange: () => assign(role, select.value) }, new Option("Not known", ""), ...characters().map((name) => new Option(name, name)));
    select.value = names[role] ?? "";
    return element("label", {}, label, select);
  };
  return form("Who speaks", onDone, row(menu("Said by", 0), menu("Said to", 1), element("button", {}, "Done")));
}
