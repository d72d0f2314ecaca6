// The API key, for a server that wants one. Tabs share it, so it is read from storage each time.

import { setUpDialog } from "../dialogs.js";
import { byId, controlsNamed, fill, onSubmit } from "../dom.js";
import { set, state, watch } from "../state.js";
import { recall, remember } from "../storage.js";

const [input] = controlsNamed(byId("key"), "key");
/** The requests that wait for the dialog. @type {((wasGiven: boolean) => void)[]} */
const waiting = [];

/** @returns {string | null} */
export const currentKey = () => recall("key");

/**
 * Resolves to whether there is a key to try in place of `refused`.
 * @param {string | null} refused
 */
export async function askForKey(refused) {
  if (currentKey() !== refused) return true;
  set({ keyPrompt: state.keyPrompt ?? { wasRefused: refused !== null } });
  return new Promise((resolve) => waiting.push(resolve));
}

/** @param {boolean} wasGiven */
function answer(wasGiven) {
  set({ keyPrompt: null });
  for (const resolve of waiting.splice(0)) resolve(wasGiven);
}

watch(["keyPrompt"], () => {
  input.value = "";
  fill(byId("key-error"), state.keyPrompt?.wasRefused && "The server refused that key.");
});
setUpDialog(
  "key",
  () => answer(false),
  () => state.keyPrompt !== null,
);
onSubmit("key", () => {
  remember("key", input.value.trim());
  answer(true);
});
// Another tab has been given a key.
addEventListener("storage", ({ key }) => key?.endsWith(".key") && answer(true));
