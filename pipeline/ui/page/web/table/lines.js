// Where a table on the page gets its lines: from what the page holds, or from the server, in
// rows.c. Either way they come in a view, which changes nothing in the run.
import {cellText} from "../run/run.js";
import {askAbout} from "../served/server.js";
import {folded} from "../words.js";
import {pastedCell} from "./clipboard.js";

/**
 * @typedef {object} View
 * @property {string} sort
 * @property {boolean} isDescending
 * @property {string} filter  Text that a cell must have, in any case.
 * @property {boolean} isCondition  The filter is an expression, which only the server can try.
 *
 * @typedef {import("../run/types.js").Column & {mark?: string, matters?: boolean}} Heading
 *     One that matters should start on the screen. The first is `_row`.
 *
 * @typedef {object} Line
 * @property {string} number
 * @property {(at: number) => string} text
 * @property {(at: number) => import("../run/marks.js").Shown} cell
 * @property {import("../run/run.js").Step} [owner]  Whose row it stands for.
 * @property {number} [place]  In its table.
 *
 * @typedef {{number: string} | {text: string, after: number}} Wanted
 * @typedef {{lines: Line[], total: number, warnings?: string[], steps?: string}} Page
 *
 * @typedef {object} Lines
 * @property {(view: View, start: number, size: number) => Promise<Page>} page
 * @property {(view: View, wanted: Wanted) => Promise<number>} place  From 1; 0 if there is none.
 * @property {(view: View) => Promise<{text: string, rows: number}>} paste
 */

/**
 * Gives a comparison of a column's cells. One with no rank is an unknown, and goes last.
 * @param {import("../run/types.js").Order | undefined} order
 * @param {number} sign
 * @returns {(a: string, b: string) => number}
 */
function comparing(order, sign) {
    if (!order) {
        const {compare} = new Intl.Collator("en", {numeric: true});
        return (a, b) => sign * compare(a, b);
    }
    const ties = new Set(order.ties);
    let rank = 0;
    const ranks =
        new Map(order.cells.map((cell, i) => [cell, sign * (ties.has(i) ? rank : ++rank)]));
    return (a, b) => (ranks.get(a) ?? Number.MAX_VALUE) - (ranks.get(b) ?? Number.MAX_VALUE);
}

/**
 * The first column, past `_row`, in which a line passes a test; or -1.
 * @param {Heading[]} headings
 * @param {Line} line
 * @param {(text: string) => boolean} test
 */
function columnWhere(headings, line, test) {
    return headings.findIndex((_, at) => at > 0 && test(line.text(at)));
}

/**
 * @param {Heading[]} headings
 * @param {string} text
 * @returns {(line: Line) => number}
 */
export function finderOf(headings, text) {
    const wanted = folded(text);
    return (line) => columnWhere(headings, line, (cell) => folded(cell).includes(wanted));
}

/**
 * @param {Heading[]} headings
 * @param {Line[]} all
 * @param {View} view
 * @param {import("../run/types.js").Order[]} orders
 */
function linesInView(headings, all, {sort, isDescending, filter}, orders) {
    const pattern = new RegExp(filter.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&"), "iu");
    const lines = all.filter((line) => {
        return !filter || columnWhere(headings, line, (cell) => pattern.test(cell)) > 0;
    });
    const at = headings.findIndex(({name}) => name === sort);
    if (at < 0) return lines;
    const compare = comparing(orders[headings[at].order ?? -1], isDescending ? -1 : 1);
    return lines.sort((a, b) => compare(a.text(at), b.text(at)));
}

/**
 * @param {Heading[]} headings
 * @param {Line[]} all
 * @param {import("../run/types.js").Order[]} orders
 * @param {number} firstPasted  1 to leave `_row` out of a paste.
 * @returns {Lines}
 */
export function heldLines(headings, all, orders, firstPasted = 0) {
    /** @type {{view?: View, lines: Line[]}} */
    let last = {lines: all};
    const inView = (/** @type {View} */ view) => {
        if (view !== last.view) last = {view, lines: linesInView(headings, all, view, orders)};
        return last.lines;
    };
    return {
        async page(view, start, size) {
            const doubt = headings.find(({name}) => name === view.sort)?.orderDoubt;
            const warnings = doubt ? [`This order may be wrong, since the column has ${doubt}.`] :
                [];
            const lines = inView(view);
            return {lines: lines.slice(start, start + size), total: lines.length, warnings};
        },
        async place(view, wanted) {
            const lines = inView(view);
            if ("number" in wanted) return lines.findIndex((l) => l.number === wanted.number) + 1;
            const find = finderOf(headings, wanted.text);
            return lines.findIndex((line, i) => i >= wanted.after && find(line) > 0) + 1 ||
                lines.findIndex((line) => find(line) > 0) + 1;
        },
        async paste(view) {
            const rows = [
                headings.map(({name}) => pastedCell(name, "text")),
                ...inView(view)
                    .map((line) => headings.map((h, at) => pastedCell(line.text(at), h.type))),
            ];
            const text = rows.map((cells) => `${cells.slice(firstPasted).join("\t")}\n`).join("");
            return {text, rows: rows.length - 1};
        },
    };
}

/**
 * @param {import("../run/run.js").Step} step
 * @param {string} note  Or empty, for the step's table.
 * @param {(rows: string[][]) => Line[]} linesOf  For `_row` and a note's own cells.
 * @returns {Lines}
 */
export function servedLines(step, note, linesOf) {
    /** @type {(name: string, view: View, more?: object) => Promise<any>} */
    const askOf = (name, {sort, isDescending, filter, isCondition}, more) => askAbout(name, step,
        {note, sort, descending: +isDescending, filter, isCondition: +isCondition, ...more});
    return {
        async page(view, start, size) {
            const {outcome, total, lines} = await askOf("rows", view, {start, size});
            return {...outcome, total, lines: linesOf(lines)};
        },
        place: (view, wanted) => askOf("place", view, wanted),
        paste: (view) => askOf("paste", view),
    };
}

/**
 * A line whose cells are all at hand.
 * @param {import("../run/marks.js").Shown[]} cells
 * @param {import("../run/run.js").Step} [owner]
 * @returns {Line}
 */
export function lineOf(cells, owner = undefined) {
    const text = (/** @type {number} */ at) => cellText(cells[at].cell);
    return {number: text(0), text, cell: (at) => cells[at], owner};
}
