// The dialog in which the marker is asked for a line of text, or to confirm.

import { $ } from "./dom.js";
import { draw, state } from "./state.js";
import { dropQueued, inTurn } from "./turns.js";

// With no `suggestion` there is no box. `then` is called only if the marker agrees.
export function askFor({ prompt, suggestion, button = "Save" }, then) {
  dropQueued(); // Those keys were typed before the question was seen.
  const [dialog, answer] = [$("#asking"), $("#answer")];
  $("#prompt").textContent = prompt;
  $("#agree").textContent = button;
  Object.assign(answer, { value: suggestion ?? "", hidden: suggestion === undefined, disabled: suggestion === undefined });
  const close = () => (dialog.close(), document.activeElement.blur());
  $("#cancel").onclick = () => (close(), draw());
  dialog.oncancel = (event) => (event.preventDefault(), close(), draw());
  dialog.onsubmit = (event) => {
    event.preventDefault();
    close();
    inTurn(() => then(answer.value.trim()));
  };
  dialog.showModal();
  if (answer.hidden) $("#agree").focus();
  else answer.select();
}

export function askWho(then = () => {}) {
  askFor({ prompt: "Your name, which is kept with each mark that you give:", suggestion: state.who }, (name) => {
    localStorage.who = state.who = name;
    return then();
  });
}
