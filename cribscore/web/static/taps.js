/** A double tap acts once. Its second half would land on whatever the first has put there. */

const [MILLISECONDS, PIXELS] = [400, 24];
// A keypad is for typing, and two nines in a row are two cards.
const ACTS = ":is(button, a, summary, [type=radio]):not(.keypad *)";

export function ignoreSecondTaps() {
  /** @type {MouseEvent | null} */
  let first = null;

  /** @param {MouseEvent} tap */
  function judge(tap) {
    if (!tap.detail) return; // It came from a key, and has no place.
    const isSecond =
      first &&
      tap.timeStamp - first.timeStamp < MILLISECONDS &&
      Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < PIXELS;
    if (isSecond) {
      tap.preventDefault();
      tap.stopPropagation();
    } else first = /** @type {Element} */ (tap.target).closest(ACTS) ? tap : null;
  }

  addEventListener("click", judge, true);
  document.addEventListener("keydown", (press) => {
    if (press.repeat && press.key === "Enter") press.preventDefault();
  });
}
