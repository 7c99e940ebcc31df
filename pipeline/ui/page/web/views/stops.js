// What each step did with the rows on the path that is lit.
import {button, fact, html, span} from "../dom.js";
import {isLit} from "../light.js";
import {markerFor} from "../run/marks.js";
import {droppedAt} from "../run/path.js";
import {cellText, columnsOf, namedBy, rowBefore} from "../run/run.js";
import {counted, figure, shortened} from "../words.js";

/** @typedef {import("../run/run.js").Step} Step */
/** @typedef {import("../run/run.js").Row} Row */
/** @typedef {import("../light.js").Lit} Lit */

const ROWS_A_STOP = 4;
const CELLS_A_ROW = 6;
const LONGEST_TEXT = 60;

/**
 * The first few, and a button that puts the rest in its own place.
 * @template T
 * @param {{shown: T[], rest: T[], label: string}} items
 * @param {(item: T) => Element} view
 */
function withMore({shown, rest, label}, view) {
    const more = button(label, () => {
        more.closest("li")?.querySelector("a")?.focus({preventScroll: true});
        more.replaceWith(...rest.map(view));
    }, {class: "more"});
    return [...shown.map(view), rest.length > 0 && more];
}

/** @param {import("../run/marks.js").Shown & {column: string}} shown */
function cellFact({column, cell, was}) {
    const brief = (/** @type {string} */ text) => shortened(text, LONGEST_TEXT) || '""';
    const before = cellText(was) !== "" && `${brief(cellText(was))} → `;
    return span("fact", span("quiet", `${column}: `, before), brief(cellText(cell)));
}

/**
 * @param {Step} step
 * @param {boolean} hasCompany
 * @param {(column: string) => boolean} isRead
 * @returns {(row: Row) => Element}
 */
function rowDescriber(step, hasCompany, isRead) {
    const mark = markerFor(step);
    return (row) => {
        const before = rowBefore(step, row);
        const cells = columnsOf(step).map(({name}, at) => ({...mark(row, at), column: name}));
        const marked = cells.slice(1).filter((cell) => cell.mark);
        const all = before || (step.input && marked.length) ? marked : cells.slice(1);
        const isShown = all.map(({column}, i) => i < CELLS_A_ROW || isRead(column));
        const rest = all.filter((_, i) => !isShown[i]);
        const hasMoved = before && before.place !== row.place;
        return html("p", {"data-row": row.number},
            (!before || hasCompany) && fact("_row", row.number),
            hasMoved && fact("place", `${figure(before.place)} → ${figure(row.place)}`),
            withMore({shown: all.filter((_, i) => isShown[i]), rest,
                label: counted(rest.length, "more cell")}, cellFact),
            before && !hasMoved && !all.length && span("quiet", "unchanged"));
    };
}

/**
 * The letters that the rows on the path gave to each of a step's messages.
 * @param {Step} step
 */
function describeLetters(step) {
    return step.messages.flatMap(({pieces}, i) => {
        const all = [...pieces, ...step.letters?.[i] || []];
        const texts = new Map(all.filter(({number}) => isLit(step.input, number))
            .map(({text, at = 0}) => [at, text]));
        const places = [...texts.keys()].sort((a, b) => a - b);
        const text = shortened(places.map((at) => texts.get(at)).join(""), LONGEST_TEXT);
        const where = `at ${shortened(places.map(figure).join(", "), LONGEST_TEXT)}`;
        const isDrawing = all.some((piece) => piece.text.includes("\n"));
        const words = [span("quiet", "reads"),
            html("mark", {class: isDrawing ? "drawn" : ""}, text), span("quiet", where)];
        return places.length ? [html("p", {}, words)] : [];
    });
}

/**
 * A sample cannot tell a row that was dropped without a note from one that it lacks.
 * @param {Lit} lit
 * @param {Step} step
 */
function troublesAt(lit, step) {
    const {blanked, dropped, failed, fixed} = step.entries;
    const reasons = new Map([
        ...dropped.map((entry) => [entry._row, entry.reason || step.dropRule]),
        ...fixed.filter(({action}) => action === "remove")
            .map((fix) => [fix._row, "by a correction"]),
    ].map(([number, reason = ""]) => [number, reason]));
    const lost = droppedAt(lit.path, lit.step, step)
        .filter((number) => reasons.has(number) || !(step.run.sample && lit.isThinned));
    return [
        ...lost.map((number) => `_row ${number} dropped: ${
            reasons.get(number) || "no row of this step comes from it"}`),
        ...blanked.filter((entry) => lit.path.has(step) && isLit(step.input, entry._row))
            .map((entry) => `_row ${entry._row}, ${entry.column} blanked: ${entry.reason}`),
        ...failed.filter((entry) => isLit(step, entry._row))
            .map((entry) => `_row ${entry._row} breaks ${entry.rule}`),
    ];
}

/**
 * Gives a function that describes a step's part in the path, if it has one.
 * @param {Lit} lit
 */
export function stopDescriber(lit) {
    const isRead = namedBy(lit.step.run.steps);
    return (/** @type {Step} */ step) => {
        const rows = [...lit.path.get(step) || []].flatMap((number) => step.rows.get(number) || [])
            .sort((a, b) => a.place - b.place);
        const troubles = troublesAt(lit, step);
        const and = lit.isThinned ? "and at least" : "and";
        const lines = [
            ...withMore({shown: rows.slice(0, ROWS_A_STOP), rest: rows.slice(ROWS_A_STOP),
                label: `${and} ${counted(rows.length - ROWS_A_STOP, "more row")}`},
            rowDescriber(step, rows.length > 1, isRead)),
            ...withMore({shown: troubles.slice(0, ROWS_A_STOP), rest: troubles.slice(ROWS_A_STOP),
                label: `and ${figure(troubles.length - ROWS_A_STOP)} more`},
            (words) => html("p", {class: "bad"}, words)),
            ...describeLetters(step),
        ];
        return lines.some(Boolean) && html("div", {class: "stop"}, lines);
    };
}
