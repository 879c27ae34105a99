// The first screen: the ways to hand in a picture, and what is said while there is no board to show.

/** @import { Explanation } from "./types" */
import example from "../../assets/example.png";
import numbers from "../../assets/warm-up.png";
import { create, element, onClick, showScreen } from "./dom.js";
import { ask } from "./engine.js";
import { saved } from "./storage.js";

const NOTHING_PASTED = {
  reason: "No picture was pasted",
  nextStep: "Copy a screenshot first, and allow this page to paste. Or choose it as a file.",
};
const NOTHING_DROPPED = {
  reason: "That is not a file",
  nextStep: "Save the picture first, and then drop or choose it.",
};

/**
 * @param {"welcome" | "reading" | "refusal"} part
 * @returns {void}
 */
export function showStart(part) {
  for (const id of ["welcome", "reading", "refusal"]) element(id).hidden = id !== part;
  element("return").hidden = part === "reading" || !(saved.following || saved.editing);
  showScreen("start");
  if (part !== "reading") expectPicture();
}

/**
 * If the worker cannot start, the question that the player waits for says so.
 * @returns {void}
 */
function expectPicture() {
  ask("rehearse", [example, numbers]).catch(() => {});
}

/**
 * @param {"file" | "camera"} input
 * @returns {void}
 */
function openChooser(input) {
  element(input).click();
  expectPicture();
}

/**
 * @param {Explanation} explanation
 * @param {{ label: string, act: () => unknown }[]} offers A button for each way to go on with this picture.
 * @returns {void}
 */
export function showRefusal({ reason, nextStep }, offers = []) {
  element("reason").textContent = reason;
  element("next-step").textContent = nextStep;
  element("offers").replaceChildren(
    ...offers.map(({ label, act }) => create("button", { type: "button", className: "primary", onclick: act }, label)),
  );
  showStart("refusal");
}

/** @returns {Promise<File | undefined>} */
async function pictureInClipboard() {
  for (const item of await navigator.clipboard.read().catch(() => [])) {
    const type = item.types.find((type) => type.startsWith("image/"));
    if (type) return new File([await item.getType(type)], "pasted", { type });
  }
  return undefined;
}

/**
 * @param {(file: File) => unknown} take
 * @returns {void}
 */
export function onPicture(take) {
  /** @type {(file: File | undefined, lack: Explanation) => unknown} */
  const takeOrSay = (file, lack) => (file ? take(file) : showRefusal(lack));

  for (const id of ["file", "camera"]) {
    const input = /** @type {HTMLInputElement} */ (element(id));
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      // Otherwise the same name would not count as a change next time.
      input.value = "";
      if (file) take(file);
    });
  }
  onClick("choose", () => openChooser("file"));
  onClick("another", () => openChooser("file"));
  onClick("photo", () => openChooser("camera"));
  onClick("example", () => {
    const place = saved.following?.place;
    const hasBegun = place && (place.step > 0 || place.ticked.length > 0);
    if (hasBegun && !confirm("The example will replace your board. Go on?")) return;
    take(new File([example], "example.png", { type: "image/png" }));
  });

  element("paste").hidden = !navigator.clipboard?.read;
  onClick("paste", async () => takeOrSay(await pictureInClipboard(), NOTHING_PASTED));
  document.addEventListener("paste", (event) => takeOrSay(event.clipboardData?.files[0], NOTHING_PASTED));

  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      event.preventDefault();
      document.body.classList.toggle("is-dropping", name === "dragover");
      if (name === "drop") takeOrSay(event.dataTransfer?.files[0], NOTHING_DROPPED);
    });
  }
}
