// Finding a stage by what it does.
import {arrowGroup, attempt, html, ITEM, refill, span, textField} from "../dom.js";
import {stepNamed, tableStepOf} from "../run/run.js";
import {askAbout} from "../served/server.js";
import {state, update} from "../store.js";
import {folded, shortened} from "../words.js";
import {allStages} from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */
/** @typedef {import("./stages.js").Fit} Fit */

const FIRST = "Fit this column";
const LAST = "Not for this column";

/**
 * How well a stage answers to some words: 0 unless it has each, at least by its stem.
 * @param {Stage} stage
 * @param {string[]} words
 */
function scoreOf({name, summary, help}, words) {
    const texts = [name, summary, help].map((text) => ` ${folded(text).replace(/\W+/g, " ")}`);
    const scores = words.map((word) => {
        const stem = word.length > 4 ? word.replace(/(ing|ed|es|s|e)$/, "") : word;
        const at = texts.findIndex((text) => text.includes(` ${stem}`));
        return word === name ? 20 : [0, 9, 4, 1][at + 1];
    });
    const found = scores.filter(Boolean).length;
    return found * 2 > words.length ? found * 100 + scores.reduce((a, b) => a + b) : 0;
}

/**
 * @param {Stage[]} stages
 * @param {Fit[]} fits
 * @param {(stage: Stage) => unknown} onChoice
 */
export function stageList(stages, fits, onChoice) {
    const fitOf = new Map(fits.map((fit) => [fit.name, fit]));
    const groupOf = (/** @type {Stage} */ {name, family}) =>
        ({close: FIRST, loose: family, none: LAST})[fitOf.get(name)?.fit || "loose"];
    const rankOf = (/** @type {Stage} */ stage) =>
        Number(groupOf(stage) === LAST) - Number(groupOf(stage) === FIRST);
    const label = "What is it to do?";
    const search = textField({type: "search", placeholder: label, "aria-label": label});
    const list = html("div");
    const itemOf = (/** @type {Stage} */ stage) => {
        const {cell, result = ""} = fitOf.get(stage.name) || {};
        const item = html("div", {...ITEM, class: "stage-item", "data-stage": stage.name},
            span("id", stage.name),
            cell !== undefined && html("code", {},
                `${shortened(cell, 14)} → ${shortened(result, 18)}`),
            html("p", {class: "quiet"}, stage.summary));
        item.addEventListener("click", () => onChoice(stage));
        return item;
    };
    const draw = () => {
        const words = folded(search.value).split(/\W+/).filter(Boolean);
        const scores = new Map(stages.map((one) => [one, words.length ? scoreOf(one, words) : 1]));
        const found = stages.filter((stage) => scores.get(stage)).sort((a, b) => {
            return (scores.get(b) || 0) - (scores.get(a) || 0) || rankOf(a) - rankOf(b);
        });
        refill(list, arrowGroup(html("div", {}, found.flatMap((stage, i) => [
            !words.length && (!i || groupOf(found[i - 1]) !== groupOf(stage)) &&
                html("h3", {}, groupOf(stage)),
            itemOf(stage),
        ]))), !found.length && html("p", {class: "quiet"},
            "No stage is described in those words."));
    };
    search.addEventListener("input", draw);
    search.addEventListener("keydown", (event) => {
        const first = /** @type {HTMLElement | null} */ (list.querySelector(".stage-item"));
        if (event.key === "Enter") first?.click();
        else if (event.key === "ArrowDown") first?.focus();
        else return;
        event.preventDefault();
    });
    draw();
    return html("div", {class: "stages"}, search, list);
}

/**
 * A stage's options, with a column in the one that takes it.
 * @param {Stage} stage
 * @param {string | undefined} column
 */
function optionsFor({options, columnOption}, column) {
    const option = options.find(({name}) => name === columnOption);
    if (!option || column === undefined) return {};
    return {[option.name]: option.kind === "pairs" && !option.isMany ? {[column]: ""} : column};
}

/** @param {import("../served/pane.js").FinderPane} pane */
export function finderView(pane) {
    const {after, column} = pane;
    const body = html("div", {}, html("p", {class: "quiet"}, "Looking…"));
    const table = tableStepOf(stepNamed(state.run, after));
    attempt(body, async () => {
        const [stages, fits] = await Promise.all([allStages(),
            table && column !== undefined ? askAbout("fits", table, {column}).catch(() => []) :
                []]);
        refill(body, stageList(stages, fits, (stage) => update({pane: {
            kind: "form", action: "insert", step: after, stage: stage.name, back: pane,
            entry: {[stage.name]: optionsFor(stage, column)},
        }})));
        body.querySelector("input")?.focus();
    });
    return html("section", {id: "finder"}, html("header", {}, html("h2", {},
        `A step after ${after}`, column !== undefined && `, for ${column}`)), body);
}
