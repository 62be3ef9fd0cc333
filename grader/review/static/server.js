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
let failures = 0;

// After a failure, whatever was typed ahead is dropped: it would otherwise carry the marker past the message.
export function inTurn(action, onFailure) {
  const failuresThen = failures;
  document.body.ariaBusy = String(++waiting > 0);
  last = last
    .then(() => failuresThen === failures && action())
    .catch((error) => (failures++, onFailure(error)))
    .finally(() => (document.body.ariaBusy = String(--waiting > 0)));
}

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
