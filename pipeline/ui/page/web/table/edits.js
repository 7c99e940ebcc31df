// What has been typed into a table. It is an edited copy of one run's table, as a file for
// `decant fix` is, and lasts until a run that has those edits is shown.
import {state, update} from "../store.js";

/**
 * As corrections.c reads one. A row is added below the one with that number, or at the top for 0.
 * @typedef {object} Edit
 * @property {"change" | "remove" | "add"} action
 * @property {string} number
 * @property {string} [column]
 * @property {string} [text]
 * @property {{column: string, text: string}[]} [cells]
 *
 * @typedef {object} Draft  A new row.
 * @property {string} above  The number of the nearest row above it that is not new.
 * @property {number} after  How many such rows the view has above it.
 * @property {Map<string, string>} cells
 */

const queue = {last: /** @type {Promise<unknown>} */ (Promise.resolve())};

/**
 * Acts once all that has been typed so far is recorded, and before whatever is typed later.
 * @param {() => Promise<unknown>} action  Which does not throw.
 */
export function afterEdits(action) {
    update({waiting: state.waiting + 1});
    queue.last = queue.last.then(action).then(() => update({waiting: state.waiting - 1}));
    return queue.last;
}

export class Edits {
    /** @param {import("./sheets.js").Editing} editing */
    constructor(editing) {
        this.editing = editing;
        /** @type {Map<string, Map<string, string>>}  By number, and then by column. */
        this.changes = new Map();
        /** @type {Set<string>} */
        this.removed = new Set();
        /** @type {Draft[]}  In the order in which they are shown. */
        this.drafts = [];
        /** @type {Draft | undefined}  Still being typed, and so not yet recorded. */
        this.open = undefined;
        /** @type {Edit[]} */
        this.recorded = [];
        /** @type {import("../dom.js").Problem | undefined}  Why the last try failed. */
        this.problem = undefined;
        this.isAhead = false; // of the run that is shown
        this.isInUse = false; // a cell of its table is being typed into
        this.isFilling = false; // cells have been typed, and the user has not left the table since
        this.lastSent = "[]";
    }

    /** Whether its table must stay on the screen, though there may be a newer one. */
    get holdsTable() {
        return this.isAhead || this.isInUse || Boolean(this.open || this.problem);
    }

    /** @returns {Edit[]} */
    get all() {
        const {changes, removed, drafts, open} = this;
        const cellsOf = (/** @type {Map<string, string>} */ cells) =>
            [...cells].map(([column, text]) => ({column, text}));
        return /** @type {Edit[]} */ ([
            ...[...changes].filter(([number]) => !removed.has(number))
                .flatMap(([number, cells]) => {
                return cellsOf(cells).map((cell) => ({action: "change", number, ...cell}));
            }),
            ...[...removed].map((number) => ({action: "remove", number})),
            ...drafts.filter((draft) => draft !== open).map(({above, cells}) => {
                return {action: "add", number: above,
                    cells: cellsOf(cells).filter(({text}) => text)};
            }),
        ]);
    }

    /**
     * @param {string} number
     * @param {{column: string, text: string, old: string | undefined}} cell
     */
    set(number, {column, text, old}) {
        const cells = this.changes.get(number) || new Map();
        if (text === old) cells.delete(column);
        else cells.set(column, text);
        this.changes.set(number, cells);
    }

    /** Has what is new recorded, as one step of the history. An empty new row is dropped. */
    record() {
        this.drafts = this.drafts.filter((draft) => {
            return draft === this.open || [...draft.cells.values()].some(Boolean);
        });
        const {all} = this;
        if (JSON.stringify(all) === this.lastSent && !this.problem) return;
        this.lastSent = JSON.stringify(all);
        this.isAhead = true;
        afterEdits(() => this.editing.send(all, this.recorded).then(() => {
            this.recorded = all;
            this.problem = undefined;
        }, (problem) => {
            this.problem = problem;
        }).then(() => update({edits: [...state.edits]})));
    }

    discard() {
        Object.assign(this,
            {problem: undefined, open: undefined, isAhead: false, isFilling: false});
        update({edits: state.edits.filter((one) => one !== this), settled: state.settled + 1});
    }
}

/** @param {import("./sheets.js").Editing} editing */
export function editsOf(editing) {
    const known = state.edits.find((edits) => edits.editing.source === editing.source);
    const edits = known || new Edits(editing);
    if (!known) update({edits: [...state.edits, edits]});
    return edits;
}

/** For when the run has caught up with every change. Gives the edits that must still be kept. */
export function settledEdits() {
    for (const edits of state.edits) edits.isAhead = false;
    return state.edits.filter((edits) => edits.holdsTable || edits.isFilling);
}
