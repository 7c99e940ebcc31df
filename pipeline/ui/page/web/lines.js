// Where a table on the page gets its lines: from what the page holds, or from the server, in
// rows.c. Either way they come in a view, which changes nothing in the run.

/**
 * @typedef {{sort: string, descending: number, filter: string}} View
 *
 * @typedef {object} Heading
 * @property {string} name
 * @property {string} [key]  What a view calls it, if it can be sorted by.
 * @property {string} [mark]
 * @property {string} [type]
 * @property {boolean} [matters]  So it should start on the screen.
 *
 * @typedef {object} Line
 * @property {string[]} texts  Its `_row`, and its cells.
 * @property {() => Shown[]} cells
 * @property {Step | undefined} owner  Whose row it stands for.
 * @property {number} [place]  In its table.
 * @property {string} [mark]
 *
 * @typedef {object} Lines
 * @property {(view: View, start: number, size: number) => Promise<Leaf>} leaf
 * @property {(view: View, wanted: Wanted) => Promise<number>} place  From 1; 0 if there is none.
 * @property {(view: View) => Promise<{text: string, rows: number}>} paste
 *
 * @typedef {{number: string} | {text: string, after: number}} Wanted
 * @typedef {{lines: Line[], total: number, warnings?: string[], steps?: string}} Leaf
 */

/** @type {WeakMap<Order, Map<string, number>>} */
const ranksByOrder = new WeakMap();

/** @param {Order} order */
function ranksIn(order) {
    const ranks = ranksByOrder.get(order) || new Map();
    ranksByOrder.set(order, ranks);
    let rank = 0;
    for (const [i, cell] of ranks.size ? [] : order.entries()) {
        if (cell !== 0) ranks.set(cell, order[i - 1] === 0 ? rank : ++rank);
    }
    return ranks;
}

/**
 * Without case and accents, as a browser's own Find has it.
 * @param {string} text
 */
function folded(text) {
    return text.normalize("NFD").replace(/[\u0300-\u036F]/g, "").toLowerCase();
}

/** @param {string} text */
function lineHolds(text) {
    const wanted = folded(text);
    return (/** @type {Line} */ {texts}) => texts.some((t, at) => at && folded(t).includes(wanted));
}

/**
 * A cell for a spreadsheet's clipboard, by the rules of formats/paste/paste.c. Here a value must be
 * spelt plainly to stay one.
 * @param {string} text
 * @param {string} [type]
 */
function pastedCell(text, type) {
    const isValue = type === "number" ? /^-?(?=.{1,15}$)(0|[1-9]\d*)(\.\d+)?$/.test(text) :
        type === "date" ? /^(19[1-9]|[2-9]\d\d)\d-\d\d-\d\d$/.test(text) :
            type !== "text" && /^(0|[1-9]\d{0,10})$/.test(text);
    const isWord = /^([?\p{L}][^\d\p{Cc}]*)?$/u.test(text) && text === text.trim() &&
        (type === "boolean" || !/^(true|false)$/i.test(text));
    if (isValue || isWord) return text;
    const literals = (text.match(/[^]{1,120}/gu) || []).map((part) => part.replace(/"/g, '""')
        .replace(/\p{Cc}/gu, (c) => (c < " " ? `"&CHAR(${c.charCodeAt(0)})&"` : c)));
    const formula = `="${literals.join('"&"')}"`;
    return formula.length <= 8000 ? formula : `"'${text.replace(/"/g, '""')}"`;
}

/**
 * A filter keeps the lines that hold its text. A cell with no rank is an unknown, and goes last.
 * @param {Heading[]} headings
 * @param {Line[]} all
 * @param {Order} order
 * @param {number} firstPasted  1 to leave `_row` out of a paste.
 * @returns {Lines}
 */
function heldLines(headings, all, order, firstPasted = 0) {
    let last = {view: "", lines: all};
    const inView = (/** @type {View} */ view) => {
        if (JSON.stringify(view) === last.view) return last.lines;
        const lines = view.filter ? all.filter(lineHolds(view.filter)) : [...all];
        const at = headings.findIndex(({key}) => key === view.sort);
        const rank = (/** @type {Line} */ {texts}) => {
            const known = at ? ranksIn(order).get(texts[at]) : Number(texts[0]);
            return known === undefined ? Number.MAX_VALUE : view.descending ? -known : known;
        };
        if (at >= 0) lines.sort((a, b) => rank(a) - rank(b));
        last = {view: JSON.stringify(view), lines};
        return lines;
    };
    return {
        async leaf(view, start, size) {
            return {lines: inView(view).slice(start, start + size), total: inView(view).length};
        },
        async place(view, wanted) {
            const lines = inView(view);
            if ("number" in wanted) return lines.findIndex((l) => l.texts[0] === wanted.number) + 1;
            const holds = lineHolds(wanted.text);
            return lines.findIndex((line, i) => i >= wanted.after && holds(line)) + 1 ||
                lines.findIndex(holds) + 1;
        },
        async paste(view) {
            const rows = [headings.map(({name}) => name), ...inView(view).map(({texts}) => texts)];
            const lines = rows.map((texts, row) => texts
                .map((text, at) => pastedCell(text, row ? headings[at].type : "text"))
                .slice(firstPasted).join("\t"));
            return {text: `${lines.join("\n")}\n`, rows: rows.length - 1};
        },
    };
}

/**
 * A filter is an expression.
 * @param {Step} step
 * @param {string} note  Or empty, for the step's table.
 * @param {(entry: string[]) => Line} lineOf
 * @returns {Lines}
 */
function servedLines(step, note, lineOf) {
    return {
        async leaf(view, start, size) {
            const answer = await askAbout("rows", step, {note, ...view, start, size});
            return {...answer.outcome, total: answer.total, lines: answer.lines.map(lineOf)};
        },
        place: (view, wanted) => askAbout("place", step, {note, ...view, ...wanted}),
        paste: (view) => askAbout("paste", step, {note, ...view}),
    };
}
