// Asks the worker, which has every rule, reader and solver. Its answers come in the order of the questions.

/** @import { Explanation, Puzzle, Tasks } from "./types" */
import { element } from "./dom.js";

const CANNOT_RUN = {
  reason: "This browser cannot run the solver",
  nextStep: "Update it, or open this page in another. An iPhone needs iOS 16.4, and Lockdown Mode has to be off.",
};
const FAULT = {
  reason: "arrowbot stopped on a fault of its own",
  nextStep: "Load the page again. If the picture was large, try a screenshot or a smaller one.",
};

/** @type {Worker | null} */
let worker = null;
/** @type {string | undefined} */
let address;
/** @type {{ resolve(result: unknown): void, reject(error: Error): void }[]} */
const waiting = [];
/** @type {Puzzle[] | undefined} */
let puzzles;

/** A question was given up on, since the player has gone on to something else. */
export class Abandoned extends Error {}

/** @returns {Worker} */
function start() {
  // A page that is opened from a disk may start a worker only from a blob.
  address ??= URL.createObjectURL(new Blob([element("worker").textContent], { type: "text/javascript" }));
  const started = new Worker(address);
  started.onmessage = ({ data }) => {
    // After a panic the module's memory cannot be trusted.
    if ("error" in data) reset(new Error(data.error));
    else waiting.shift()?.resolve(data.result);
  };
  started.onerror = (event) => reset(new Error(event.message));
  return started;
}

/**
 * Ends the worker in whatever it is doing. The next question starts another.
 * @param {Error} cause
 * @returns {void}
 */
export function reset(cause) {
  if (worker) {
    worker.onmessage = null;
    worker.terminate();
  }
  worker = null;
  for (const question of waiting.splice(0)) question.reject(cause);
}

/**
 * A buffer that is given is the worker's from then on.
 * @template {keyof Tasks} Task
 * @param {Task} task
 * @param {Parameters<Tasks[Task]>} given
 * @returns {Promise<ReturnType<Tasks[Task]>>}
 */
export function ask(task, ...given) {
  return new Promise((resolve, reject) => {
    const buffers = [...given].filter((value) => value instanceof ArrayBuffer);
    worker ??= start();
    worker.postMessage({ task, given }, buffers);
    waiting.push({ resolve, reject });
  });
}

/** @returns {Promise<Puzzle[]>} Every puzzle, as the same objects each time. */
export async function catalogue() {
  const answer = puzzles ?? (await ask("puzzles"));
  puzzles ??= answer;
  return puzzles;
}

/** @returns {Explanation} What to say of an unforeseen error. A worker that has never answered cannot run here. */
export function explain() {
  return puzzles ? FAULT : CANNOT_RUN;
}
