// Talks to `grader review`. Actions run one after another, so keys typed ahead reach the student they were meant for.

export class Refusal extends Error {}

export async function ask(path, query = {}, body = undefined) {
  const given = Object.entries(query).filter(([, value]) => value !== false);
  let response;
  try {
    response = await fetch(`${path}?${new URLSearchParams(given)}`, { method: body === undefined ? "GET" : "POST", body });
  } catch {
    throw new Refusal("The grader does not answer, so nothing is being saved. Start `grader review` again.");
  }
  if (!response.ok) throw new Refusal(response.status < 500 ? await response.text() : "The grader failed. That was not saved.");
  return response.text();
}

let last = Promise.resolve();
let waiting = 0;
let drops = 0;

export const isBusy = () => waiting > 0;

// Forget what was typed ahead. After a failure it would carry the marker past the message.
export const dropWaiting = () => drops++;

export function inTurn(action, onFailure) {
  const dropsThen = drops;
  document.body.ariaBusy = String(++waiting > 0);
  last = last
    .then(() => dropsThen === drops && action())
    .catch((error) => (dropWaiting(), onFailure(error)))
    .finally(() => (document.body.ariaBusy = String(--waiting > 0)));
}

addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());
