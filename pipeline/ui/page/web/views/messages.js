// The run's messages, in which each letter stands for the row that gave it.
import {arrowGroup, html, ITEM, leftOut, rebuild, span} from "../dom.js";
import {linked} from "../light.js";
import {diffAt} from "../run/marks.js";
import {shownDiff, shownRun, state, watch} from "../store.js";
import {figure} from "../words.js";
import {shownStep, stepLink} from "./names.js";

/** @typedef {import("../run/run.js").Step} Step */
/** @typedef {import("../run/types.js").Piece} Piece */

const MOST_LINKED_LETTERS = 2000; // in all: a browser is slow to lay out many more
const LEAST_LINKED_LETTERS = 100; // of each message
const LONGEST_LARGE_MESSAGE = 80;
const LETTERS_A_TICK = 5;

/** @param {string} text */
export function sizeOfLetters(text) {
    if (text.includes("\n")) return "block";
    return text.length > LONGEST_LARGE_MESSAGE ? "" : "large";
}

/**
 * Gives a test of whether a stretch of a message differs from the other run's.
 * @param {Step} step
 * @param {number} index
 * @returns {(start: number, end: number) => boolean}
 */
function differingLetters(step, index) {
    const message = diffAt(shownDiff(), step)?.messages.find((other) => other.index === index);
    let offset = 0;
    const stretches = (message?.after || [])
        .map(({length}) => ({from: offset, to: offset += length})).filter((_, i) => i % 2);
    return (start, end) => stretches.some(({from, to}) => from < end && to > start && to > from);
}

/**
 * @param {Step} step
 * @param {Piece} piece
 * @param {string} mark
 */
function pieceView(step, {text, number, at = 0}, mark) {
    if (number === undefined) return text;
    const title = `letter ${figure(at)}, from _row ${number}`;
    const tick = at % LETTERS_A_TICK || [...text].length > 1 ? "" : at;
    return linked(html("span", {...ITEM, class: mark, title, "data-tick": tick}, text),
        step.input, number);
}

/**
 * @param {Step} step
 * @param {number} index
 * @param {number} most  Pieces that are linked.
 */
function messageView(step, index, most) {
    const {label, pieces, guesses, expect, isUnexpected, isCut} = step.messages[index];
    const whole = pieces.map(({text}) => text).join("");
    const rest = pieces.slice(most).map(({text}) => text).join("");
    const differs = differingLetters(step, index);
    let offset = 0;
    const letters = pieces.slice(0, most).map((piece) => {
        return pieceView(step, piece, differs(offset, offset += piece.text.length) ? "differs" :
            "");
    });
    const attributes =
        {class: `letters ${sizeOfLetters(whole)}`, role: "group", "aria-label": label};
    return html("div", {class: "message"},
        html("p", {class: "label"}, stepLink(step), " ", span("quiet", label)),
        whole ? arrowGroup(html("p", attributes, letters, rest)) : span("quiet", "Empty"),
        expect !== undefined && !isUnexpected &&
            html("p", {class: "verdict good"}, "✓ as expected"),
        guesses.length > 0 &&
            html("p", {class: "remark quiet"}, `Guess: ${guesses.join(", or ")}`),
        isUnexpected && html("p", {class: "remark bad"}, "✗ expected ", html("code", {}, expect)),
        rest && html("p", {class: "remark quiet"}, "Only its first letters can be clicked."),
        isCut && html("p", {class: "remark quiet"}, "Only its start is here."));
}

export function messagesView() {
    const node = html("section", {id: "messages", "aria-label": "Messages"});
    watch(() => [shownRun(), shownDiff()], () => {
        const steps = shownRun()?.steps || [];
        const count = steps.reduce((sum, {messages}) => sum + messages.length, 0);
        const most = Math.max(Math.floor(MOST_LINKED_LETTERS / count), LEAST_LINKED_LETTERS);
        rebuild(node, steps.flatMap((step) => [
            ...step.messages.map((_, index) => messageView(step, index, most)),
            leftOut(step.messageCount - step.messages.length, "message"),
        ]));
    });
    watch(() => [state.place.at, state.preview, Boolean(state.run)], () => {
        const links = [...node.querySelectorAll(".label .id")];
        const own = links.find(({textContent}) => textContent === shownStep()?.id);
        own?.closest(".message")?.scrollIntoView({block: "nearest"});
    });
    return node;
}
