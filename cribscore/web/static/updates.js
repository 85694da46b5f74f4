/** The page's side of working offline. A new release waits until the player takes it. */

import { button } from "./dom.js";
import { notice } from "./notices.js";

const LONGEST_WAIT = 4000;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** The service worker must be in charge before the large files come, or it would not keep them. */
export async function keepForOffline() {
  const workers = navigator.serviceWorker;
  if (!workers || registration) return; // Without one, the app still runs online.
  const inCharge = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  const registered = register(workers).then(
    () => inCharge,
    () => "It is offline, or the browser forbids it.",
  );
  if (!workers.controller)
    await Promise.race([registered, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
}

let isKeepingTables = false;

/**
 * Fetch every table, once the first answer is in, so that one visit makes all modes work offline.
 * @param {string[]} addresses
 */
export async function keepTables(addresses) {
  if (isKeepingTables || !navigator.serviceWorker?.controller) return;
  isKeepingTables = true;
  try {
    for (const address of addresses) {
      if (await caches.match(address)) continue;
      const response = await fetch(address);
      await response.arrayBuffer(); // While it is unread, no new version can take over.
      if (!response.ok) throw new Error(address);
    }
    notice("offline", null);
  } catch {
    const words = "Not all is downloaded yet, so play, practice and advice may need a connection.";
    notice("offline", words);
    addEventListener("online", () => (isKeepingTables = false), { once: true });
  }
}

export function lookForUpdate() {
  registration?.update().catch(() => "It is offline.");
}

/** @param {ServiceWorkerContainer} workers */
async function register(workers) {
  let wasControlled = Boolean(workers.controller);
  let isAskedFor = false;

  /** @param {() => unknown} update */
  const offer = (update) =>
    notice("update", "A new version is ready.", button("Update", update, { main: true }));

  function offerAnyWaiting() {
    if (!registration?.waiting || !registration.active) return;
    offer(() => {
      isAskedFor = true;
      registration?.waiting?.postMessage("take over");
    });
  }

  workers.addEventListener("controllerchange", () => {
    if (isAskedFor) location.reload();
    else if (wasControlled) offer(() => location.reload()); // Another tab has taken it.
    wasControlled = true;
  });
  registration = await workers.register("offline.js");
  const follow = () => registration?.installing?.addEventListener("statechange", offerAnyWaiting);
  registration.addEventListener("updatefound", follow);
  follow();
  offerAnyWaiting();
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
}
