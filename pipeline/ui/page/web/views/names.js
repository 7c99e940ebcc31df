// Steps as the views name them, and which of them is on the screen.
import {fact, html, span} from "../dom.js";
import {parseOptions, stepNamed} from "../run/run.js";
import {go, shownRun, state} from "../store.js";
import {spell} from "../words.js";

/** @typedef {import("../run/run.js").Step} Step */

/**
 * A step in the list. It may be one that the run did not reach.
 * @typedef {object} Listed
 * @property {number} number
 * @property {string} id
 * @property {string} stage
 * @property {Step} [step]
 * @property {import("../served/job.js").JobStep} [written]  If it can be changed.
 */

/** In place of a step's id, which can have no slash. */
export const CORRECTIONS = "/corrections";

/** Whether what is shown is the job as it now is, and so can be changed. */
export function isCurrent() {
    const {live, place, preview, run} = state;
    return Boolean(live && !preview && (!place.run || !run || run.number === live.newest));
}

/** @returns {Listed[]} */
export function listedSteps() {
    const run = shownRun();
    const written = isCurrent() ? state.job?.steps : undefined;
    if (written) {
        const steps = new Map(run?.steps.map((step) => [`${step.stage}/${step.id}`, step]));
        return written.map((own) =>
            ({...own, written: own, step: steps.get(`${own.stage}/${own.id}`)}));
    }
    /** @type {Listed[]} */
    const all = (run?.steps || []).map((step) => ({...step, step}));
    const failed = run?.failedStep;
    if (!failed || stepNamed(run, failed)) return all;
    return [...all,
        {number: all.length && all[all.length - 1].number + 1, id: failed, stage: failed}];
}

/** The one that the address names, or else the one that the run failed on, or else the last. */
export function shownStep() {
    const all = listedSteps();
    const badCell = shownRun()?.badCell;
    return all.find(({id}) => id === state.place.at) ||
        all.find(({step}) => step && step.index === badCell?.index) ||
        all.filter(({step}) => step).pop() || all[0];
}

/**
 * @param {string} at
 * @param {string} tab
 */
export function showStep(at, tab = "") {
    go({at, tab}, true);
}

/** @param {{number: number, id: string}} step */
export function stepName({number, id}) {
    return [span("number", String(number).padStart(2, "0")), " ", span("id", id)];
}

/**
 * @param {string} at
 * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children
 */
export function placeLink(at, ...children) {
    const link = html("a", {class: "step-link", href: `#${new URLSearchParams({at})}`},
        ...children);
    link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        showStep(at);
    });
    return link;
}

/** @param {{number: number, id: string}} step */
export function stepLink(step) {
    return placeLink(step.id, stepName(step));
}

/** @param {string} json */
export function optionFacts(json) {
    const options = parseOptions(json);
    if (!options) return [json];
    return Object.entries(options).map(([key, value]) => fact(key, spell(value)));
}

/** @param {Listed} listed */
export function optionsView({id, stage, step, written}) {
    const options = step ? step.options : JSON.stringify(written?.entry?.[stage] || {});
    return span("options", stage !== id && span("stage", stage),
        fact("from", step?.from), fact("file", step?.source), optionFacts(options));
}
