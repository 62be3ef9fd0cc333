// The keyboard. A name or an id that is typed on the page opens the search, and marks no one.

import { numberOf, toggleComment } from "./commenting.js";
import { $ } from "./dom.js";
import { isNameOrId, openFinder, startsNameOrId } from "./finder.js";
import { giveNone, giveShare, keep, select, toggleGroup, withdraw } from "./marking.js";
import { goToPending, step, stepQuestion, visit } from "./moving.js";
import { hold, release, takeBackHeld } from "./outbox.js";
import { shownView } from "./overlay.js";
import { draw, isAt, say, state } from "./state.js";
import { inTurn, isBusy } from "./turns.js";

const PAUSE_MS = 500; // Keys that follow each other within this may be one word, and what they did is held back.
const SLOW_PAUSE_MS = 4000; // The same, for as long as they spell the start of someone's name or id.
const FIELDS = "textarea, input:not([type=checkbox])";
const EDITS = { Backspace: ["delete"], Enter: ["insertLineBreak"] };

function enter(selector) {
  $(selector)?.focus();
  $(selector)?.closest("#composer")?.scrollIntoView({ block: "nearest" });
}

const scroll = (by) => $("#work").scrollBy(0, by * $("#work").clientHeight);

const MOVES = {
  j: () => step(1),
  ArrowRight: () => step(1),
  k: () => step(-1),
  ArrowLeft: () => step(-1),
  n: goToPending,
  "]": () => stepQuestion(1),
  "[": () => stepQuestion(-1),
  ArrowDown: () => select(state.item + 1),
  ArrowUp: () => select(state.item - 1),
  " ": () => scroll(0.8),
  "Shift+ ": () => scroll(-0.8),
};
const KEYS = {
  ...MOVES,
  f: (view, item) => giveShare(view, item, 1),
  h: (view, item) => giveShare(view, item, 2),
  0: giveNone,
  u: withdraw,
  y: keep,
  g: toggleGroup,
  m: () => enter(".item[aria-current] .mark"),
  c: () => enter("#comment"),
  t: () => enter("#typed"),
  "/": () => openFinder(),
  "?": () => $("#keys").showModal(),
};

let run = null; // The keys since the last pause, and where the marker was before them.
let timer;
let spilt = ""; // The last run, with what has been typed since in a box or a dialog that it opened.

function actionFor(key, view) {
  const comment = /^[1-9]$/.test(key) && view.comments?.find((each) => numberOf(view, each) === Number(key));
  return comment ? () => toggleComment(view, comment) : KEYS[key];
}

function command(key, time) {
  const view = shownView();
  if (!view) return;
  spilt = "";
  const isLetter = /^[\p{L}\p{N}]$/u.test(key);
  const endsWord = key === "Enter" || (key === " " && !/\d/.test(run?.text)); // Two comments and a scroll are no id.
  if (run && endsWord && isNameOrId(run.text, 2)) return searchInstead(key.replace("Enter", ""));
  if (run && (!isLetter || time - run.time > pauseWithin(run.text + key))) endRun();
  const action = actionFor(key, view);
  if (!isLetter) return action?.(view, view.items[state.item]);
  run = { origin: view, ...run, text: (run?.text ?? "") + key, time };
  if (isNameOrId(run.text) || (!action && (run.text.length <= 3 || startsNameOrId(run.text)))) return searchInstead();
  if (!action) return endRun(), openFinder(key);
  hold();
  spilt = run.text;
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(() => run?.time === time && endRun()), pauseWithin(run.text));
  return action(view, view.items[state.item]);
}

const pauseWithin = (text) => (startsNameOrId(text) ? SLOW_PAUSE_MS : PAUSE_MS);

function endRun() {
  run = null;
  release();
}

async function searchInstead(more = "") {
  const [{ origin, text }, count] = [run, takeBackHeld()];
  run = null;
  if (!isAt(state.view, origin)) await visit(origin.question, origin.key);
  state.group = "";
  if (count) say(`'${text}' was taken for a search, so it marked nothing.`);
  openFinder(text + more);
}

// Whether a key in a box or a dialog ends a name, as Enter does after `carl` or `hannah`. The search then opens.
function endsName(key, box) {
  const text = spilt;
  if (run?.text.length > 2 && /^\p{L}$/u.test(key) && startsNameOrId(text + key)) {
    // The keys before the box, as in `humphrey`, may have given marks.
    spilt = "";
    if ($("#asking").open) $("#cancel").click();
    box.blur();
    inTurn(() => searchInstead(key));
    return true;
  }
  if (run) endRun();
  spilt = text && (key.length === 1 ? text + key : ({ Shift: text, Backspace: text.slice(0, -1) }[key] ?? ""));
  const isName = text.length >= 4 ? startsNameOrId(text) : $("#asking").open && isNameOrId(text, 2);
  if (key !== "Enter" || !isName) return false;
  if ($("#asking").open) $("#cancel").click();
  else for (const _ of text.replace(/^.*?[cmt]/, "")) document.execCommand("delete");
  if (box.matches(".mark")) box.dispatchEvent(replayed("Escape"));
  openFinder(text);
  return true;
}

const replayed = (key, shiftKey) => Object.assign(new KeyboardEvent("keydown", { key, shiftKey, cancelable: true }), { isReplayed: true });

// A key that was typed while a student was loading. By now it may belong in a box.
function replay(key, shiftKey, time) {
  const box = document.activeElement;
  if (!box.matches(FIELDS)) return $("dialog[open]") ? undefined : command(nameOf(key, shiftKey), time);
  if (endsName(key, box) || !box.dispatchEvent(replayed(key, shiftKey))) return;
  if (key === "Tab") box.nextElementSibling?.focus();
  else if (key in EDITS || key.length === 1) document.execCommand(...(EDITS[key] ?? ["insertText", false, key]));
}

const nameOf = (key, shiftKey) => (key === " " && shiftKey ? "Shift+ " : key);

function onKey(event) {
  const { key, shiftKey, timeStamp, target } = event;
  const needsAlt = key === "[" || key === "]"; // As on many European keyboards.
  if (event.isReplayed || event.isComposing || event.metaKey || ((event.altKey || event.ctrlKey) && !(needsAlt && event.altKey))) return;
  const isText = key.length === 1;
  if (isBusy()) {
    if (!isText && !(key in KEYS || key in EDITS || key === "Escape" || key === "Tab")) return;
    event.stopPropagation();
    if (!event.repeat) inTurn(() => replay(key, shiftKey, timeStamp));
  } else if (target.matches(FIELDS) || $("dialog[open]")) {
    if (!endsName(key, target)) return;
    event.stopPropagation();
    draw();
  } else {
    if (!(isText || key in KEYS || (key === "Enter" && run && !target.matches("a, button, summary"))) || (key === " " && target.matches("button, input"))) return;
    if (!event.repeat || key in MOVES) inTurn(() => command(nameOf(key, shiftKey), timeStamp));
  }
  event.preventDefault();
}

addEventListener("keydown", onKey, true);

// A click ends a run of keys, as does leaving the window. It leaves no button with the focus, where Space would press it again.
addEventListener("pointerdown", () => ((spilt = ""), run && endRun()), true);
addEventListener("blur", () => run && endRun());
addEventListener("click", ({ detail }) => {
  if (detail && !$("dialog[open]") && document.activeElement.matches("button, [type=checkbox]")) document.activeElement.blur();
});
