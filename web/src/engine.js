// Asks the worker, which has every rule, reader and solver. Its answers come in the order of the questions.

/** @import { Tasks } from "./types" */
import { element } from "./dom.js";

/** @type {Worker | null} */
let worker = null;
/** @type {string | undefined} */
let address;
/** @type {{ resolve(result: unknown): void, reject(error: Error): void }[]} */
const waiting = [];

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
