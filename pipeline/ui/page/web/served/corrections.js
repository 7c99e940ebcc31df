// The job's corrections, as a table in which a note can be typed and a line withdrawn.
import {heldLines, lineOf} from "../table/lines.js";
import {change} from "./job.js";

/**
 * As corrections.c writes them.
 * @typedef {Record<typeof COLUMNS[number], string>} Correction
 * @typedef {{file: string, version: string, all: Correction[]}} Corrections
 */

/** @typedef {import("../table/edits.js").Edit} Edit */

const COLUMNS = /** @type {const} */ (
    ["state", "step", "action", "column", "old", "new", "note", "key", "by", "date", "reason"]);

/** @param {Correction} correction */
export function needsAttention({state}) {
    return state === "no longer applies";
}

/**
 * The server numbers the lines as they now are, so those that have been withdrawn no longer count.
 * @param {Edit[]} all
 * @param {Edit[]} recorded
 */
function newsAmong(all, recorded) {
    const known = new Set(recorded.map((edit) => JSON.stringify(edit)));
    const gone = recorded.filter(({action}) => action === "remove")
        .map(({number}) => Number(number));
    return all.filter((edit) => !known.has(JSON.stringify(edit))).map((edit) => {
        const above = gone.filter((number) => number < Number(edit.number)).length;
        return {...edit, number: String(Number(edit.number) - above)};
    });
}

/**
 * @param {Corrections} corrections
 * @returns {import("../table/sheets.js").Sheet}
 */
export function correctionsSheet(corrections) {
    const headings = [{name: "_row"}, ...COLUMNS.map((name) => ({name, matters: name === "note"}))];
    const lines = corrections.all.map((correction, i) => lineOf([
        {cell: String(i + 1)},
        ...COLUMNS.map((name) => ({cell: correction[name], note: correction.reason,
            mark: needsAttention(correction) ? (name === "state" ? "wrong" : "breaks") : ""})),
    ]));
    /** @type {import("../table/sheets.js").Editing} */
    const editing = {
        source: corrections, canChange: (column) => column === "note", canAdd: false,
        removal: "Withdraw",
        async send(all, recorded) {
            const {version} = await change("corrections", {version: corrections.version},
                {all: newsAmong(all, recorded)}, {isQuiet: true});
            Object.assign(corrections, {version});
        },
    };
    return {name: "/corrections", headings, lines: heldLines(headings, lines, [], 1), editing};
}
