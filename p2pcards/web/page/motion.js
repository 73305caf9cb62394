// Shows where cards went. Only copies fly, so the table itself is never late.

import { cardPicture } from "./cards.js";
import { byId } from "./dom.js";

/** @import { Motion } from "./types.js" */

const FLIGHT_MS = 280;
const MOST_CARDS = 4;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call it once the page shows what came of the move.
 * @param {Motion} motion
 */
export function showMotion({ player, cards, pile }) {
  const flights = byId("flights");
  flights.replaceChildren(); // nothing may lie over a card that has just come
  const heap = document.getElementById("pile");
  const seat = document.querySelector(`[data-seat="${player}"]`);
  if (stillness.matches || !heap || !seat) return;
  const [onPile, atSeat] = [centreOf(heap.lastElementChild ?? heap), centreOf(seat)];
  if (pile === "taken") {
    for (let n = 0; n < MOST_CARDS; n++)
      fly(null, [`${onPile} scale(1.2)`, `${atSeat} scale(0.5)`], n);
  } else if (pile === "burned") {
    for (const [n, card] of cards.slice(0, MOST_CARDS).entries()) {
      const flight = fly(
        card,
        [`${atSeat} scale(0.6)`, onPile, `${onPile} scale(1.8) rotate(${20 * n - 20}deg)`],
        n,
      );
      flight.classList.add("burning");
    }
  } else if (heap.closest(".target")) {
    // This card may be raced for, so it is simply there, and its seat nods.
    seat.animate({ transform: ["translateY(4px)", "none"] }, FLIGHT_MS / 2);
  } else {
    for (const [n, card] of cards.slice(0, MOST_CARDS).entries())
      fly(card, [`${atSeat} scale(0.6)`, onPile], n);
  }
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%)`;
}

/**
 * @param {string | null} card
 * @param {string[]} path
 * @param {number} place In the line of those that fly together.
 */
function fly(card, path, place) {
  const copy = cardPicture(card);
  byId("flights").append(copy);
  const opacity = path.map((_, at) => (at === path.length - 1 ? 0.3 : 1));
  const timing = { duration: FLIGHT_MS * (path.length - 1), delay: 40 * place, easing: "ease-out" };
  copy.animate({ transform: path, opacity }, timing).onfinish = () => copy.remove();
  return copy;
}
