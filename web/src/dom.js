// Small helpers for the page's elements.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 * @returns {void}
 */
export function onClick(id, action) {
  element(id).addEventListener("click", action);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/**
 * A drawing that screen readers pass over.
 * @param {string} className
 * @param {string} viewBox
 * @param {Record<string, string>} paths Each one's class, and its outline.
 * @returns {SVGSVGElement}
 */
export function drawing(className, viewBox, paths) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.classList.add(className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  for (const [name, outline] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(namespace, "path"));
    path.classList.add(name);
    path.setAttribute("d", outline);
  }
  return svg;
}

/**
 * @param {ElementCSSInlineStyle} target
 * @param {Record<string, string | number>} variables Named without their two dashes.
 * @returns {void}
 */
export function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
}

/**
 * @param {"start" | "plan" | "editor"} id
 * @returns {void}
 */
export function showScreen(id) {
  const screen = element(id);
  if (!screen.hidden) return;
  for (const other of ["start", "plan", "editor"]) element(other).hidden = other !== id;
  window.scrollTo(0, 0);
  // The control that had the focus is hidden now, and a screen reader would fall silent.
  screen.querySelector("h1")?.focus({ preventScroll: true });
}

/**
 * @param {"plan" | "editor"} id
 * @param {(key: string, isOnControl: boolean) => boolean} action Says whether it had a use for the key.
 * @returns {void}
 */
export function onKey(id, action) {
  document.addEventListener("keydown", (event) => {
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const isOnControl = event.target instanceof Element && event.target.matches("button:not(.tile), select");
    const { hidden, inert } = element(id);
    if (!hidden && !inert && !isForBrowser && action(event.key, isOnControl)) event.preventDefault();
  });
}
