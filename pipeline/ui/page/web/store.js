// The page's one store of state. A view says which parts it shows, and is drawn when they change.

/** @typedef {import("./run/run.js").Run} Run */
/** @typedef {import("./run/run.js").RowName} RowName */

/**
 * Where the user is. It is kept after the # of the address, so that it survives a reload and can be
 * sent as a link: `at` is the step, `tab` its table, `path` and `row` the chosen row, `run` and
 * `against` the runs, and each table has keys for its view.
 * @typedef {Record<string, string | undefined>} Place
 *
 * @typedef {object} State
 * @property {Place} place
 * @property {Run} [run]
 * @property {import("./run/types.js").Diff} [diff]  Of that run from another.
 * @property {Run} [preview]  Shown in place of `run`, while a step's form is open.
 * @property {RowName} [choice]  The row whose path is wanted.
 * @property {import("./light.js").Lit} [lit]  That path, once it is known.
 * @property {number} learnt  Counts the times that the server has told of more rows.
 *
 * The rest is for a page that is served.
 * @property {import("./served/live.js").Live} [live]
 * @property {import("./served/job.js").Job} [job]
 * @property {import("./served/job.js").Typed} [typed]  The editor's text, if it is not saved.
 * @property {import("./served/job.js").Typed} [undoneTyped]
 * @property {import("./served/corrections.js").Corrections} [corrections]
 * @property {import("./table/edits.js").Edits[]} edits  That the run which is shown may lack.
 * @property {import("./served/pane.js").Pane} [pane]
 * @property {import("./served/job.js").Outcome} [outcome]  Of the last change.
 * @property {number} waiting  How many changes have been asked for, and not answered.
 * @property {number} answered  Counts those that have.
 * @property {number} depth  How many of them Undo would take back.
 * @property {number} settled  Counts the times that the run has caught up with them.
 */

/** @returns {Place} */
function placeInAddress() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @type {Readonly<State>} */
export const state = {
    place: placeInAddress(), learnt: 0, edits: [], waiting: 0, answered: 0, depth: 0, settled: 0,
};

/** @type {{select: () => unknown[], react: () => unknown, seen?: unknown[]}[]} */
const watchers = [];

const flush = {isDue: false};

function tellWatchers() {
    flush.isDue = false;
    for (const watcher of [...watchers]) {
        const {seen} = watcher;
        watcher.seen = watcher.select();
        if (!seen || watcher.seen.some((part, i) => part !== seen[i])) watcher.react();
    }
}

/**
 * The views follow before the browser next paints.
 * @param {Partial<State>} changes
 */
export function update(changes) {
    Object.assign(state, changes);
    if (!flush.isDue) queueMicrotask(tellWatchers);
    flush.isDue = true;
}

/**
 * Calls `react` soon, and whenever one of the values that `select` gives is another.
 * @param {() => unknown[]} select
 * @param {() => unknown} react
 */
export function watch(select, react) {
    watchers.push({select, react});
    update({});
}

/**
 * @param {Place} changes  One that is empty is forgotten.
 * @param {boolean} isVisit  So that the browser's Back returns from it.
 */
export function go(changes, isVisit = false) {
    const entries = Object.entries({...state.place, ...changes}).filter(([, value]) => value);
    const hash = `#${new URLSearchParams(/** @type {string[][]} */ (entries))}`;
    update({place: Object.fromEntries(entries)});
    if (hash === (location.hash || "#")) return;
    try {
        history[isVisit ? "pushState" : "replaceState"](null, "", hash);
    } catch (error) {
        // A browser refuses very many in a short time, as from a key that is held down.
    }
}

/** @param {() => unknown} onReturn  For Back, Forward, or an address that was changed by hand. */
export function followAddress(onReturn) {
    addEventListener("popstate", () => {
        update({place: placeInAddress()});
        onReturn();
    });
}

export function shownRun() {
    return state.preview || state.run;
}

export function shownDiff() {
    return state.preview ? undefined : state.diff;
}
