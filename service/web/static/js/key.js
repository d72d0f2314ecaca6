// The API key, for a server that wants one.

import { byId, onSubmit } from "./dom.js";
import { recall, remember } from "./memory.js";

const dialog = byId("key");
const form = dialog.querySelector("form");
let answer = null;

export const currentKey = () => recall("key");

/** Resolves to whether there is a key other than `refused` to try. Callers share one dialog. */
export async function askForKey(refused) {
  if (currentKey() === refused) {
    answer ??= open(refused);
    await answer;
    answer = null;
  }
  return currentKey() !== null;
}

function open(refused) {
  remember("key", null);
  form.reset();
  form.querySelector(".error").textContent = refused ? "The server refused that key." : "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}

onSubmit(form, () => {
  remember("key", form.elements.key.value.trim());
  dialog.close();
});
