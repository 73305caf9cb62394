// Building elements, and changing the page to match them. Text only ever becomes a text node.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RIGHT_TO_LEFT = new RegExp(`${LETTER}(?:[ '\\u200c\\u200d-]*${LETTER})*`, "g");
/** The attributes that fit.js sets, after a view has been drawn. */
const FITTED = ["style", "data-more"];

/**
 * @param {string} kind A tag and its classes, as in "p.hint.small".
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function html(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  return fill(document.createElement(tag), classes, attributes, children.flat());
}

/**
 * @param {string} kind
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, classes, attributes, children.flat());
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {string[]} classes
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (isGiven(child)) element.append(child instanceof Node ? child : isolated(String(child)));
  }
  return element;
}

/**
 * Fence off each right-to-left name, or it would change places with a number that follows it.
 * @param {string} words
 */
function isolated(words) {
  return words.replace(RIGHT_TO_LEFT, "\u2068$&\u2069");
}

/** @param {unknown} value */
function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}

/**
 * Give `parent` these children, reusing its own: a button under a finger must stay that button.
 * An element whose `data-key` differs is replaced.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  wanted.forEach((next, at) => {
    const now = parent.childNodes[at];
    if (!now) parent.append(next);
    else if (now instanceof Element && next instanceof Element && areAlike(now, next)) {
      copyAttributes(now, next);
      patch(now, [...next.childNodes]);
    } else if (!now.isEqualNode(next)) now.replaceWith(next);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function areAlike(one, other) {
  return (
    one.tagName === other.tagName && one.getAttribute("data-key") === other.getAttribute("data-key")
  );
}

/**
 * @param {Element} to
 * @param {Element} from
 */
function copyAttributes(to, from) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name) && !FITTED.includes(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
