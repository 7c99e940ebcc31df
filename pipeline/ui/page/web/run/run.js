// A run, with its rows and their links ready to be looked up.

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").NoteKind} NoteKind */
/** @typedef {import("./types.js").RunData} RunData */
/** @typedef {import("./types.js").StepData} StepData */

/**
 * @typedef {{place: number, number: string, cells: Cell[]}} Row  A cell for each column.
 * @typedef {{input: Step, from: string}} Origin
 * @typedef {Record<string, string>} Entry  A row of a note, by the names of its columns.
 *
 * @typedef {object} Known  What the page has been told of a step's rows so far.
 * @property {Run} run
 * @property {number} index
 * @property {Step | undefined} input  That saved the table which it read.
 * @property {Map<string, Row>} rows  By number.
 * @property {Map<string, Step>} sameRows  Where each row was before the step.
 * @property {Map<string, Origin[]>} origins  The other rows that each was made from.
 * @property {Record<NoteKind, Entry[]>} entries
 *
 * @typedef {Omit<StepData, "input"> & Known} Step
 * @typedef {Omit<RunData, "steps"> & {steps: Step[], number: number}} Run
 *     Its number is 0 unless the server can be asked about it.
 * @typedef {{step: Step, number: string}} RowName
 */

/** @type {NoteKind[]} */
export const NOTE_KINDS = ["failed", "dropped", "blanked", "fixed"];

/**
 * Both lists, with no item twice.
 * @template T
 * @param {T[]} known
 * @param {T[]} more
 */
function merged(known = [], more = []) {
    const seen = new Set(known.map((item) => JSON.stringify(item)));
    return seen.size ? [...known, ...more.filter((item) => !seen.has(JSON.stringify(item)))] : more;
}

/**
 * @param {string} number
 * @param {number} more
 */
function countOn(number, more) {
    return String(number.length < 15 ? Number(number) + more : BigInt(number) + BigInt(more));
}

/**
 * @param {Step} step
 * @param {import("./types.js").Links} links
 */
function learnLinks(step, {input: index, isSameRow, from, to, count}) {
    const input = step.run.steps[index];
    count.forEach((length, stretch) => {
        for (let i = 0; i < length; i++) {
            const number = countOn(to[stretch], i);
            if (isSameRow) {
                step.sameRows.set(number, input);
                continue;
            }
            const origins = step.origins.get(number) || [];
            origins.push({input, from: countOn(from[stretch], i)});
            step.origins.set(number, origins);
        }
    });
}

/**
 * @param {import("./types.js").Column[]} columns
 * @param {string[]} cells
 * @returns {Entry}
 */
export function entryOf(columns, cells) {
    return Object.fromEntries(columns.map(({name}, at) => [name, cells[at]]));
}

/**
 * @param {Run} run
 * @param {import("./types.js").Part} part
 */
export function learn(run, part) {
    const step = run.steps[part.index];
    if (!step) return;
    for (const {place, rows} of part.table?.stretches || []) {
        rows.forEach((cells, i) => {
            const number = cellText(cells[0]);
            step.rows.set(number, {place: place + i, number, cells});
        });
    }
    part.links?.forEach((links) => learnLinks(step, links));
    for (const kind of NOTE_KINDS) {
        const {columns, rows} = part[kind] || {columns: [], rows: []};
        step.entries[kind] = merged(step.entries[kind], rows.map((row) => entryOf(columns, row)));
    }
    const {letters = [], picture} = step;
    if (part.letters) step.letters = part.letters.map((pieces, i) => merged(letters[i], pieces));
    if (part.picture) {
        step.picture = {...part.picture, hits: merged(picture?.hits, part.picture.hits)};
    }
}

/**
 * @param {RunData} data
 * @param {number} number
 */
export function runOf(data, number = 0) {
    /** @type {Run} */
    const run = {...data, number, steps: []};
    data.steps.forEach((own, index) => {
        run.steps.push({
            ...own, run, index,
            input: own.input === undefined ? undefined : run.steps[own.input],
            rows: new Map(), sameRows: new Map(), origins: new Map(),
            entries: {failed: [], dropped: [], blanked: [], fixed: []},
        });
        learn(run, {...own, index});
    });
    return run;
}

/**
 * Whether the page lacks rows that the server can give it.
 * @param {Run} run
 */
export function asksForRows(run) {
    return run.number > 0 && run.sample !== undefined;
}

/**
 * @param {Run | undefined} run
 * @param {string | undefined} id
 */
export function stepNamed(run, id) {
    return run?.steps.find((step) => step.id === id);
}

/**
 * The step that saved the table after this one: itself, unless it only gives messages.
 * @param {Step | undefined} step
 */
export function tableStepOf(step) {
    return step?.table ? step : step?.input;
}

/** @param {Step | undefined} step */
export function columnsOf(step) {
    return step?.table?.columns || [];
}

/**
 * Those that the page has, in their order.
 * @param {Step} step
 */
export function rowsOf(step) {
    return [...step.rows.values()].sort((a, b) => a.place - b.place);
}

/**
 * @param {Step} step
 * @param {Row} row
 */
export function rowBefore(step, {number}) {
    return step.sameRows.get(number)?.rows.get(number);
}

/** @param {Cell | undefined} cell */
export function cellText(cell = "") {
    return typeof cell === "string" ? cell : cell.start;
}

/**
 * @param {Row} row
 * @param {number} column
 */
export function textAt(row, column) {
    return cellText(row.cells[column]);
}

/**
 * @param {string} json
 * @returns {Record<string, unknown> | undefined}  Nothing if they were too long to hold whole.
 */
export function parseOptions(json) {
    try {
        return JSON.parse(json);
    } catch (error) {
        return undefined;
    }
}

/**
 * Gives a test of whether the options of some steps name a column.
 * @param {Step[]} steps
 * @returns {(column: string) => boolean}
 */
export function namedBy(steps) {
    /** @type {(value: unknown) => string[]} */
    const textsIn = (value) => value instanceof Object ?
        Object.values(value).flatMap(textsIn) : [String(value).toLowerCase()];
    const texts = steps.flatMap((step) => textsIn(parseOptions(step.options) || {}));
    const words = new Set([...texts, ...texts.flatMap((text) => text.split(/[^\p{L}\d_]+/u))]);
    return (column) => words.has(column.toLowerCase());
}
