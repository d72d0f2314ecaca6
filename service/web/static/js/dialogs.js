// What all dialogs share: one is open at a time, and keys and clicks that are meant for one side
// of a dialog do nothing on the other.

import { byId, targetOf } from "./dom.js";
import { set, state, watch } from "./state.js";
import { cancelTask } from "./tasks.js";

const HABIT_MILLISECONDS = 400;
const DOUBLE_TAP_MILLISECONDS = 600;

/** Opens a dialog in place of any other, or with null closes it. @param {DialogName | null} name */
export function showDialog(name) {
  cancelTask("dialogTask");
  set({ dialog: name, picking: {}, isAutoplaying: false });
}

/**
 * Keeps the dialog `id` open while `isOpen` holds. `dismiss` runs if the player closes it.
 * @param {string} id @param {() => unknown} dismiss @param {() => boolean} isOpen
 */
export function setUpDialog(id, dismiss, isOpen = () => state.dialog === id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dismiss());
  dialog.addEventListener("cancel", () => dismiss());
  // A browser may close a dialog with no `cancel`, as at a second Escape.
  dialog.addEventListener("close", () => isOpen() && !dialog.open && dismiss());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  watch(["dialog", "keyPrompt"], () => {
    if (!isOpen()) dialog.close();
    else if (!dialog.open) dialog.showModal();
  });
}

// The rest of a double click is dropped if its first half opened a dialog, closed one, or pressed a
// button marked `data-once`. Such a button gets new work at once, which the player has yet to read.
/** @type {Element | null} */
let firstClickIn = null;
let pressedOnceAt = -Infinity;
dropStray("click", (event) => {
  if (!event.detail) return false; // It came from the keyboard.
  if (event.timeStamp - pressedOnceAt < DOUBLE_TAP_MILLISECONDS) return true;
  if (targetOf(event).closest("[data-once]")) pressedOnceAt = event.timeStamp;
  const dialog = targetOf(event).closest("dialog");
  if (event.detail === 1) firstClickIn = dialog;
  return dialog !== firstClickIn;
});

// A typed card closes its dialog, but habit adds an Enter or a space.
let typedAt = -Infinity;
dropStray("keydown", (event) => {
  const { key, timeStamp } = event;
  const isInside = targetOf(event).closest("dialog") !== null;
  const isHabit = ["Enter", " "].includes(key) && timeStamp - typedAt < HABIT_MILLISECONDS;
  typedAt = isInside && /^\w$/.test(key) ? timeStamp : -Infinity;
  return isHabit && !isInside;
});

/**
 * @template {"click" | "keydown"} T
 * @param {T} type @param {(event: WindowEventMap[T]) => boolean} isStray
 */
function dropStray(type, isStray) {
  /** @param {WindowEventMap[T]} event */
  const drop = (event) => {
    if (!isStray(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, drop, { capture: true });
}
