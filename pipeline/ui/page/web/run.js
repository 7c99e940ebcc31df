// The run, as page.c and step_data.c write it, and ways to look things up in it.
// The build joins the scripts in this folder into one, so they share a scope.

/**
 * @typedef {string | [string, string]} Cell  A long cell is its start, and a hash of all of it.
 * @typedef {[number, string, ...Cell[]]} Row  Its place in the table, `_row`, and the other cells.
 * @typedef {{name: string, isNew: boolean, isResult: boolean, type?: string}} Column
 * @typedef {{columns: Column[], width: number, isAltered: boolean, rows: Row[]}} Table
 * @typedef {{count: number, rows: string[][]}} Note  Rows of a file under meta/, of `count` in all.
 *
 * @typedef {[string, string?, number?]} Piece
 *     Text of a message. If the row that gave it can be had: its `_row`, and the text's place.
 *
 * @typedef {object} Message
 * @property {string} label
 * @property {Piece[]} pieces
 * @property {string} [expect]
 * @property {string[]} guesses  The likeliest fillings of its gaps.
 * @property {boolean} isUnexpected
 * @property {boolean} isCut
 *
 * @typedef {object} Step
 * @property {number} number
 * @property {string} id
 * @property {string} stage
 * @property {string} options  JSON, unless it was cut short.
 * @property {Picture} [picture]
 * @property {string} [source]
 * @property {string} [from]  The step that it read, if that is not the one before.
 * @property {string} [dropRule]
 * @property {string} [svg]
 * @property {boolean} lacksSvg
 * @property {boolean} isEdited
 * @property {number} rows
 * @property {number} [input]  Where in `steps` the table that it read was saved.
 * @property {string[]} warnings
 * @property {number} warningCount
 * @property {string[]} doubts
 * @property {number} doubtCount
 * @property {Message[]} messages
 * @property {number} messageCount
 * @property {Piece[][]} [letters]  By message: what the rows of a sample gave, however far along.
 * @property {Table} [table]
 * @property {LinkRun[]} [links]
 * @property {Note} [dropped]
 * @property {Note} [blanked]
 * @property {Note} [failed]
 * @property {Note} [fixed]
 *
 * @typedef {Partial<Step> & {index: number}} Part  More rows of a step, and what is known of them.
 * @typedef {(string | 0)[]} Order  Cells as `sort` orders them, with a 0 between two that tie.
 *
 * @typedef {object} Run
 * @property {string} name
 * @property {string} folder
 * @property {"complete" | "unexpected" | "failed"} status
 * @property {string} started
 * @property {string} version
 * @property {string} [after]
 * @property {string} [until]
 * @property {string[]} doubts  Those that are about no one step.
 * @property {string} [failedStep]
 * @property {string} [failure]
 * @property {string} [failureDetail]
 * @property {string} [failureHint]
 * @property {{index: number, number: string, column?: string}} [badCell]
 * @property {{rows: number, columns: number, bytes: number, isThinned: boolean}} [sample]
 * @property {Order} order
 * @property {number} stepCount
 * @property {Step[]} steps
 * @property {Diff} [diff]
 */

const NOTE_KINDS = /** @type {const} */ (["failed", "fixed", "dropped", "blanked"]);

/** @type {Run} */
let run;

/** @type {WeakMap<Step, Map<string, Row>>}  For each step, its rows by `_row`. */
const rowsByNumber = new WeakMap();

/** @param {Run} data */
function adoptRun(data) {
    run = data;
    for (const step of run.steps) {
        rowsByNumber.set(step, new Map(rowsOf(step).map((row) => [row[1], row])));
        learnLinks(step, step.links || []);
    }
}

/**
 * Both lists, with no item twice.
 * @template T
 * @param {T[]} known
 * @param {T[]} more
 */
function merged(known = [], more = []) {
    const seen = new Set(known.map((item) => JSON.stringify(item)));
    return [...known, ...more.filter((item) => !seen.has(JSON.stringify(item)))];
}

/**
 * Adds what the server has told of more rows.
 * @param {Part} part
 */
function learn(part) {
    const step = run.steps[part.index];
    const rows = rowsByNumber.get(step);
    if (!rows) return;
    if (step.table && part.table) {
        part.table.rows.forEach((row) => rows.set(row[1], row));
        step.table.rows = [...rows.values()].sort((a, b) => a[0] - b[0]);
    }
    learnLinks(step, part.links || []);
    for (const kind of NOTE_KINDS) {
        const note = step[kind];
        if (note) note.rows = merged(note.rows, entriesOf(part[kind]));
    }
    const {letters = [], picture} = step;
    if (part.letters) step.letters = part.letters.map((pieces, i) => merged(letters[i], pieces));
    if (part.picture) {
        step.picture = {...part.picture, hits: merged(picture && picture.hits, part.picture.hits)};
    }
}

/** @param {Step} step */
function rowsOf(step) {
    return step.table ? step.table.rows : [];
}

/** @param {Step} step */
function columnsOf(step) {
    return step.table ? step.table.columns : [];
}

/** @param {Note | undefined} note */
function entriesOf(note) {
    return note ? note.rows : [];
}

/**
 * The step that saved the table which `step` read.
 * @param {Step} step
 */
function inputOf(step) {
    return step.input === undefined ? undefined : run.steps[step.input];
}

/**
 * @param {Step | undefined} step
 * @param {string} number
 */
function findRow(step, number) {
    const rows = step && rowsByNumber.get(step);
    return rows && rows.get(number);
}

/**
 * @param {Row} row
 * @param {number} column
 */
function cellAt(row, column) {
    return /** @type {Cell | undefined} */ (row[column + 1]) || "";
}

/** @param {Cell} cell */
function cellText(cell) {
    return typeof cell === "string" ? cell : cell[0];
}

/**
 * @param {Row} row
 * @param {number} column
 */
function textAt(row, column) {
    return cellText(cellAt(row, column));
}

/**
 * @param {string} json
 * @returns {Record<string, unknown> | undefined}  Nothing if they were too long to hold whole.
 */
function parseOptions(json) {
    try {
        return JSON.parse(json);
    } catch (error) {
        return undefined;
    }
}

/**
 * Gives a test of whether a step's options name a column.
 * @param {Step} step
 * @returns {(column: string) => boolean}
 */
function namedBy(step) {
    /** @type {(value: unknown) => string[]} */
    const textsIn = (value) => value instanceof Object ?
        Object.values(value).flatMap(textsIn) : [String(value).toLowerCase()];
    const texts = textsIn(parseOptions(step.options) || {});
    const words = new Set([...texts, ...texts.flatMap((text) => text.split(/[^\p{L}\d_]+/u))]);
    return (column) => words.has(column.toLowerCase());
}

/**
 * @typedef {object} Shown  A cell, and what its step did to it.
 * @property {string} column
 * @property {Cell} cell
 * @property {string} mark  Such as "new", "changed" or "fixed".
 * @property {Cell} [was]
 * @property {string} [note]  Such as that of a correction.
 */

/**
 * Gives a function that compares a row of the step with the row that it was before.
 * @param {Step} step
 * @returns {(row: Row) => Shown[]}
 */
function markerFor(step) {
    const input = inputOf(step);
    const places = new Map((input ? columnsOf(input) : []).map(({name}, at) => [name, at]));
    const fixes = new Map(entriesOf(step.fixed).map((fix) => [`${fix[0]},${fix[3]}`, fix]));
    return (row) => {
        const before = rowBefore(step, row);
        return columnsOf(step).slice(1).map(({name, isNew, isResult}, at) => {
            const shown = {column: name, cell: cellAt(row, at + 1)};
            const fix = fixes.get(`${row[1]},${name}`) || fixes.get(`${row[1]},`);
            if (fix) return {...shown, mark: "fixed", was: fix[4], note: fix[6]};
            const place = places.get(name);
            if (!before || place === undefined) {
                return {...shown, mark: input && (isNew || isResult) ? "new" : ""};
            }
            const was = cellAt(before, place);
            const isSame = JSON.stringify(was) === JSON.stringify(shown.cell);
            return isSame ? {...shown, mark: ""} : {...shown, mark: "changed", was};
        });
    };
}
