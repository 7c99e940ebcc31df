// Making elements. Text only ever enters the page here, as text nodes, and never as markup.
import {counted} from "./words.js";

/** @typedef {Node | string | false | undefined} Child */

/**
 * @typedef {object} Problem  An error, as the terminal would have it.
 * @property {string} message
 * @property {string} [detail]
 * @property {string} [hint]
 * @property {number} [line]  Of the job, or 0.
 * @property {number} [column]
 * @property {boolean} [isConflict]  A file is no longer what the page had seen.
 */

const DOUBLE_CLICK_MILLISECONDS = 500;
const DOUBLE_CLICK_PIXELS = 8;

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number>} attributes
 * @param {(Child | Child[])[]} children
 */
export function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== "") node.setAttribute(name, String(value));
    }
    for (const child of children.flat()) {
        if (child) node.append(typeof child === "string" ? visible(child) : child);
    }
    return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} name
 * @param {(Child | Child[])[]} children
 */
export function span(name, ...children) {
    return html("span", {class: name}, ...children);
}

/**
 * @param {string} name
 * @param {string | undefined} value
 */
export function fact(name, value) {
    return value !== undefined && span("fact", span("quiet", `${name}: `), value);
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} attributes
 */
export function button(label, action, attributes = {}) {
    const node = html("button", {type: "button", class: "button", ...attributes}, label);
    node.addEventListener("click", action);
    return node;
}

/**
 * @param {Element} node
 * @param {(Child | Child[])[]} children
 */
export function refill(node, ...children) {
    node.replaceChildren();
    fill(node, {}, children);
}

/**
 * Spells out controls, which would hide, and direction marks, which would reorder their neighbours.
 * @param {string} text
 */
export function visible(text) {
    return text.replace(/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, (character) => {
        return `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
    });
}

/**
 * @param {string} kind
 * @param {(Child | Child[])[]} children
 */
export function notice(kind, ...children) {
    return html("div", {class: `notice ${kind}`}, ...children);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function leftOut(count, noun) {
    return count > 0 && html("p", {class: "quiet"}, `${counted(count, `more ${noun}`)} left out.`);
}

/**
 * A button that changes a file. See ignoreSecondClicks.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} attributes
 */
export function actionButton(label, action, attributes = {}) {
    return button(label, action, {...attributes, "data-acts": "yes"});
}

/**
 * The second half of a double click changes no file, on the same button or on one that the first
 * half has brought under the pointer.
 */
export function ignoreSecondClicks() {
    let last = {timeStamp: -Infinity, clientX: 0, clientY: 0};
    const isIgnored = (/** @type {MouseEvent} */ {timeStamp, clientX, clientY, detail, target}) => {
        const isSecond = detail === 2 || (timeStamp - last.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
            Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_CLICK_PIXELS);
        return isSecond && target instanceof Element && target.closest("[data-acts]");
    };
    // The focus stays where the first half put it.
    document.addEventListener("mousedown", (event) => isIgnored(event) && event.preventDefault());
    document.addEventListener("click", (event) => {
        if (!event.detail) return; // from the keyboard
        if (isIgnored(event)) event.stopPropagation();
        else last = event;
    }, {capture: true});
}

/**
 * @param {string} label
 * @param {Element} field
 */
export function labelled(label, field) {
    return html("label", {}, span("quiet", label), field);
}

/**
 * A field that the browser leaves as it is typed.
 * @param {Record<string, string>} attributes
 */
export function textField(attributes) {
    return html("input", {type: "text", autocapitalize: "off", autocomplete: "off",
        spellcheck: "false", ...attributes});
}

/**
 * @param {[string, string][]} choices  Each a value and its label.
 * @param {Record<string, string>} attributes
 */
export function selectOf(choices, attributes = {}) {
    const options = choices.map(([value, label]) => {
        return Object.assign(html("option", {}, label), {value});
    });
    return html("select", attributes, options);
}

/**
 * @param {unknown} thrown
 * @param {Child} lead
 * @param {(Child | Child[])[]} buttons
 */
export function problemView(thrown, lead = undefined, ...buttons) {
    const {message, detail, hint} = /** @type {Problem} */ (thrown);
    return notice("bad", lead, html("pre", {}, message),
        detail && html("pre", {class: "quiet"}, detail),
        (hint || "").split("\n").map((line) => line && html("p", {class: "hint"}, line)),
        buttons.flat().some(Boolean) && html("p", {class: "buttons"}, ...buttons));
}

/**
 * Does something that may fail, and says so in `status` if it does. A fault of the page's own is
 * left for the console.
 * @param {Element} status
 * @param {() => Promise<unknown>} action
 */
export async function attempt(status, action) {
    try {
        await action();
    } catch (problem) {
        refill(status, problemView(problem));
        if (problem instanceof TypeError) throw problem;
    }
}

/**
 * Gives a function that calls `action` once it has not been called for a while.
 * @param {number} milliseconds
 * @param {() => unknown} action
 */
export function whenAtRest(milliseconds, action) {
    let timer = 0;
    return () => {
        clearTimeout(timer);
        timer = setTimeout(action, milliseconds);
    };
}

/**
 * Whether a key is meant for a field in which text is being typed.
 * @param {KeyboardEvent} event
 */
export function isTyping({target}) {
    return target instanceof Element &&
        target.closest("input, select, textarea:not(.resting)") !== null;
}

/**
 * Builds a part of the page anew. A button or a link that had the focus passes it to its like.
 * @param {Element} node
 * @param {(Child | Child[])[]} children
 */
export function rebuild(node, ...children) {
    const focused = node.contains(document.activeElement) && document.activeElement;
    const {scrollTop, scrollLeft} = node;
    refill(node, ...children);
    node.scrollTo(scrollLeft, scrollTop);
    const like = focused && [...node.querySelectorAll("a, button")]
        .find(({textContent}) => textContent === focused.textContent);
    if (like instanceof HTMLElement) like.focus({preventScroll: true});
}

/**
 * Makes a group one stop for Tab. The arrow keys, Home and End move among its items, and Enter or
 * Space clicks one.
 * @template {HTMLElement} T
 * @param {T} group
 */
export function arrowGroup(group) {
    const items = () => [...group.querySelectorAll("[tabindex]")];
    items().slice(0, 1).forEach((first) => first.setAttribute("tabindex", "0"));
    group.addEventListener("focusin", ({target}) => {
        const all = items();
        if (!all.some((item) => item === target)) return;
        all.forEach((item) => item.setAttribute("tabindex", item === target ? "0" : "-1"));
    });
    group.addEventListener("keydown", (event) => {
        const all = /** @type {HTMLElement[]} */ (items());
        const at = all.findIndex((item) => item === event.target);
        if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
        const to = new Map(Object.entries({ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1,
            ArrowRight: at + 1, Home: 0, End: all.length - 1})).get(event.key);
        if (event.key === "Enter" || event.key === " ") all[at].click();
        else if (to === undefined) return;
        else if (all[to]) all[to].focus();
        event.preventDefault();
    });
    return group;
}

/** What an item of an arrowGroup has. */
export const ITEM = {role: "button", tabindex: -1};
