// Small parts that the page uses in several places.

import { h } from "./dom.js";
import { visit } from "./moving.js";
import { stalled } from "./outbox.js";
import { draw, labelOf, state } from "./state.js";
import { inTurn } from "./turns.js";

export const kbd = (key) => h("kbd", {}, key);

export const button = (label, action, properties = {}) =>
  h("button", { type: "button", ...properties, onclick: () => inTurn(action) }, label);

export const savingNote = () => h("strong.unsaved", {}, stalled || state.offline ? "Not saved. " : "Saving… ");

let openList = "";

// A list of students, which is drawn only while it is open. Each name leads to that student.
export function names(view, id, summary, keys) {
  const isOpen = openList === `${view.question} ${id}`;
  const toggle = () => ((openList = isOpen ? "" : `${view.question} ${id}`), draw());
  return [
    h("button.link", { type: "button", "data-do": "names", "aria-expanded": String(isOpen), onclick: toggle }, summary),
    isOpen &&
      h("ul.names", {}, keys.map((key) => h("li", { key }, button(labelOf(key), () => visit(view.question, key), { className: "link" })))),
  ];
}
