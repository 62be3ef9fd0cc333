// Keeps the page in step with the gradebook, and has the students that may come next at hand.

import { newerThan, onSaved, send } from "./outbox.js";
import { ask, report } from "./server.js";
import { draw, isAt, state } from "./state.js";
import { workElement } from "./work.js";

const POLL_MS = 1000;
const PAGE = crypto.randomUUID();

const atHand = new Map(); // By `question/key`: a view, and the element with its work.
let syncing = null;
let isWanted = false;

export const handedIn = () => state.class.students.filter((student) => student.total !== null);
export const otherMarkers = (question, key) => state.others.filter((other) => isAt(other, { question, key }));

export function neighbour(by) {
  const students = state.class.students.filter(({ key, total }) => total !== null || key === state.view?.key);
  return students[students.findIndex(({ key }) => key === state.view?.key) + by];
}

// It passes over those whom another marker has open, and those whose marks are on their way.
export function nextPending(question) {
  const students = state.class.students;
  const at = students.findIndex(({ key }) => key === state.view?.key);
  const changes = newerThan(state.class.stamp).filter((change) => change.question === question);
  const passed = new Set(changes.flatMap((change) => [change.key, ...(change.members ?? [])]));
  return [...students.slice(at + 1), ...students.slice(0, Math.max(0, at))].find(
    ({ key, pending }) => pending.includes(question) && !passed.has(key) && !otherMarkers(question, key).length,
  );
}

export const fetched = (question, key) => atHand.get(`${question}/${key}`) ?? load(question, key);

async function load(question, key) {
  const place = `${question}/${key}`;
  const view = await ask(`${place}/panel`);
  const old = atHand.get(place);
  const work = old?.view.work === view.work ? old.work : workElement(await ask(`${place}/work`, { seconds: 45 }));
  if (!(atHand.get(place)?.view.stamp > view.stamp)) atHand.set(place, { view, work });
  return atHand.get(place);
}

export async function loadClass() {
  const { question = "", key = 0 } = state.view ?? {};
  const query = { page: PAGE, who: state.who, question, key, stamp: state.class.stamp };
  const { stamp, questions, students, others, trouble } = await ask("class", { query });
  if (students) state.class = { stamp, questions, students, byKey: new Map(students.map((its) => [its.key, its])) };
  Object.assign(state, { others, trouble, offline: "" });
}

// It never fails, and ends when the page has caught up or cannot.
export function sync() {
  isWanted = true;
  return (syncing ??= catchUp().finally(() => (syncing = null)));
}

async function catchUp() {
  while (isWanted) {
    isWanted = false;
    try {
      await loadClass();
      if (state.view) await refreshView();
    } catch (error) {
      report(error);
    }
    draw();
    if (state.view && !state.offline) prefetch();
  }
}

async function refreshView() {
  if (state.view.stamp === state.class.stamp) return;
  const { view, work } = await load(state.view.question, state.view.key);
  if (!isAt(state.view, view) || view.stamp < state.view.stamp) return;
  const chosen = view.items.findIndex(({ name }) => name === state.view.items[state.item]?.name);
  Object.assign(state, { view, work, item: Math.max(0, chosen) });
}

const loading = new Set();

function prefetch() {
  const { question, key } = state.view;
  const keys = new Set([nextPending(question), neighbour(1), neighbour(-1)].filter(Boolean).map((its) => its.key));
  for (const [place, { view }] of atHand) {
    if (view.question !== question || !(keys.has(view.key) || view.key === key)) atHand.delete(place);
  }
  for (const next of keys) {
    const place = `${question}/${next}`;
    if (atHand.get(place)?.view.stamp >= state.class.stamp || loading.has(place)) continue;
    loading.add(place);
    load(question, next).catch(() => {}).finally(() => loading.delete(place));
  }
}

export function follow() {
  onSaved(sync);
  const poll = () => (send(), sync());
  setInterval(poll, POLL_MS);
  addEventListener("online", poll);
  poll();
}
