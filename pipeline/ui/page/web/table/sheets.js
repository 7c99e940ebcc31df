// The tables that can be on the screen: a step's own, its notes, and its rows that differ.
import {diffAt, findingsFor} from "../run/marks.js";
import {asksForRows, columnsOf, entryOf, namedBy, rowsOf, textAt} from "../run/run.js";
import {change} from "../served/job.js";
import {figure} from "../words.js";
import {heldLines, lineOf, servedLines} from "./lines.js";

/** @typedef {import("../run/run.js").Step} Step */
/** @typedef {import("../run/types.js").Diff} Diff */
/** @typedef {import("./edits.js").Edit} Edit */
/** @typedef {import("./lines.js").Heading} Heading */
/** @typedef {import("./lines.js").Line} Line */
/** @typedef {import("./lines.js").Lines} Lines */

/**
 * @typedef {object} Editing
 * @property {object} source  The same for every sheet of the same table.
 * @property {(column: string) => boolean} canChange
 * @property {boolean} canAdd
 * @property {string} removal  The label of the button that removes rows.
 * @property {(all: Edit[], recorded: Edit[]) => Promise<unknown>} send
 *
 * @typedef {object} Sheet
 * @property {string} name  Under which its view is remembered.
 * @property {Heading[]} headings
 * @property {Lines} lines
 * @property {Step} [owner]  Whose rows its lines stand for.
 * @property {Step} [step]  After which a step for one of its columns would go.
 * @property {number} [reader]  The number of the step that it is shown for.
 * @property {boolean} [isServed]  So its filter may be a condition.
 * @property {{rows: number, allRows: number}} [sample]
 * @property {number} [allColumns]
 * @property {Editing} [editing]
 */

const CHANGE_MARKS = new Map([["added", "new"], ["removed", "gone"]]);

/**
 * The server does whatever takes an order or a rule, so that it is just what a step would give.
 * @param {Step} step
 * @param {() => Lines} makeHeld
 * @param {Lines} served
 * @returns {Lines}
 */
function linesFor({run}, makeHeld, served) {
    if (asksForRows(run)) return served;
    const held = makeHeld();
    const of = (/** @type {import("./lines.js").View} */ view) =>
        (run.number && (view.sort || view.filter) ? served : held);
    return {
        page: (view, start, size) => of(view).page(view, start, size),
        place: (view, wanted) => of(view).place(view, wanted),
        paste: (view) => (run.number ? served : held).paste(view),
    };
}

/**
 * @param {Step} step
 * @param {number} rows
 * @param {number} allRows
 */
function sampleOf({run}, rows, allRows) {
    return !run.number && rows < allRows ? {rows, allRows} : undefined;
}

/**
 * @param {Step} step
 * @param {Step} reader
 * @returns {Heading[]}
 */
function headingsOf(step, reader) {
    const isNamed = namedBy([reader]);
    const {badCell} = step.run;
    const bad = badCell?.index === step.index && badCell.column;
    const fixed = new Set(step.entries.fixed.map((fix) => fix.column));
    const hasResults =
        reader === step && step.input && columnsOf(step).some((one) => one.isNew || one.isResult);
    return columnsOf(step).map((column, at) => {
        const {name, isNew, isResult} = column;
        const isWorked = reader.input && isNamed(name);
        const isWanted = hasResults ? isNew || isResult : isWorked || fixed.has(name);
        const matters = at > 0 && Boolean(bad ? name === bad : isWanted);
        return {...column, mark: isNew ? "new" : "", matters};
    });
}

/**
 * @param {Step} step
 * @param {{diff?: Diff, reader: Step, isEditable: boolean}} how
 *     The reader is the step that is shown, which may only give messages.
 * @returns {Sheet}
 */
export function tableSheet(step, {diff, reader, isEditable}) {
    const headings = headingsOf(step, reader);
    const linesOf = (/** @type {import("../run/run.js").Row[]} */ rows) => {
        const show = findingsFor(step, diff);
        return rows.map((row) => /** @type {Line} */ ({
            number: row.number, place: row.place, owner: step,
            text: (at) => textAt(row, at), cell: (at) => show(row, at),
        }));
    };
    const served = servedLines(step, "", (rows) => linesOf(rows.map(([number]) => {
        return step.rows.get(number) || {place: 0, number, cells: [number]};
    })));
    const held = () => heldLines(headings, linesOf(rowsOf(step)), step.run.orders, 1);
    /** @type {Editing} */
    const editing = {
        source: step, canChange: () => true, canAdd: true, removal: "Remove row",
        send: (all, recorded) =>
            change("cells", {run: step.run.number, step: step.id}, {all, recorded},
                {isQuiet: true}),
    };
    return {
        name: step.id, headings, lines: linesFor(step, held, served), owner: step,
        reader: reader.number, step: isEditable ? reader : undefined, isServed: step.run.number > 0,
        sample: sampleOf(step, step.rows.size, step.rowCount), allColumns: step.table?.width,
        editing: isEditable ? editing : undefined,
    };
}

/**
 * Dropped rows come with their cells, under the names that view.c gives them.
 * @param {Step} step
 * @param {import("../run/types.js").NoteKind} kind
 * @returns {Sheet}
 */
export function noteSheet(step, kind) {
    const {columns, count} = step[kind] || {columns: [], count: 0};
    const owner = kind === "failed" || kind === "fixed" ? step : step.input;
    const isDropped = kind === "dropped" && owner !== undefined;
    const others = isDropped ? columnsOf(owner).slice(1) : [];
    const headings = [
        ...columns.map((column, at) => (isDropped && at ? {...column, name: "_reason"} : column)),
        ...others,
    ];
    const linesOf = (/** @type {import("../run/run.js").Entry[]} */ entries) =>
        entries.map((entry) => {
        const row = owner?.rows.get(entry._row);
        return lineOf([
            ...columns.map(({name}) => ({
                cell: entry[name] || (isDropped && step.dropRule) || "",
                mark: name === "reason" || name === "rule" ? "reason" : "",
            })),
            ...others.map((_, at) => ({cell: row?.cells[at + 1] ?? ""})),
        ], entry._row === "0" ? undefined : owner);
    });
    const served = servedLines(step, kind,
        (rows) => linesOf(rows.map((row) => entryOf(columns, row))));
    const held = () => heldLines(headings, linesOf(step.entries[kind]), step.run.orders);
    return {
        name: `${step.id}/${kind}`, headings, lines: linesFor(step, held, served), owner,
        isServed: step.run.number > 0, sample: sampleOf(step, step.entries[kind].length, count),
    };
}

/**
 * @param {Step} step
 * @param {Diff} diff
 * @returns {Sheet | undefined}
 */
export function changesSheet(step, diff) {
    const table = diffAt(diff, step)?.table;
    if (!table) return undefined;
    const {columns, width, rows, count} = table;
    const heads = columns.map((column, at) => ({
        ...column, mark: CHANGE_MARKS.get(column.change),
        matters: column.change !== "" || rows.some(({cells}) => typeof cells[at] !== "string"),
    }));
    const lines = rows.map(({change: what, number, oldPlace, newPlace = 0, cells}) => lineOf([
        {cell: number},
        {cell: oldPlace ? `${what} ${figure(oldPlace)} → ${figure(newPlace)}` : what,
            mark: "quiet"},
        ...cells.map((cell, at) => typeof cell === "string" ?
            {cell, mark: CHANGE_MARKS.get(what) || heads[at].mark} :
            {cell: cell.now, was: cell.was, mark: "changed"}),
    ], what === "removed" ? undefined : step));
    const headings = [{name: "_row"}, {name: "_change"}, ...heads];
    return {
        name: `${step.id}/changes`, headings, lines: heldLines(headings, lines, diff.orders),
        owner: step, allColumns: width + 2,
        sample: rows.length < count ? {rows: rows.length, allRows: count} : undefined,
    };
}
