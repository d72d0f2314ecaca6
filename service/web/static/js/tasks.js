// Work for the server, with its progress or its error shown beside the control that began it.

import { button, byId, fill, html, link, update } from "./dom.js";
import { explain } from "./errors.js";
import { set, state, watch } from "./state.js";

const SLOW_MILLISECONDS = 350;

/** @type {Map<TaskName, AbortController>} */
const running = new Map();

/**
 * Cancels any earlier task of that name, and runs `work`.
 * @param {TaskName} name @param {string} label
 * @param {(job: Required<JobOptions>) => Promise<unknown>} work
 */
export async function runTask(name, label, work) {
  cancelTask(name);
  const controller = new AbortController();
  running.set(name, controller);
  const { signal } = controller;
  const started = Date.now();
  /** @param {Task | null} task */
  const report = (task) => signal.aborted || set({ [name]: task });
  const timer = setTimeout(report, SLOW_MILLISECONDS, { progress: `${label}…` });
  /** @param {{status: string}} job */
  const onProgress = ({ status }) => {
    const seconds = Math.round((Date.now() - started) / 1000);
    report({ progress: `${status === "queued" ? "Waiting for a worker" : label}… ${seconds} s` });
  };
  try {
    await work({ signal, onProgress });
    report(null);
  } catch (error) {
    const failure = explain(error, () => runTask(name, label, work));
    report(failure && { failure });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {TaskName} name */
export function cancelTask(name) {
  running.get(name)?.abort();
  set({ [name]: null });
}

/**
 * Keeps a task's progress or error in the element `id`. An error goes under its input instead, if
 * `inputFor` finds one for the field of the request that is at fault.
 * @param {TaskName} name @param {string} id
 * @param {(field: string) => HTMLElement | null | undefined} inputFor
 */
export function showTask(name, id, inputFor = () => null) {
  const text = html("span", { role: "status" });
  const cancel = button({ class: "button small", onclick: () => cancelTask(name) }, "Cancel");
  const error = html("p", { id: `${id}-error`, class: "error", role: "alert" });
  const element = update(byId(id), { class: "activity" });
  watch([name], () => {
    const { progress, failure } = state[name] ?? {};
    const blamed = document.querySelector(`[aria-describedby=${error.id}]`);
    for (const attribute of ["aria-invalid", "aria-describedby"])
      blamed?.removeAttribute(attribute);
    error.remove();
    fill(text, progress);
    // Cancel stays in place while the text changes, so that a click on it is never lost.
    if (!progress) fill(element);
    else if (!cancel.isConnected) fill(element, html("span", { class: "spinner" }), text, cancel);
    if (!failure) return;
    const { message, field, retry } = failure;
    fill(error, message, retry && [" ", link({ label: "Try again", run: retry })]);
    const input = inputFor(field?.match(/^\w+/)?.[0] ?? "");
    if (input) update(input, { "aria-invalid": true, "aria-describedby": error.id });
    if (input) input.closest(".stack > *")?.after(error);
    else fill(element, error).scrollIntoView({ block: "nearest" });
  });
}

/** Takes the player to the input that a submitted form was refused for. @param {string} id */
export function focusError(id) {
  const form = byId(id);
  /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"))?.focus();
  form.querySelector(".error")?.scrollIntoView({ block: "nearest" });
}
