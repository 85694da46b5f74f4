/** Starts the site's service worker. A new release waits until the player takes it. */

import { button } from "./dom.js";
import { notice } from "./notices.js";

const LONGEST_WAIT = 4000;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {Promise<void> | undefined} */
let registering;

/** The service worker should be in charge before the large files come, or they would come twice. */
export async function awaitServiceWorker() {
  const workers = navigator.serviceWorker;
  if (!workers || registering) return; // Without one, the app still runs online.
  const inCharge = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  registering = register(workers).catch(() => undefined); // It is offline, or is forbidden.
  const settled = registering.then(installed).then((worker) => worker && inCharge);
  if (!workers.controller)
    await Promise.race([settled, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
}

/** The service worker, or null if there can be none. One that failed to install is tried again. */
export async function serviceWorker() {
  const workers = navigator.serviceWorker;
  if (!workers) return null;
  await registering;
  if (!(await installed())) await register(workers).catch(() => undefined);
  return installed();
}

async function installed() {
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker?.state === "installing")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return worker && worker.state !== "redundant" ? worker : null;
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
