// Building elements. Text is only ever added as text.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** A null attribute is removed. One like `onclick` adds a listener, and `--x` sets a style. */
export function update(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

/** Children may be nested in lists, and those that are null or false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(update(document.createElement(tag), attributes), children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(update(document.createElementNS(SVG, tag), attributes), children);

export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, children);

export const link = (label, onclick) => button({ class: "link", onclick }, label);

export const symbol = (id, kind) =>
  svg("svg", { class: kind, "aria-hidden": true }, svg("use", { href: `#${id}` }));

export const icon = (name) => symbol(`icon-${name}`, "icon");

export function relabel(iconButton, name, label) {
  fill(update(iconButton, { "aria-label": label, title: label }), icon(name));
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

export const range = (length) => Array.from({ length }, (_, index) => index);
