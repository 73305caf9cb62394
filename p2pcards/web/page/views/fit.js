// Fits what has been drawn to the screen: a phone scrolls and says so, and a television shrinks.

const SHRINK = 0.94;
const SMALLEST = 0.3;
const MUCH_MORE = 1.15;
const SLACK_PX = 2;

/** @type {WeakMap<Element, number>} The area in which each element last had to shrink. */
const shrunkTo = new WeakMap();
/** @type {WeakMap<Element, string>} What each scroller last followed, and at what height. */
const followed = new WeakMap();

/**
 * Call it whenever the page has been drawn.
 * @param {HTMLElement} root
 */
export function fit(root) {
  for (const element of root.querySelectorAll("[data-shrinks]")) {
    shrink(/** @type {HTMLElement} */ (element));
  }
  for (const scroller of root.querySelectorAll(".scroll")) {
    follow(scroller);
    markHiddenEnds(scroller);
  }
}

/**
 * Keep the page fitted as it is scrolled or resized.
 * @param {HTMLElement} root
 */
export function keepFitted(root) {
  root.addEventListener("scroll", (e) => markHiddenEnds(/** @type {Element} */ (e.target)), true);
  addEventListener("resize", () => fit(root));
}

/**
 * Lower `--fit`, by which its type is sized, until nothing sticks out. It grows back only when
 * there is much more room, so that the picture stays still.
 * @param {HTMLElement} element
 */
function shrink(element) {
  const room = () => element.clientWidth * element.clientHeight;
  if (room() > MUCH_MORE * (shrunkTo.get(element) ?? 0)) element.style.removeProperty("--fit");
  let scale = Number(getComputedStyle(element).getPropertyValue("--fit"));
  const sticksOut = () =>
    element.scrollHeight > element.clientHeight + SLACK_PX ||
    element.scrollWidth > element.clientWidth + SLACK_PX;
  while (scale > SMALLEST && sticksOut()) {
    scale *= SHRINK;
    element.style.setProperty("--fit", String(scale));
    shrunkTo.set(element, room());
  }
}

/**
 * Scroll to whoever is due, or else to the end, each time that `data-follows` changes.
 * @param {Element} scroller
 */
function follow(scroller) {
  if (!scroller.hasAttribute("data-follows")) return;
  const state = `${scroller.getAttribute("data-follows")} ${scroller.clientHeight}`;
  if (followed.get(scroller) === state) return;
  followed.set(scroller, state);
  const due = scroller.matches(".seats") && scroller.querySelector("[aria-current]");
  const room = scroller.getBoundingClientRect();
  if (due) scroller.scrollTop += due.getBoundingClientRect().top - room.top - room.height / 2;
  else scroller.scrollTop = scroller.scrollHeight;
}

/** @param {Element} scroller */
function markHiddenEnds(scroller) {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const below = scrollHeight - clientHeight - scrollTop;
  const ends = [scrollTop > SLACK_PX && "above", below > SLACK_PX && "below"].filter(Boolean);
  scroller.setAttribute("data-more", ends.join(" "));
}
