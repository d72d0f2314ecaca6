// Keeps the focus on the page when the control that has it is removed, hidden or disabled. It goes
// to the control that now has the same id, or else to one that the nearest `data-next-focus` names.

/**
 * The focused control and its ancestors, as they were when it took the focus.
 * @type {HTMLElement[]}
 */
let path = [];

/** @param {HTMLElement} element */
const isGone = (element) =>
  !element.checkVisibility({ visibilityProperty: true }) ||
  element.matches(":disabled, [inert], [inert] *");

function check() {
  const [control] = path;
  if (!control) return;
  if (isGone(control)) moveFocus();
  else if (control !== document.activeElement) path = [];
}

function moveFocus() {
  const ids = [path[0].id, ...path.flatMap(({ dataset }) => dataset.nextFocus?.split(" ") ?? [])];
  path = [];
  for (const next of ids.filter(Boolean).map((id) => document.getElementById(id))) {
    next?.focus({ preventScroll: true });
    if (next && next === document.activeElement && !isGone(next)) return;
  }
}

addEventListener("focusin", (event) => {
  path = event.composedPath().filter((target) => target instanceof HTMLElement);
});
addEventListener("focusout", () => setTimeout(check));
new MutationObserver(check).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["disabled", "hidden", "inert", "open"],
});
