// The player's files.

import { InputError } from "./errors.js";

const MOST_BYTES = 1_000_000;

/**
 * Reads a file. Unlike `file.text()`, a FileReader heeds the mark with which Windows begins UTF-16.
 * @param {File} file @returns {Promise<string>}
 */
export function readText(file) {
  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    const refuse = (cause) => reject(new InputError(`the file “${file.name}” ${cause}`));
    if (!file.size) return refuse("is empty");
    if (file.size > MOST_BYTES) return refuse("is too large to be one game");
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => refuse("cannot be read"));
    reader.readAsText(file);
  });
}

/**
 * Calls `open` with a file that is dropped anywhere on the page.
 * @param {(file: File) => void} open
 */
export function onFileDrop(open) {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
