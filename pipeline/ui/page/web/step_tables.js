// A step's table, and its records of what was dropped, blanked, corrected or failed a check.

/** @type {WeakMap<Step, DataTable>} */
const tablesByStep = new WeakMap();

/**
 * Adds the marks that are not the step's own doing: what the run failed on, and what differs from
 * the run that it is compared with.
 * @param {Step} step
 * @param {string} number
 * @param {Shown[]} cells
 * @param {Map<string, string>} [differing]  What each column was.
 * @returns {Shown[]}
 */
function withFindings(step, number, cells, differing = undefined) {
    const bad = run.badCell;
    const isBad = bad && run.steps[bad.index] === step && bad.number === number;
    return cells.map((shown) => {
        const was = differing?.get(shown.column);
        if (isBad && (bad.column ?? shown.column) === shown.column) {
            return {...shown, mark: "wrong", note: run.failure};
        }
        if (was === undefined) return shown;
        const note = [shown.note, `In run ${run.diff?.folder}: ${was}`].filter(Boolean).join("\n");
        return {...shown, mark: `${shown.mark} differs`, note};
    });
}

/**
 * @param {Step} step
 * @param {Table} table
 * @returns {Heading[]}
 */
function headingsOf(step, {columns}) {
    const names = namedBy(step);
    const bad = run.badCell && run.steps[run.badCell.index] === step && run.badCell.column;
    const fixed = new Set(entriesOf(step.fixed).map((fix) => fix[3]));
    return columns.map(({name, isNew, isResult, type}, at) => {
        const isWorked = inputOf(step) && (isNew || isResult || names(name));
        const matters = at > 0 && Boolean(bad ? name === bad : isWorked || fixed.has(name));
        return {name, key: name, mark: isNew ? "new" : "", matters, type};
    });
}

/**
 * @param {Step} step
 * @param {Table} table
 * @param {() => void} onDraw
 */
function tableView(step, table, onDraw) {
    const headings = headingsOf(step, table);
    const differences = differencesAt(step);
    let mark = markerFor(step);
    /** @type {(row: Row) => Line} */
    const lineOf = (row) => ({
        texts: headings.map((_, at) => textAt(row, at)),
        cells: () => withFindings(step, row[1], mark(row), differences.get(row[1])),
        owner: step,
        place: row[0],
        mark: differences.has(row[1]) ? "differs" : "",
    });
    const held = heldLines(headings, table.rows.map(lineOf), run.order, 1);
    const served = servedLines(step, "", ([number]) => {
        return lineOf(findRow(step, number) || [0, number]);
    });
    const shown = new DataTable({
        name: step.id,
        headings,
        linesFor: ({sort, filter}) => !isServed || !(run.sample || sort || filter) ? held : {
            ...served,
            async leaf(view, start, size) {
                const leaf = await served.leaf(view, start, size);
                mark = markerFor(step); // more of its corrections may be known now
                return leaf;
            },
        },
        litNumber: () => rowsOf(step).find((row) => isOnPath(litPath, step, row[1]))?.[1],
        takesExpressions: isServed,
        allRows: isServed ? 0 : step.rows,
        tools: (self) => isServed ?
            [correctionTool(step, self), suggestionTool(step, self), viewTool(step, self)] : [],
        onDraw,
    });
    tablesByStep.set(step, shown);
    return shown.node;
}

/** Each note's columns after `_row`, as its file has them, and the words for how many it has. */
const NOTE_FORMS = {
    failed: {keys: ["rule", "cells"], noun: "failure", verb: ""},
    fixed: {keys: ["action", "key", "column", "old", "new", "note"], noun: "correction", verb: ""},
    dropped: {keys: ["reason"], noun: "row", verb: " dropped"},
    blanked: {keys: ["column", "value", "reason"], noun: "cell", verb: " blanked"},
};

/**
 * @param {Step} step
 * @param {keyof NOTE_FORMS} kind
 */
function noteView(step, kind) {
    const note = step[kind];
    if (!note || !note.count) return undefined;
    const {keys, noun, verb} = NOTE_FORMS[kind];
    const isAsked = asksForRows();
    const owner = verb ? inputOf(step) : step;
    const others = kind === "dropped" && owner ? columnsOf(owner).slice(1) : [];
    /** @type {Heading[]} */
    const headings = [
        {name: "_row", key: "_row"},
        ...keys.map((key) => ({name: key, key})),
        ...others.map(({name}) => ({name, key: isAsked ? undefined : `.${name}`})),
    ];
    /** @type {(entry: string[]) => Line} */
    const lineOf = ([number, ...own]) => {
        const row = findRow(owner, number);
        const texts = [
            ...keys.map((key, at) => own[at] || (key === "reason" && step.dropRule) || ""),
            ...others.map((_, at) => (row ? textAt(row, at + 1) : "")),
        ];
        const markAt = (/** @type {number} */ at) =>
            (at >= keys.length ? "quiet" : /^r/.test(keys[at]) ? "reason" : "");
        const cells = () => texts.map((cell, at) => ({column: "", cell, mark: markAt(at)}));
        return {texts: [number === "0" && kind === "failed" ? "" : number, ...texts], cells, owner};
    };
    const lines = isAsked ?
        servedLines(step, kind, lineOf) : heldLines(headings, note.rows.map(lineOf), run.order);
    const held = isAsked ? note.count : note.rows.length;
    const table = held > 0 && new DataTable({
        name: `${step.id}.${kind}`,
        headings,
        linesFor: () => lines,
        litNumber: () => owner && note.rows.find(([at]) => isOnPath(litPath, owner, at))?.[0],
        takesExpressions: isAsked,
    });
    const share = held < note.count && `, of which ${figure(held)} are here`;
    return html("div", {class: "note"},
        html("h4", {}, counted(note.count, noun), verb, share), table && table.node);
}
