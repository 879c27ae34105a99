// The ways to hand in a picture: the file chooser, the camera, the example, pasting and dropping.

/** @import { Explanation } from "./types" */
import example from "../../assets/example.png";
import numbers from "../../assets/warm-up.png";
import { element, onClick } from "./dom.js";
import { ask } from "./engine.js";
import { take } from "./reading.js";
import { refuse } from "./router.js";

const NOTHING_PASTED = {
  reason: "There is no picture in the clipboard",
  nextStep: "Copy a screenshot first, or choose it as a file.",
};
const MAY_NOT_PASTE = {
  reason: "The browser did not let this page paste",
  nextStep: "Allow it to see the clipboard, or choose the screenshot as a file.",
};
const NOTHING_DROPPED = {
  reason: "That was text or a link, and not a picture",
  nextStep: "Save the picture first, and then drop or choose it.",
};

/**
 * Anything but a file is ignored while a board is shown, so that stray text never takes the player away from it.
 * @param {File | undefined} file
 * @param {Explanation} lack
 * @returns {void}
 */
function takeOrSay(file, lack) {
  if (file) take(file);
  else if (!element("start").hidden && element("reading").hidden) refuse(lack);
}

/** @returns {Promise<void>} */
async function paste() {
  const items = await navigator.clipboard.read().catch(() => null);
  if (!items) return refuse(MAY_NOT_PASTE);
  for (const item of items) {
    const type = item.types.find((type) => type.startsWith("image/"));
    if (type) return take(new File([await item.getType(type)], "pasted", { type }));
  }
  refuse(NOTHING_PASTED);
}

/**
 * Has the worker warm up. If it cannot start, the player is told so when they ask it for something.
 * @returns {void}
 */
export function expectPicture() {
  ask("warmUp", [example, numbers]).catch(() => {});
}

for (const id of ["file", "camera"]) {
  const input = /** @type {HTMLInputElement} */ (element(id));
  input.addEventListener("click", expectPicture);
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Otherwise the same name would not count as a change next time.
    input.value = "";
    if (file) take(file);
  });
}
onClick("choose", () => element("file").click());
onClick("another", () => element("file").click());
onClick("photo", () => element("camera").click());
onClick("example", () => take(new File([example], "example.png", { type: "image/png" }), { isExample: true }));

element("paste").hidden = !navigator.clipboard?.read;
onClick("paste", paste);
document.addEventListener("paste", (event) => takeOrSay(event.clipboardData?.files[0], NOTHING_PASTED));

for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(name, (event) => {
    // The browser would leave the page for a dropped file or link.
    event.preventDefault();
    const hasFile = event.dataTransfer?.types.includes("Files");
    document.body.classList.toggle("is-dropping", name === "dragover" && Boolean(hasFile));
    if (name === "drop") takeOrSay(event.dataTransfer?.files[0], NOTHING_DROPPED);
  });
}
