/** Downloads and opens the player's own files. */

import { button, h } from "./dom.js";

/**
 * @param {string} name The day's date is added to it.
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name.replace(".", `-${today()}.`) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** By the local clock, as in 2026-05-03. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {string} words
 * @param {number} megabytes The largest file that is read.
 * @param {import("./screen.js").Screen} screen
 * @param {(text: string) => Promise<unknown>} opened
 */
export function openButton(words, megabytes, screen, opened) {
  const input = h("input", { type: "file", accept: ".json,.txt", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    screen.act(async () => {
      if (file.size > megabytes * 1e6)
        throw new Error(`That file is over the limit of ${megabytes} MB.`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      // Notepad's "Unicode" is UTF-16, with one of these marks first.
      const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
      let text;
      try {
        text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      } catch {
        throw new Error("That file is not text.");
      }
      return opened(text);
    });
  });
  return h(
    "span",
    {},
    button(words, () => input.click()),
    input,
  );
}
