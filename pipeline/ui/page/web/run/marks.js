// What a step did to a cell, and what the run found there.
import {cellText, columnsOf, rowBefore} from "./run.js";

/** @typedef {import("./run.js").Step} Step */
/** @typedef {import("./run.js").Row} Row */
/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Diff} Diff */
/** @typedef {{step: Step | undefined, doubt: import("./types.js").Doubt}} RaisedDoubt */

/**
 * @typedef {object} Shown
 * @property {Cell} cell
 * @property {string} [mark]  Classes, such as "new", "changed" or "fixed".
 * @property {Cell} [was]
 * @property {string} [note]  The mark in words.
 * @property {RaisedDoubt} [doubt]
 */

/**
 * @param {Cell} a
 * @param {Cell} b
 */
function areSame(a, b) {
    return typeof a === "string" || typeof b === "string" ? a === b : a.hash === b.hash;
}

/**
 * Gives a function that compares a cell of the step with what it was before.
 * @param {Step} step
 * @returns {(row: Row, at: number) => Shown}
 */
export function markerFor(step) {
    const places = new Map(columnsOf(step.input).map(({name}, at) => [name, at]));
    const fixes = new Map(step.entries.fixed.map((fix) => [`${fix._row},${fix.column}`, fix]));
    return (row, at) => {
        const {name, isNew, isResult} = columnsOf(step)[at];
        const cell = row.cells[at];
        const fix = fixes.get(`${row.number},${name}`) || fixes.get(`${row.number},`);
        if (fix && at) {
            const note = `${fix.column ? "Corrected" : "Added"}${fix.note && `: ${fix.note}`}`;
            return {cell, mark: "fixed", was: fix.old, note};
        }
        const before = rowBefore(step, row);
        const was = before?.cells[places.get(name) ?? -1];
        if (was === undefined) return {cell, mark: step.input && (isNew || isResult) ? "new" : ""};
        return areSame(was, cell) ? {cell} : {cell, mark: "changed", was};
    };
}

/**
 * @param {Diff | undefined} diff
 * @param {Step} step
 */
export function diffAt(diff, step) {
    return diff?.steps.find(({index}) => index === step.index);
}

/**
 * The rows of a step that differ, by number, each with what its changed cells were.
 * @param {Diff | undefined} diff
 * @param {Step} step
 * @returns {Map<string, Map<string, string>>}
 */
function differencesAt(diff, step) {
    const {columns, rows} = diffAt(diff, step)?.table || {columns: [], rows: []};
    return new Map(rows.filter(({change}) => change !== "removed").map(({number, cells}) => {
        /** @type {[string, string][]} */
        const changed = cells.flatMap((cell, at) => {
            return typeof cell === "string" ? [] : [[columns[at].name, cell.was]];
        });
        return [number, new Map(changed)];
    }));
}

/**
 * The table that has a doubt's row: the one that its step read, unless that is an input.
 * @param {RaisedDoubt} raised
 */
export function tableOfDoubt({step, doubt}) {
    const isOfOther = doubt.message.includes(`row ${doubt.number} of the other table`);
    return doubt.number && step && !isOfOther ? step.input || step : undefined;
}

/**
 * @param {Step} step
 * @returns {(row: Row, at: number) => RaisedDoubt | undefined}
 */
function doubtFinderFor(step) {
    const all = step.run.steps.flatMap((own) => own.doubts.map((doubt) => ({step: own, doubt})))
        .filter((raised) => tableOfDoubt(raised) === step || (raised.step === step &&
            step.sameRows.get(raised.doubt.number || "") === tableOfDoubt(raised)));
    const names = columnsOf(step).map(({name}) => name);
    return (row, at) => all.find(({doubt: {number, column = "", cell = ""}}) => {
        const isNamed = names.includes(column);
        return number === row.number &&
            (isNamed ? names[at] === column && cellText(row.cells[at]).startsWith(cell) : !at);
    });
}

/**
 * As markerFor, with the marks that are not the step's own doing: what the run failed on, what is
 * in doubt, what breaks a rule, and what differs from the other run. Those of a row go on `_row`.
 * @param {Step} step
 * @param {Diff | undefined} diff
 * @returns {(row: Row, at: number) => Shown}
 */
export function findingsFor(step, diff) {
    const mark = markerFor(step);
    const differences = differencesAt(diff, step);
    const findDoubt = doubtFinderFor(step);
    const {badCell, failure} = step.run;
    const breaches = new Map(step.entries.failed.map((breach) => [breach._row, breach.rule]));
    return (row, at) => {
        const shown = mark(row, at);
        const {name} = columnsOf(step)[at];
        const isBad = badCell?.index === step.index && badCell.number === row.number;
        if (isBad && (badCell.column ?? name) === name) {
            return {...shown, mark: "wrong", note: failure};
        }
        const doubt = findDoubt(row, at);
        if (doubt) return {...shown, mark: "doubted", note: doubt.doubt.message, doubt};
        const rule = breaches.get(row.number);
        if (rule !== undefined) return {...shown, mark: "breaks", note: `The row breaks ${rule}`};
        const differing = differences.get(row.number);
        const was = differing?.get(name);
        if (!differing || (at && was === undefined)) return shown;
        const note = [shown.note, at && `In run ${diff?.folder}: ${was}`].filter(Boolean)
            .join(". ");
        return {...shown, mark: `${shown.mark || ""} differs`, note};
    };
}
