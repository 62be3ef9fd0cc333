// The marking page: where the marker is, what they decide, and the keys.

import { ask, dropWaiting, inTurn, isBusy, Refusal } from "./server.js";

const $ = (selector, within = document) => within.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const REFRESH_MS = 5000;

const at = { question: "", key: 0, item: 0 };
let overview = { questions: [], students: [] };
let ahead = new Map(); // The next student's work, fetched before it is asked for.
let who = localStorage.who ?? "";
let lastReason = "";
let redrawing = false;
let held = null; // Keys for a box that is not on the page yet.

const query = () => ({ hide: $("#hide").checked });
const path = (part, key = at.key) => `${at.question}/${key}/${part}`;
const item = () => all(".item")[at.item];
const place = () => overview.students.findIndex((student) => student.key === at.key);
const act = (action) => inTurn(action, (error) => ((held = null), say(error.message, true)));

function say(text, failed = false) {
  $("#said").textContent = text;
  $("#said").className = failed ? "failed" : "";
}

function askFor(prompt, suggestion) {
  dropWaiting(); // Those keys may have been meant as the answer.
  held = null;
  $("#prompt").textContent = prompt;
  $("#answer").value = suggestion;
  $("#asking").returnValue = "";
  $("#asking").showModal();
  $("#answer").select();
  return new Promise((resolve) => {
    $("#asking").onclose = () => {
      document.activeElement.blur();
      resolve($("#asking").returnValue && $("#answer").value.trim());
    };
  });
}

async function askWho() {
  localStorage.who = who = (await askFor("Your name, which is kept with each mark that you give:", who)) || who;
  $("#me").textContent = who || "Sign in";
}

// Moving about

async function refresh() {
  const asked = at.question;
  const fresh = JSON.parse(await ask(`${asked || "-"}/overview`, { ...query(), who, at: at.key }));
  if (asked !== at.question) return;
  overview = fresh;
  $("#trouble").textContent = overview.trouble;
  $("#trouble").hidden = !overview.trouble;
  $("#questions").replaceChildren(...overview.questions.map(({ id, title, waiting }) => {
    const button = Object.assign(document.createElement("button"), { textContent: id, title });
    button.dataset.question = id;
    if (waiting) button.dataset.waiting = waiting;
    if (id === at.question) button.ariaCurrent = "true";
    return button;
  }));
  const options = $("#students").options;
  options.length = Math.min(options.length, overview.students.length);
  overview.students.forEach((student, index) => {
    const text = `${student.waits ? "●" : "✓"} ${student.label}${student.with && ` (with ${student.with})`}`;
    if (options[index]?.text !== text || Number(options[index].value) !== student.key) options[index] = new Option(text, student.key);
  });
  $("#students").value = at.key;
  const done = overview.students.filter((student) => !student.waits).length;
  Object.assign($("#progress"), { max: overview.students.length || 1, value: done });
  $("#count").textContent = `${done} of ${overview.students.length} done`;
}

function nextWaiting() {
  const after = [...overview.students.slice(place() + 1), ...overview.students.slice(0, Math.max(0, place()))];
  return after.find((student) => student.waits && !student.with);
}

async function visit(key) {
  const wanted = path("work", key);
  const [work, panel] = await Promise.all([ahead.get(wanted) || ask(wanted, query()), ask(path("panel", key), query())]);
  at.key = $("#students").value = key;
  history.replaceState(null, "", `#${at.question}/${key}`);
  $("#work").innerHTML = work;
  $("#panel").innerHTML = panel;
  $("#work").scrollTop = $("#panel").scrollTop = 0;
  const number = at.question.replace(/^\D+(?=\d)/, "");
  all("#work .written :is(h1, h2, h3, h4)").find((heading) => heading.textContent.includes(number))?.scrollIntoView();
  select(Math.max(0, all(".item").findIndex((each) => "waits" in each.dataset)));
  say("");
  ahead = new Map();
  for (const next of new Set([overview.students[place() + 1], nextWaiting()])) {
    const later = next && path("work", next.key);
    if (later) ask(later, query()).then((html) => ahead.set(later, html), () => {});
  }
  refresh().catch(() => {});
}

async function open(question, key) {
  at.question = question;
  ahead = new Map();
  await refresh();
  const student = overview.students.find((each) => each.key === key) ?? nextWaiting() ?? overview.students[0];
  if (student) await visit(student.key);
  else $("#work").textContent = "No one has handed anything in.";
}

function select(index) {
  at.item = Math.max(0, Math.min(index, all(".item").length - 1));
  all(".item").forEach((each) => (each.ariaCurrent = each === item() ? "true" : null));
  item()?.scrollIntoView({ block: "nearest" });
}

const step = (by) => overview.students[place() + by] ? visit(overview.students[place() + by].key) : say("That is the end of the class.");

function stepQuestion(by) {
  const next = overview.questions[overview.questions.findIndex(({ id }) => id === at.question) + by];
  return next && open(next.id, at.key);
}

async function goToWaiting() {
  await refresh();
  if (nextWaiting()) await visit(nextWaiting().key);
  else say("No one else waits in this question.");
}

// Deciding

async function save(click) {
  if (!who) await askWho();
  const together = Boolean($("#together")?.checked);
  try {
    say(await ask(path("decide"), {}, JSON.stringify({ who, together, ...click })));
  } finally {
    await redraw();
    refresh().catch(() => {});
  }
}

// The panel shows what is stored. What is being typed in it stays.
async function redraw() {
  const html = await ask(path("panel"), query());
  const kept = all("#comment, #typed, #verdict, #together");
  const focus = document.activeElement;
  const typing = focus.matches(".mark") && focus.value !== focus.defaultValue ? focus.value : null;
  const box = all(".mark").indexOf(focus);
  redrawing = true;
  $("#panel").innerHTML = html;
  for (const old of kept) document.getElementById(old.id)?.replaceWith(old);
  redrawing = false;
  if (kept.includes(focus)) focus.focus();
  if (box >= 0) {
    all(".mark")[box].select();
    if (typing !== null) all(".mark")[box].value = typing;
  }
  select(at.item);
}

const amount = (text) => text.replace(",", ".").split("/").map(Number).reduce((top, bottom) => top / bottom);

async function give(value, name = item().dataset.item) {
  const index = all(".item").findIndex((each) => each.dataset.item === name);
  const { seen, found, reason: given } = all(".item")[index].dataset;
  let reason = "";
  if (value !== null && found !== undefined && amount(value) !== amount(found)) {
    reason = await askFor("Why do you override the grader? The student sees this.", given || lastReason);
    if (!reason) return redraw().then(() => Promise.reject(new Refusal("That was not saved.")));
    lastReason = reason;
  }
  await save({ item: name, value, reason, seen });
  const next = all(".item").findIndex((each, other) => other > index && "waits" in each.dataset);
  if (value !== null && next >= 0 && at.item === index) select(next);
}

function share(parts) {
  const [top, bottom = 1] = item().dataset.outOf?.split("/") ?? [];
  return top && give(`${top}/${bottom * parts}`);
}

function keep() {
  const { item: name, value, reason, seen } = item().dataset;
  return value !== undefined && save({ item: name, value, reason, seen });
}

function toggleComment(box, wanted = !box?.checked) {
  return box && save({ item: box.dataset.comment, value: wanted ? box.dataset.text : null });
}

function saveComment() {
  const box = $("#comment");
  const text = box.value.trim();
  box.value = "";
  if (text) act(() => save({ comment: text, value: text }).catch((error) => Promise.reject((box.value = text, error))));
}

async function judgeTyped(box) {
  const text = box.value;
  const html = text.trim() ? await ask(`${at.question}/aid`, {}, text).catch((error) => say(error.message, true)) : "";
  if (!box.isConnected || box.value !== text) return;
  $("#verdict").innerHTML = html ?? "";
  $("#verdict p")?.scrollIntoView({ block: "nearest" });
}

// Keys and clicks

const ACTIONS = {
  full: () => share(1),
  half: () => share(2),
  none: () => item()?.querySelector(".mark") && give("0"),
  withdraw: () => give(null),
  keep,
};
const KEYS = {
  f: ACTIONS.full, h: ACTIONS.half, 0: ACTIONS.none, u: ACTIONS.withdraw, y: keep, n: goToWaiting,
  j: () => step(1), ArrowRight: () => step(1), k: () => step(-1), ArrowLeft: () => step(-1),
  "]": () => stepQuestion(1), "[": () => stepQuestion(-1),
  ArrowDown: () => select(at.item + 1), ArrowUp: () => select(at.item - 1),
  g: () => $("#together")?.click(), "?": () => $("#keys").showModal(),
};
const BOXES = { m: () => item() && $(".mark", item()), c: () => $("#comment"), t: () => $("#typed") };

const EDITS = { Backspace: ["delete"], Enter: ["insertLineBreak"] };

function enterBox(key) {
  const typed = held ?? [];
  held = null;
  BOXES[key]()?.focus();
  BOXES[key]()?.select();
  for (const next of typed) {
    const box = document.activeElement;
    if (!press(next, box) && box.matches("textarea, .mark")) document.execCommand(...(EDITS[next] ?? ["insertText", false, next]));
  }
}

// Whether the key was ours, and not the browser's.
function press(key, target, shift = false) {
  if (held) {
    if (key.length === 1 || key in EDITS || key === "Escape") held.push(key);
  } else if (target.matches("textarea, .mark, select")) {
    if (key !== "Escape" && !(key === "Enter" && !shift && target.matches("#comment, .mark"))) return false;
    if (key === "Escape" && target.matches(".mark")) target.value = target.defaultValue;
    target.blur();
  } else if (key in BOXES && isBusy()) {
    held = []; // The next keys are text, and must not be taken for marks.
    act(() => enterBox(key));
  } else if (key in BOXES) enterBox(key);
  else if (key in KEYS) act(KEYS[key]);
  else if (/^[1-9]$/.test(key)) act(() => toggleComment(all("[data-comment]")[key - 1]));
  else if (key === " " && !target.matches("button, input")) $("#work").scrollBy(0, (shift ? -0.8 : 0.8) * $("#work").clientHeight);
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const isOurs = !(event.ctrlKey || event.metaKey || event.isComposing || $("dialog[open]"));
  if (isOurs && press(event.key, event.target, event.shiftKey)) event.preventDefault();
});

addEventListener("focusout", ({ target }) => {
  if (redrawing || !document.hasFocus()) return;
  if (target.id === "comment") saveComment();
  if (target.matches(".mark") && target.value !== target.defaultValue) {
    const [value, name] = [target.value.trim() || null, target.closest(".item").dataset.item];
    target.defaultValue = target.value;
    act(() => give(value, name));
  }
});

addEventListener("input", ({ target }) => target.id === "typed" && judgeTyped(target));

addEventListener("change", ({ target }) => {
  const { checked, value } = target;
  if (target.matches("[data-comment]")) act(() => toggleComment(target, checked));
  if (target.id === "students") act(() => visit(Number(value)));
  if (target.id === "hide") (localStorage.hide = checked), act(() => open(at.question, at.key));
  if (target.matches("select, [type=checkbox]")) target.blur();
});

addEventListener("click", ({ target, detail }) => {
  const button = target.closest("dialog") ? null : target.closest("button");
  const index = all(".item").indexOf(target.closest(".item"));
  const { do: action, question, pick, role } = button?.dataset ?? {};
  const plain = { previous: KEYS.k, next: KEYS.j, waiting: goToWaiting, me: askWho, help: KEYS["?"] }[button?.id];
  if (index >= 0) act(() => select(index));
  if (action) act(ACTIONS[action]);
  if (question) act(() => open(question, at.key));
  if (pick) act(() => save({ item: `file:${role}`, value: pick }).then(() => say("Saved. Run `grader grade` again to mark it.")));
  if (plain) act(plain);
  if (detail) button?.blur();
});

addEventListener("beforeunload", (event) => $("#comment")?.value.trim() && event.preventDefault());

$("#hide").checked = localStorage.hide === "true";
$("#me").textContent = who;
act(async () => {
  if (!who) await askWho();
  await refresh();
  const [question, key] = location.hash.slice(1).split("/");
  const first = overview.questions.find(({ id }) => id === question) ?? overview.questions.find(({ waiting }) => waiting);
  await open((first ?? overview.questions[0]).id, Number(key));
  setInterval(() => refresh().catch((error) => say(error.message, true)), REFRESH_MS);
});
