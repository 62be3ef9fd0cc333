// Keys are acted on one after another, so those that are typed ahead reach the student that they were meant for.

import { report } from "./server.js";
import { draw } from "./state.js";

const queue = [];
let isRunning = false;

export const isBusy = () => isRunning;

// Forget what was typed ahead. After a failure or a question, it would carry the marker past the message.
export const dropQueued = () => queue.splice(0);

export function inTurn(action) {
  queue.push(action);
  if (!isRunning) run();
}

async function run() {
  isRunning = true;
  while (queue.length) {
    try {
      const result = queue.shift()();
      if (result instanceof Promise) {
        document.body.ariaBusy = "true";
        await result;
      }
    } catch (error) {
      dropQueued();
      report(error);
    }
    draw();
  }
  isRunning = false;
  document.body.ariaBusy = "false";
}
