// Building and updating elements. Text is only ever added as text.

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * Sets attributes. One like `onclick` adds a listener, and `--x` sets a style. Null removes an
 * attribute, and so does false, unless it is an `aria-` one.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Record<string, any>} attributes
 */
export function update(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isAbsent = value == null || (value === false && !name.startsWith("aria-"));
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (isAbsent) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

/**
 * Replaces an element's children. They may be nested in lists, and null and false are left out.
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap(nodesOf));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @param {string} tag @param {Record<string, unknown>} attributes @param {Child[]} children */
export const html = (tag, attributes = {}, ...children) =>
  fill(update(document.createElement(tag), attributes), children);

/** @param {string} tag @param {Record<string, unknown>} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(update(document.createElementNS(SVG, tag), attributes), children);

/** @param {Record<string, unknown>} attributes @param {Child[]} children */
export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, children);

/** @param {string} text */
export const strong = (text) => html("strong", {}, text);

/** A button that stands in a line of text. @param {Action} action */
export const link = ({ label, run }) => button({ class: "link", onclick: () => run() }, label);

/** @param {string} id @param {string} kind */
export const symbol = (id, kind) =>
  svg("svg", { class: kind, "aria-hidden": true }, svg("use", { href: `#${id}` }));

/** @param {string} name */
export const icon = (name) => symbol(`icon-${name}`, "icon");

/** @param {string} id @param {string} name @param {string} label */
export function setIconButton(id, name, label) {
  fill(update(byId(id), { "aria-label": label, title: label }), icon(name));
}

/** @param {string} id @param {() => unknown} action */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

/** @param {string} id @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Calls `action` with the name and the new value of each control in `element` that is changed.
 * @param {HTMLElement} element @param {(name: string, value: string | boolean) => unknown} action
 */
export function onInput(element, action) {
  element.addEventListener("input", (event) => {
    const { name, type, checked, value } = targetOf(event);
    action(name, type === "checkbox" ? checked : value);
  });
}

/**
 * Shows `values` in the controls of those names. One that already agrees keeps its caret.
 * @param {HTMLElement} element @param {object} values
 */
export function showValues(element, values) {
  for (const [name, value] of Object.entries(values)) {
    const text = String(value ?? "");
    for (const control of controlsNamed(element, name)) {
      if (control.type === "checkbox") control.checked = value;
      else if (control.type === "radio") control.checked = control.value === text;
      else if (control.value !== text) control.value = text;
    }
  }
}

/** @param {HTMLElement} element @param {string} name */
export const controlsNamed = (element, name) =>
  /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll(`[name=${name}]`)]);

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
