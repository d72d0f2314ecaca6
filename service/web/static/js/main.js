// The frame of the page: which game is on show, the address, and the theme.

import "./focus.js";
import { addressOf, readAddress, writeAddress } from "./address.js";
import * as beggar from "./beggar/page.js";
import { showDialog } from "./dialogs.js";
import { byId, fill, link, onClick, update } from "./dom.js";
import { explain } from "./errors.js";
import { onFileDrop } from "./files.js";
import * as klondike from "./klondike/page.js";
import { notify } from "./notice.js";
import { set, state, watch } from "./state.js";
import { recall, remember } from "./storage.js";

const PAGES = { klondike, beggar };
const GAMES = /** @type {GameName[]} */ (Object.keys(PAGES));
let opening = new AbortController();

/** @param {GameName} game */
const lastAddress = (game = state.addresses.last ?? "klondike") =>
  state.addresses[game] ?? addressOf(game);

/** Opens the game in the address or, if there is no address, the one that was last on show. */
async function followAddress() {
  opening.abort();
  opening = new AbortController();
  const address = location.hash || lastAddress();
  const { addresses } = state;
  set({ isOpening: true, addressError: null });
  showDialog(null);
  for (const game of GAMES) PAGES[game].leave();
  try {
    const { game, fields } = readAddress(address);
    // The address is remembered first, in case the server is away or wants a key.
    writeAddress(address);
    set({ page: game });
    await PAGES[game].open(fields, opening.signal);
  } catch (error) {
    const failure = explain(error, followAddress);
    if (!failure) return;
    // An earlier game must not pass for this one, nor a damaged address take its place.
    set({ page: null, addressError: failure });
    if (!failure.retry) set({ addresses: without(address, addresses) });
  }
}

/** @param {string} address @param {State["addresses"]} addresses */
const without = (address, addresses) =>
  Object.fromEntries(Object.entries(addresses).filter(([, other]) => other !== address));

/** @param {GameName} game */
async function switchTo(game) {
  if (state.page === game) return;
  history.pushState(null, "", lastAddress(game));
  await followAddress();
}

async function share() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The address of this game is copied.");
  } catch {
    notify("Copy the address from the address bar: it holds this game.", 5);
  }
}

function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  set({ theme: state.theme === other ? null : other });
}

watch(["page", "isOpening"], () => {
  for (const game of GAMES) {
    update(byId(game), { hidden: game !== state.page, inert: state.isOpening });
    update(byId(`show-${game}`), { "aria-current": game === state.page ? "page" : null });
  }
});
watch(["addressError"], () => {
  const { message, retry } = state.addressError ?? {};
  const remedy = retry
    ? link({ label: "Try again", run: retry })
    : "Check it, or choose a game above.";
  fill(byId("address-error"), message && [`This address could not be opened. ${message} `, remedy]);
});
watch(["theme"], () => update(document.documentElement, { "data-theme": state.theme }));
watch(["dialog"], () => remember("is-entering", state.dialog === "dealer"));

for (const game of GAMES) onClick(`show-${game}`, () => switchTo(game));
onClick("share", share);
onClick("theme", switchTheme);
onFileDrop(async (file) => {
  if (!state.page) await switchTo("klondike");
  if (state.page) PAGES[state.page].openFile(file);
});
addEventListener("hashchange", followAddress);

// A player who left while entering a game comes back to that, unless they follow a link elsewhere.
const wasEntering = recall("is-entering") && ["", lastAddress()].includes(location.hash);
followAddress();
if (wasEntering) showDialog("dealer");
