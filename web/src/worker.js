// Runs the WebAssembly off the page's thread, so that the page answers touches while a picture is read.

/** @import { Tasks } from "./types" */
import module from "arrowbot.wasm";
import { check, initSync, Picture, puzzles, solve, view } from "../generated/arrowbot.js";
import { pauseWarmUp, warmUp } from "./warm-up.js";

/** @type {Picture} */
let picture;

/** @type {Tasks} */
const tasks = {
  puzzles: () => JSON.parse(puzzles()),
  check: (draft) => JSON.parse(check(JSON.stringify(draft))),
  solve: (draft) => JSON.parse(solve(JSON.stringify(draft))),
  view: (place) => JSON.parse(view(JSON.stringify(place))),
  warmUp,
  beginPicture(width, height) {
    picture = new Picture(width, height);
  },
  addRows: (rows, rgba) => picture.add_rows(rows, new Uint8Array(rgba)),
  readPicture(gearOnLeft) {
    const reply = picture.read(gearOnLeft);
    const result = { answer: JSON.parse(reply.json), closeUp: { width: reply.close_up_width, greys: reply.close_up } };
    reply.free();
    return result;
  },
};

initSync({ module });

/** @param {MessageEvent<{ task: keyof Tasks, given: unknown[] }>} event */
self.onmessage = ({ data }) => {
  pauseWarmUp();
  try {
    self.postMessage({ result: Reflect.apply(tasks[data.task], null, data.given) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
