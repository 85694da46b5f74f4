/** Has the service worker keep the engine and every table, so that one visit is enough. */

import { button } from "./dom.js";
import { meanwhile, notice } from "./notices.js";
import { serviceWorker } from "./updates.js";

/** @typedef {{address: string, size: number}} File */

const AT_ONCE = 3;
const READY_SHOWN_FOR = 6000;
let hasBegun = false;

/** @param {File[]} files */
export async function keepForOffline(files) {
  if (hasBegun || !navigator.serviceWorker) return;
  hasBegun = true;
  notice("offline", null);
  if (await keepAll(files).catch(() => false)) return;
  meanwhile(null);
  function again() {
    removeEventListener("online", again);
    hasBegun = false;
    keepForOffline(files);
  }
  const words = "Part of the app could not be saved on this device, so it may need a connection.";
  notice("offline", words, button("Save it again", again));
  addEventListener("online", again);
}

/** @param {File[]} files */
async function keepAll(files) {
  const worker = await serviceWorker();
  if (!worker) return false;
  const kept = await Promise.all(files.map(({ address }) => caches.match(address)));
  const missing = files.filter((_, at) => !kept[at]);
  if (!missing.length) return true;
  const total = missing.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const keepInTurn = async () => {
    for (let file; (file = missing.shift()); done += file.size) {
      meanwhile("Saving for offline", done / total);
      if (!(await keep(worker, file.address))) return;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, keepInTurn));
  if (done < total) return false;
  meanwhile("Ready, and it works offline");
  setTimeout(() => meanwhile(null), READY_SHOWN_FOR);
  return true;
}

/**
 * @param {ServiceWorker} worker
 * @param {string} address
 * @returns {Promise<boolean>}
 */
function keep(worker, address) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ keep: address }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
