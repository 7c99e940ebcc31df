// The lines of a sheet in a view, by their index on the screen. They are fetched a page at a time,
// and show what has been typed over them. Below the last is a blank one, if rows can be added.
import {editsOf} from "./edits.js";

/** @typedef {import("./lines.js").Line} Line */
/** @typedef {import("./edits.js").Draft} Draft */
/** @typedef {Line & {draft?: Draft, original?: Line, gap?: number}} Slot */

const LINES_A_PAGE = 100;
const MOST_PAGES = 200;

export class Rows {
    /**
     * @param {import("./sheets.js").Sheet} sheet
     * @param {import("./lines.js").View} view
     */
    constructor(sheet, view) {
        this.sheet = sheet;
        this.view = view;
        this.edits = sheet.editing && editsOf(sheet.editing);
        /** @type {Map<number, Line[]>} */
        this.pages = new Map();
        /** @type {Map<number, Promise<void>>} */
        this.loads = new Map();
        /** @type {Omit<import("./lines.js").Page, "lines">} */
        this.outcome = {total: 0};
    }

    get drafts() {
        return this.edits?.drafts || [];
    }

    /** Without the blank line. */
    get filled() {
        return this.outcome.total + this.drafts.length;
    }

    get count() {
        return this.filled + (this.sheet.editing?.canAdd ? 1 : 0);
    }

    /**
     * How many new rows are above an index, and the one that is there, if any.
     * @param {number} index
     */
    draftsAt(index) {
        const {drafts, outcome: {total}} = this;
        let [above, end] = [0, drafts.length];
        const indexOf = (/** @type {number} */ i) => Math.min(drafts[i].after, total) + i;
        while (above < end) {
            const middle = (above + end) >> 1;
            if (indexOf(middle) < index) above = middle + 1;
            else end = middle;
        }
        const isDraft = above < drafts.length && indexOf(above) === index;
        return {above, draft: isDraft ? drafts[above] : undefined};
    }

    /** @param {number} place  In the view, from 1. */
    indexOfPlace(place) {
        return place - 1 + this.drafts.filter(({after}) => after < place).length;
    }

    /**
     * Whether newer rows have each line where these have it, as far as both are loaded.
     * @param {Rows} newer
     */
    agreesWith(newer) {
        return newer.filled === this.filled && [...newer.pages].every(([page, lines]) => {
            return lines.every(({number}, i) => {
                const own = this.at(page * LINES_A_PAGE + i);
                return !own?.number || own.number === number;
            });
        });
    }

    /** @param {number} page */
    loadPage(page) {
        const load = this.loads.get(page) || this.sheet.lines
            .page(this.view, page * LINES_A_PAGE, LINES_A_PAGE).then(({lines, ...outcome}) => {
                this.pages.set(page, lines);
                this.outcome = outcome;
                const [oldest] = this.pages.keys();
                if (this.pages.size > MOST_PAGES && this.pages.delete(oldest)) {
                    this.loads.delete(oldest);
                }
            }, (problem) => {
                this.loads.delete(page);
                throw problem;
            });
        this.loads.set(page, load);
        return load;
    }

    /**
     * @param {number} first
     * @param {number} last
     */
    async load(first, last = first) {
        const pageOf = (/** @type {number} */ index) =>
            Math.floor(Math.max(index - this.draftsAt(index).above, 0) / LINES_A_PAGE);
        for (let page = pageOf(first); page <= pageOf(last); page++) {
            await this.loadPage(page);
            if ((page + 1) * LINES_A_PAGE >= this.outcome.total) break;
        }
    }

    /** @param {number} index  Among the view's own lines. */
    lineAt(index) {
        return this.pages.get(Math.floor(index / LINES_A_PAGE))?.[index % LINES_A_PAGE];
    }

    /**
     * Nothing if it has not been loaded.
     * @param {number} index
     * @returns {Slot | undefined}
     */
    at(index) {
        const {above, draft} = this.draftsAt(index);
        const {headings, sample} = this.sheet;
        if (draft || (index === this.filled && index < this.count)) {
            const text = (/** @type {number} */ at) =>
                (at ? draft?.cells.get(headings[at].name) || "" : draft ? "new" : "+");
            const mark = draft ? "typed" : "blank";
            return {number: "", draft, text, cell: (at) => ({cell: text(at), mark})};
        }
        const line = this.lineAt(index - above);
        if (line?.place && sample && !this.view.sort && !this.view.filter) {
            const before = index ? this.lineAt(index - 1)?.place ?? line.place - 1 : 0;
            return {...line, gap: line.place - before - 1};
        }
        return line && this.withEdits(line);
    }

    /**
     * @param {Line} line
     * @returns {Slot}
     */
    withEdits(line) {
        const cells = this.edits?.changes.get(line.number);
        const isRemoved = this.edits?.removed.has(line.number);
        const typed = (/** @type {number} */ at) => cells?.get(this.sheet.headings[at].name);
        return {
            ...line,
            original: line,
            text: (at) => typed(at) ?? line.text(at),
            cell: (at) => {
                const cell = typed(at);
                if (isRemoved) return {cell: cell ?? line.text(at), mark: "gone"};
                return cell === undefined ? line.cell(at) : {cell, mark: "typed"};
            },
        };
    }

    /**
     * Makes a new row at an index. The line above must have been loaded.
     * @param {number} index
     */
    insert(index) {
        const {above} = this.draftsAt(index);
        const before = index ? this.at(index - 1) : undefined;
        /** @type {Draft} */
        const draft = {above: before?.draft?.above || before?.number || "0", after: index - above,
            cells: new Map()};
        this.drafts.splice(above, 0, draft);
        return draft;
    }
}
