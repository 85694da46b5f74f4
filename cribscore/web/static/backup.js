/** Keeps the player's data safe: from earlier versions, from damage, and from the browser. */

import { TooNew, fromText, soundParts, toText } from "./data.js";
import { button } from "./dom.js";
import { download } from "./files.js";
import { notice } from "./notices.js";
import { additions, announce, commit, open, read, setting, settingChange } from "./store.js";

// Where version 0.2 kept everything. It is read but never changed.
const EARLIER_KEY = "cribscore";
// Safari clears a site's data after seven days without a visit.
const REMINDER_DAYS = 5;

export async function lookAfterData() {
  await open();
  await takeInEarlierData();
  remindToExport();
}

/** Ask the browser not to clear the data when it is short of room. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => "It may refuse, and then exports are the safeguard.");
}

export function exportAll() {
  download("cribscore-progress.json", toText(read()));
  notice("export", null);
  return commit([settingChange("exported", new Date().toISOString())]);
}

async function takeInEarlierData() {
  const text = earlierText();
  if (text === null || text === setting("taken in")) return;
  /** @param {import("./data.js").Data} data */
  const takeIn = (data) => commit([...additions(data), settingChange("taken in", text)]);
  try {
    await takeIn(fromText(text));
  } catch (error) {
    const words = `Your earlier data ${/** @type {Error} */ (error).message}.`;
    const mend = async () => {
      await takeIn(soundParts(text));
      notice("damage", null);
      announce();
    };
    const saveCopy = () => {
      download("cribscore-damaged.json", text);
      const next = button("Keep what can be read", mend, { main: true });
      if (!(error instanceof TooNew)) notice("damage", "You have a copy of it now.", next);
    };
    notice("damage", words, button("Download it", saveCopy, { main: true }));
  }
}

function earlierText() {
  try {
    return localStorage.getItem(EARLIER_KEY);
  } catch {
    return null;
  }
}

/** It goes by the oldest thing that no export holds. */
function remindToExport() {
  const { attempts, games } = read();
  const exported = Date.parse(setting("exported")) || 0;
  const dates = [...attempts, ...games].map(({ date }) => Date.parse(date));
  const overdue = Date.now() - REMINDER_DAYS * 24 * 3600 * 1000;
  if (dates.some((date) => exported < date && date < overdue)) {
    const words = "You have not exported your play for some days, and a browser may clear it.";
    notice("export", words, button("Export now", exportAll, { main: true }));
  }
}
