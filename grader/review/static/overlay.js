// A view as the marker expects it: the server's, with the changes that it does not yet hold.

import { currentName, newerThan } from "./outbox.js";
import { state } from "./state.js";

// The value of `2`, `1,5`, `3/2` or `-1`. It is NaN for anything else.
export function amount(text) {
  const [, top, bottom = 1] = /^([-+]?\d*[.,]?\d+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return Number(top?.replace(",", ".")) / bottom;
}

export const rounded = (text) => String(Math.round(100 * amount(text)) / 100);

export function shownView() {
  const view = structuredClone(state.view);
  for (const change of view ? newerThan(view.stamp) : []) {
    if (change.question !== view.question) continue;
    const isOwn = change.key === view.key;
    const name = currentName(change.item);
    if (view.comments) layOverComments(view, name, change, isOwn);
    const item = view.items.find((each) => each.name === name);
    if (item && isOwn) layOverItem(item, change);
    view.isBehind ||= isOwn;
  }
  return view;
}

function layOverItem(item, change) {
  // A later change rests on what this one rested on, and not on a version that this one hides.
  Object.assign(item, { seen: change.seen, isUnsaved: !change.stamp, flag: "" });
  if (change.action === "keep") return;
  const value = change.value ?? item.found;
  const sharing = change.members?.length ? [change.key, ...change.members] : [];
  item.decision = change.value == null ? null : { who: change.who, reason: change.reason, sharing };
  if ("shown" in item) Object.assign(item, { shown: value === null ? "" : rounded(value), isPending: value === null, tone: "" });
}

function layOverComments(view, name, change, isOwn) {
  let comment = view.comments.find((each) => each.name === name);
  if (!comment && change.action === "write") {
    const fresh = { name, seen: `${change.item}@`, holders: [], sharing: [], isGiven: false, pin: null };
    view.comments.push((comment = { ...fresh, ...wordingOf(change) }));
  }
  if (!comment) return;
  if (change.action === "delete") view.comments.splice(view.comments.indexOf(comment), 1);
  else if (change.action === "edit") Object.assign(comment, wordingOf(change), { seen: change.seen, isUnsaved: !change.stamp });
  else if (isOwn && change.action !== "keep") {
    const sharing = change.members?.length ? [change.key, ...change.members] : [];
    Object.assign(comment, { isGiven: change.value != null, pin: change.pin ?? null, sharing, isUnsaved: !change.stamp });
  }
}

const wordingOf = ({ text, marks }) => ({ text, html: null, marks, exactMarks: marks });
