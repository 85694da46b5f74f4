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
