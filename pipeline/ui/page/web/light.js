// Choosing a row: whatever stands for a row on its path lights up.
import {findPath, isOnPath} from "./run/path.js";
import {asksForRows, stepNamed} from "./run/run.js";
import {ask, askAbout} from "./served/server.js";
import {go, shownRun, state, update, watch} from "./store.js";

/** @typedef {import("./run/run.js").RowName} RowName */
/** @typedef {import("./run/run.js").Step} Step */
/** @typedef {RowName & {path: import("./run/path.js").Path, isThinned?: boolean}} Lit */

const REST_MILLISECONDS = 60; // so that a key which is held down does not ask for every row

/** @type {WeakMap<Element, RowName[]>} */
const standsFor = new WeakMap();

/**
 * @param {Step | undefined} step
 * @param {string | undefined} number
 */
export function isLit(step, number) {
    return isOnPath(state.lit?.path, step, number);
}

/**
 * @param {Step | undefined} step
 * @param {string | undefined} number
 * @returns {step is Step}
 */
export function canFollow(step, number) {
    return Boolean(step && number && (step.rows.has(number) || asksForRows(step.run)));
}

/** @param {Element} node */
function relight(node) {
    const rows = standsFor.get(node) || [];
    node.classList.toggle("lit", rows.some(({step, number}) => isLit(step, number)));
}

/**
 * Makes `node` stand for rows of a step's table: it lights with any, and a click chooses the first.
 * @template {Element} T
 * @param {T} node
 * @param {Step | undefined} step
 * @param {string[]} numbers
 */
export function linked(node, step, ...numbers) {
    if (!canFollow(step, numbers[0])) return node;
    standsFor.set(node, numbers.map((number) => ({step, number})));
    node.classList.add("linked");
    relight(node);
    return node;
}

/** @param {RowName | undefined} choice */
export function choose(choice) {
    if (choice?.step === state.choice?.step && choice?.number === state.choice?.number) return;
    update({choice});
    go({path: choice?.step.id, row: choice?.number});
}

export function chooseAsAddressSays() {
    const step = stepNamed(state.run, state.place.path);
    const {row: number = ""} = state.place;
    choose(step && /^\d+$/.test(number) ? {step, number} : undefined);
}

/**
 * The row that another run has in its place, as `diff` pairs them. Its number shifts when an input
 * gains a row.
 * @param {RowName} row
 * @param {import("./run/run.js").Run} run
 */
async function sameRowIn({step, number}, run) {
    const same = step.run.number && run.number ?
        await ask("same-row", {run: step.run.number, step: step.id, number, in: run.number}) : {};
    const now = stepNamed(run, same.step);
    return now && {step: now, number: same.number};
}

async function findLit() {
    const {choice} = state;
    const run = shownRun();
    const isWanted = () => state.choice === choice && shownRun() === run;
    if (!choice || !run || choice.step.run !== run) {
        update({lit: undefined});
        if (!choice || !run || run === state.preview) return;
        const same = await sameRowIn(choice, run).catch(() => undefined);
        if (isWanted()) choose(same);
        return;
    }
    let isThinned = run.sample?.isThinned;
    if (asksForRows(run)) {
        await new Promise((done) => setTimeout(done, REST_MILLISECONDS));
        if (!isWanted()) return;
        const answer = askAbout("path", choice.step, {number: choice.number});
        ({isThinned} = await answer.catch(() => ({isThinned: true})));
    }
    if (isWanted()) update({lit: {...choice, path: findPath(choice), isThinned}});
}

export function followChoices() {
    watch(() => [state.choice, shownRun()], findLit);
    watch(() => [state.lit], () => document.querySelectorAll(".linked").forEach(relight));
    document.addEventListener("click", ({target}) => {
        const node = target instanceof Element && target.closest(".linked");
        if (node) choose(standsFor.get(node)?.[0]);
    });
}
