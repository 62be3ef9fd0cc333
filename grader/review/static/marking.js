// What a marker decides about an item. Each action is given the view that the marker was looking at.

import { askFor } from "./asking.js";
import { $ } from "./dom.js";
import { draftOf, dropDraft, saveDraft } from "./drafts.js";
import { post } from "./outbox.js";
import { amount, rounded, shownView } from "./overlay.js";
import { draw, isAt, say, state } from "./state.js";
import { showAnswer } from "./work.js";

let lastReason = "";

export function change(view, fields) {
  post({ question: view.question, key: view.key, ...fields });
}

export const chosenGroup = (view) => view.groups.find(({ id }) => id === state.group);

export function toggleGroup(view) {
  const name = view.items[state.item]?.name;
  const group = view.groups.find(({ items }) => items.includes(name)) ?? view.groups[0];
  state.group = group && group.id !== state.group ? group.id : "";
  if (!group) say("No one else has the same failure here, or is pending for the same cause.");
  draw();
  $(".group :checked")?.closest(".group").scrollIntoView({ block: "nearest" });
}

export function choose(index) {
  const { items } = state.view;
  const before = items[state.item];
  state.item = Math.max(0, Math.min(index, items.length - 1));
  draw();
  if (items[state.item]?.cell && items[state.item] !== before) showAnswer(items[state.item].cell);
}

export function select(index) {
  choose(index);
  $(".item[aria-current] > .heading")?.scrollIntoView({ block: "nearest" });
}

export function giveShare(view, item, parts) {
  const [top, bottom = 1] = item?.outOf?.split("/") ?? [];
  if (top) give(view, item, `${top}/${bottom * parts}`);
}

export const giveNone = (view, item) => item && "shown" in item && give(view, item, "0");

export function give(view, item, value) {
  const question = questionBefore(item, value);
  const finish = (reason) => {
    lastReason = reason || lastReason;
    decide(view, item, value, reason);
    advance(view, item, value);
  };
  if (question) askFor(question, finish);
  else finish("");
}

// Overriding the grader takes a reason. Another marker's mark is shown before it is replaced.
function questionBefore(item, value) {
  const { decision } = item;
  const theirs = decision && decision.who !== state.who ? `${decision.who} gave ${item.shown ?? "this"}. ` : "";
  if (value !== null && item.found !== null && amount(value) !== amount(item.found)) {
    const prompt = `${theirs}Why do you override the grader? The student sees this.`;
    return { prompt, suggestion: decision?.reason || lastReason };
  }
  if (!theirs) return null;
  if (value === null) return { prompt: `${theirs}Withdraw it?`, button: "Withdraw" };
  return { prompt: `${theirs}Replace it with ${rounded(value)}?`, button: "Replace" };
}

function decide(view, item, value, reason) {
  const group = chosenGroup(view);
  const members = value !== null && group?.items.includes(item.name) ? group.members : [];
  const what = item.outOf ? "mark" : "number of days";
  const about = value === null ? "Withdrawing a decision" : `The ${what} ${rounded(value)}`;
  dropDraft(view, item.name);
  change(view, { action: "decide", item: item.name, seen: item.seen, value, reason, members, about });
}

function advance(view, item, value) {
  if (!isAt(state.view, view) || view.items[state.item]?.name !== item.name) return;
  const next = shownView().items.findIndex((each, index) => index > state.item && (each.isPending || each.flag));
  select(next >= 0 && value !== null ? next : state.item);
}

export const withdrawOwn = (view, item) => item?.decision && give(view, item, null);

// A decision that was made for a group is undone for the group.
export function withdraw(view, item) {
  if (!(item?.decision?.sharing.length > 1)) return withdrawOwn(view, item);
  const undo = () => change(view, { action: "undo", item: item.name, seen: item.seen, about: "Undoing a group's mark" });
  const { who, sharing } = item.decision;
  if (who === state.who) undo();
  else askFor({ prompt: `${who} gave this to ${sharing.length} students. Undo it for all of them?`, button: "Undo" }, undo);
}

export function keep(view, item) {
  if (!item?.flag || !item.canKeep) return;
  change(view, { action: "keep", item: item.name, seen: item.seen, about: "Keeping a flagged decision" });
}

// Saves what was typed in an item's box, and returns whether it could. If not, the draft stays and says why.
export function enterMark(view, item, { mayAsk }) {
  const draft = draftOf(view, item.name);
  const value = draft?.text.trim() || null;
  if (!draft || (value ?? "") === item.shown || (value === null && !item.decision)) {
    dropDraft(view, item.name);
    return true;
  }
  const fault = value === null ? "" : faultIn(item, value);
  const needsAnswer = !fault && questionBefore(item, value);
  if (!fault && !needsAnswer) {
    decide(view, item, value, "");
    if (mayAsk) advance(view, item, value);
    return true;
  }
  saveDraft(view, item.name, { problem: fault || "It replaces a mark. Press Enter in its box to confirm it." });
  if (mayAsk && needsAnswer) give(view, item, value);
  if (mayAsk && fault) {
    say(`${fault} Correct it, or press Esc.`, true);
    select(view.items.indexOf(item));
    $(".item[aria-current] .mark")?.select();
  }
  return false;
}

function faultIn(item, value) {
  if (!item.outOf) return /^\d{1,4}$/.test(value) ? "" : `'${value}' is not a whole number of days.`;
  const isMark = /^[\d.,]/.test(value) && amount(value) <= amount(item.outOf);
  return isMark ? "" : `'${value}' is not a mark from 0 to ${rounded(item.outOf)}.`;
}

export function pickFile(view, kept) {
  change(view, { action: "decide", ...view.pick, value: kept, about: "The choice of a file" });
}
