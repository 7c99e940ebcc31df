// The job's files: every change to them goes through here, one at a time, and can be undone.
import {go, state, update} from "../store.js";
import {withBreaksOf} from "../words.js";
import {ask} from "./server.js";

/**
 * As job_text.c writes them.
 * @typedef {object} JobStep
 * @property {number} number
 * @property {string} id
 * @property {string} stage
 * @property {number} line
 * @property {string} [from]
 * @property {Record<string, any>} [entry]  Unless it is an input, is repeated or is included.
 *
 * @typedef {object} Job
 * @property {string} name
 * @property {string} text
 * @property {string} version
 * @property {boolean} isReadOnly
 * @property {number} serial  Of its history.
 * @property {string | null} undo  What that would take back.
 * @property {string | null} redo
 * @property {JobStep[]} [steps]  Unless it has a mistake that hides them.
 *
 * @typedef {object} Typed  Text for the job that has not been saved.
 * @property {string} text
 * @property {{text: string, version: string}} base  The file from which it was made.
 * @property {number} number  Under which the server keeps a copy.
 * @property {number} depth  Of the history, when it was last typed into.
 *
 * @typedef {object} Outcome
 * @property {string[]} [notes]
 * @property {string[]} [warnings]
 * @property {import("../dom.js").Problem} [problem]
 * @property {boolean} [hasCorrected]
 */

/** @typedef {import("./server.js").Arguments} Arguments */

const queue = {last: /** @type {Promise<unknown>} */ (Promise.resolve())};

/**
 * @template T
 * @param {() => Promise<T>} action
 */
function inTurn(action) {
    update({waiting: state.waiting + 1});
    const turn = queue.last.then(action)
        .finally(() => update({waiting: state.waiting - 1, answered: state.answered + 1}));
    queue.last = turn.catch(() => {});
    return turn;
}

/**
 * @param {string} name
 * @param {Arguments} values
 * @param {unknown} body
 */
async function post(name, values, body) {
    const answer = await ask(name, values, typeof body === "string" ? body : JSON.stringify(body));
    const {job, notes, warnings, steps} = answer;
    const isNew = job.serial !== state.job?.serial;
    update({job, outcome: {notes, warnings, hasCorrected: steps?.length > 0},
        depth: state.depth + (name === "undo" ? -1 : Number(isNew))});
    if (name !== "undo" && name !== "redo") update({undoneTyped: undefined});
    go({run: ""}); // only the newest will show it
    return answer;
}

/** @param {import("../dom.js").Problem} problem */
function report(problem) {
    update({outcome: {problem}});
}

/**
 * Gives the server's answer. If that is a refusal it is shown, and nothing is given; or, if the
 * caller is to show it, thrown.
 * @param {string} name
 * @param {Arguments} values
 * @param {unknown} body
 */
export function change(name, values, body = "", {isQuiet = false} = {}) {
    const turn = inTurn(() => post(name, values, body));
    return isQuiet ? turn : turn.catch(report);
}

/**
 * Turns to the step that a change has left the user at.
 * @param {{step: string} | undefined} answer
 */
function showChanged(answer) {
    if (answer) go({at: answer.step, tab: ""});
    return answer;
}

/**
 * @param {"insert" | "change" | "remove" | "up" | "down"} action
 * @param {string} step
 * @param {object} entry
 * @param {string} version  Of the job in which the step was seen.
 */
export function changeStep(action, step, entry = {}, version = state.job?.version || "") {
    return change("step", {action, step, version}, entry).then(showChanged);
}

/**
 * @param {string} step  Whose table they are to read.
 * @param {string} steps  A YAML list.
 */
export function appendSteps(step, steps) {
    return change("steps", {step, version: state.job?.version || ""}, steps).then(showChanged);
}

/* ---- Text that has been typed ---- */

/**
 * A file's text as a text area has it.
 * @param {string} text
 */
export function asTyped(text) {
    return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** @param {Typed} typed */
function asSaved({text, base}) {
    return (base.text.startsWith("\uFEFF") ? "\uFEFF" : "") + withBreaksOf(base.text, text);
}

/** A new number, so that the copy of the text before stays. */
export function copyNumber() {
    return Math.floor(Math.random() * 2 ** 28);
}

/** @param {string} text */
export function setTyped(text) {
    const {job, typed, depth} = state;
    const base = typed?.base || {text: job?.text || "", version: job?.version || ""};
    const number = typed?.number ?? copyNumber();
    update({typed: text === asTyped(base.text) ? undefined : {text, base, number, depth},
        undoneTyped: undefined});
}

/**
 * Has the server keep a copy of the text, and look for its mistakes.
 * @param {Typed} typed
 * @returns {Promise<{copy?: string, unkept?: import("../dom.js").Problem,
 *     mistakes: import("../dom.js").Problem[]}>}
 */
export function checkTyped(typed) {
    return ask("check", {typed: typed.number}, asSaved(typed));
}

/**
 * For before the editor's text is replaced. It throws unless that has a copy.
 * @returns {Promise<void>}
 */
export async function keepTyped() {
    const {typed} = state;
    const {unkept, copy} = typed ? await checkTyped(typed) : {unkept: undefined, copy: ""};
    if (unkept) throw unkept;
    if (state.typed !== typed) await keepTyped();
    else if (copy) update({outcome: {notes: [`A copy of what you had typed is in ${copy}.`]}});
}

export function saveTyped() {
    return inTurn(async () => {
        const {typed} = state;
        if (!typed) return;
        const {job} = await post("job", {version: typed.base.version, typed: typed.number},
            asSaved(typed));
        const text = state.typed?.text ?? typed.text; // more may have been typed meanwhile
        update({typed: undefined, job});
        setTyped(text);
    });
}

/* ---- The history ---- */

/** What Undo would take back. Typing that is not saved has its place among the changes. */
export function undoLabel() {
    const {typed, depth, job} = state;
    return typed && (typed.depth >= depth || !job?.undo) ? "type in the job" : job?.undo;
}

export function redoLabel() {
    const {undoneTyped, depth, job} = state;
    return undoneTyped && (undoneTyped.depth <= depth || !job?.redo) ? "type in the job" :
        job?.redo;
}

export function undo() {
    return inTurn(async () => {
        const label = undoLabel();
        if (!label) return;
        if (label === state.job?.undo) {
            await post("undo", {serial: state.job.serial}, "");
        } else {
            await keepTyped();
            update({undoneTyped: state.typed, typed: undefined});
        }
        update({outcome: {notes: [`Undone: ${label}.`]}});
    }).catch(report);
}

export function redo() {
    return inTurn(async () => {
        const label = redoLabel();
        if (!label) return;
        if (label === state.job?.redo) await post("redo", {serial: state.job.serial}, "");
        else update({typed: state.undoneTyped, undoneTyped: undefined});
        update({outcome: {notes: [`Redone: ${label}.`]}});
    }).catch(report);
}
