// Every change goes into the outbox, and leaves it only when the server has stored it or the marker discards it.
// Changes are sent one at a time, in order. Each has an id, so sending one again does no harm.

import { ask, Refusal } from "./server.js";
import { draw, say, state, Stored } from "./state.js";

const RECENT = 200;

export const outbox = new Stored("outbox");
let recent = []; // Saved changes with the stamp of their reply, to lay over views that are older.
const renamed = new Map(); // The versions that this page's own changes have replaced.
let held = null; // Changes by keys that may yet turn out to be a name that is being typed.
let sending = null;
let lastMade = 0;
let afterSaving = () => {};
export let stalled = ""; // Why the first change could not be sent.

export const onSaved = (action) => (afterSaving = action);
export const refused = () => [...outbox.values()].filter((change) => change.refusal);
export const unsent = () => [...outbox.values()].filter((change) => !change.refusal);
export const newerThan = (stamp) => [...recent.filter((change) => change.stamp > stamp), ...unsent()];
export const currentName = (name) => (renamed.has(name) ? currentName(renamed.get(name)) : name);

export function post(fields) {
  const made = (lastMade = Math.max(Date.now(), lastMade + 1));
  const change = { ...fields, id: crypto.randomUUID(), made, who: state.who, refusal: "" };
  for (const old of refused()) if (isAbout(old, change)) outbox.forget(old.id);
  outbox.save(upToDate(change));
  held?.add(change.id);
  say("");
  send();
}

export function hold() {
  held ??= new Set();
}

export function release() {
  held = null;
  return send();
}

export function takeBackHeld() {
  const count = held?.size ?? 0;
  for (const id of held ?? []) outbox.forget(id);
  held = null;
  return count;
}

export function send() {
  return (sending ??= sendAll().finally(() => (sending = null)));
}

async function sendAll() {
  await null; // What was done in the same turn is in the outbox by now.
  for (let change; (change = unsent()[0]) && !held?.has(change.id); ) {
    try {
      accept(change, await ask("change", { body: JSON.stringify(change) }));
      stalled = "";
    } catch (error) {
      stalled = error instanceof Refusal ? "" : error.message;
      if (stalled) return draw();
      outbox.save({ ...change, refusal: error.message });
    }
    draw();
    afterSaving();
  }
}

function accept(change, reply) {
  for (const [old, name] of Object.entries(reply.renamed)) renamed.set(old, name);
  for (const later of unsent()) outbox.save(upToDate(later));
  recent = [...recent.slice(-RECENT), { ...change, stamp: reply.stamp }];
  outbox.forget(change.id);
  if (reply.said) say(reply.said);
}

const upToDate = (change) => ({ ...change, item: currentName(change.item), seen: currentName(change.seen) });
const isAbout = (one, other) => one.key === other.key && one.item === other.item && one.action === other.action;
