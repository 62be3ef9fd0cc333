// All that the page knows. What the server said is never edited: the outbox and the drafts are laid over it.

export const state = {
  who: localStorage.who ?? "",
  hide: localStorage.hide === "true",
  class: { stamp: -1, questions: [], students: [], byKey: new Map() },
  others: [], // Where the other markers are.
  trouble: "",
  offline: "", // Why the server cannot be reached, if it cannot.
  view: null, // One student in one question. It is the only record of where the marker is.
  work: null, // The element that shows that student's files.
  item: 0,
  group: "", // The group that the next decisions are also for.
  said: { text: "", failed: false },
};

export const labelOf = (key) => state.class.byKey.get(key)?.label ?? "Someone who has left the class";
export const isAt = (view, { question, key }) => view?.question === question && view?.key === key;

export function say(text, failed = false) {
  state.said = { text, failed };
}

// Records that outlive the page, the browser and the server. Each has its own key, so two tabs lose none of each other's.
export class Stored extends Map {
  constructor(kind) {
    super();
    this.prefix = `${document.body.dataset.store}/${kind}/`;
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
    const records = own.map(([, text]) => JSON.parse(text)).sort((one, other) => one.made - other.made);
    for (const record of records) this.set(record.id, record);
  }

  save(record) {
    this.set(record.id, record);
    try {
      localStorage.setItem(this.prefix + record.id, JSON.stringify(record));
    } catch {
      say("The browser has no room to keep what is not saved. Do not close this page.", true);
    }
  }

  forget(id) {
    this.delete(id);
    localStorage.removeItem(this.prefix + id);
  }
}

// Drawing. Nothing is drawn while a button is held down, or what is under the pointer could move and the click be lost.

const painters = [];
let isPressed = false;
let timer;
export let isDrawing = false;

export const onDraw = (painter) => painters.push(painter);

export function draw() {
  if (isPressed || isDrawing) return;
  isDrawing = true;
  try {
    for (const paint of painters) paint();
  } finally {
    isDrawing = false;
  }
}

function press() {
  clearTimeout(timer);
  isPressed = true;
}

function release() {
  clearTimeout(timer);
  isPressed = false;
}

for (const name of ["pointerdown", "mousedown"]) addEventListener(name, press, true);
for (const name of ["click", "keydown"]) addEventListener(name, () => isPressed && finishPress(), true);
for (const name of ["pointerup", "pointercancel", "contextmenu", "dragend"]) addEventListener(name, () => finishPress(300), true);
addEventListener("pointermove", (event) => isPressed && !event.buttons && finishPress(), true);

// The click that ends a press comes a moment after the release, and must find the page as it was.
function finishPress(wait = 0) {
  if (!wait) release();
  timer = setTimeout(() => (release(), draw()), wait);
}
