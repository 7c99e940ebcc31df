// A table of any size, of which only the cells on the screen are drawn. It has a cursor, which
// with an anchor marks a block. The headings are the row above the first, -1.
import {html, refill, span} from "../dom.js";
import {isLit} from "../light.js";
import {cellText} from "../run/run.js";
import {counted, shortened} from "../words.js";

/** @typedef {import("./rows.js").Rows} Rows */
/** @typedef {{row: number, column: number}} Spot */

const ROW_PIXELS = 26;
const TALLEST_PIXELS = 8e6; // browsers go wrong not far past this
const LONGEST_CELL = 40; // in characters
const LONGEST_OLD = 16;
const PADDING_PIXELS = 20;
const WIDE = /[\u1100-\u115F\u2E80-\uD7FF\uF900-\uFAFF\uFF00-\uFF60]/g;
const SIGNED = /fixed|wrong|doubted|differs|breaks/; // marks that put a sign before the text

/**
 * @param {string} text
 * @param {number} length
 */
function onOneLine(text, length) {
    return shortened(text, length).replace(/\r\n?|\n/g, "↵").replace(/\t/g, "⇥");
}

/** @param {import("../run/marks.js").Shown} shown */
function lengthOf({cell, was, mark = ""}) {
    const old = onOneLine(cellText(was), LONGEST_OLD);
    const text = `${old}${old && " "}${onOneLine(cellText(cell), LONGEST_CELL)}`;
    return text.length + (text.match(WIDE)?.length || 0) + (SIGNED.test(mark) ? 2 : 0);
}

export class Grid {
    /** @param {() => unknown} onDraw */
    constructor(onDraw) {
        this.onDraw = onDraw;
        /** @type {Rows | undefined} */
        this.rows = undefined;
        /** @type {Spot} */
        this.cursor = {row: 0, column: 1};
        this.anchor = this.cursor;
        this.top = 0; // the first row on the screen
        this.lastRoom = 0;
        this.setScroll = 0; // what scrollTop was set to for that
        /** @type {number[]}  Of each column, in characters. */
        this.lengths = [];
        /** @type {number[]}  Of each column and of the end, in pixels. */
        this.lefts = [0];
        this.headKey = "";
        this.ruler = span("ruler", "0".repeat(10));
        this.columns = html("colgroup");
        this.head = html("thead");
        this.body = html("tbody");
        this.table = html("table", {role: "grid"}, this.columns, this.head, this.body);
        this.window = html("div", {class: "window"}, this.table);
        this.extent = html("div", {}, this.window);
        this.node = html("div", {class: "grid", tabindex: -1}, this.ruler, this.extent);
        this.node.addEventListener("scroll", () => this.followScroll());
        new ResizeObserver(() => requestAnimationFrame(() => this.refit())).observe(this.node);
    }

    /** How many whole rows there is room for. */
    get room() {
        return Math.max(Math.floor(this.node.clientHeight / ROW_PIXELS) - 1, 1);
    }

    get lastTop() {
        return Math.max((this.rows?.count || 0) - this.room, 0);
    }

    get pixelsARow() {
        return Math.min(ROW_PIXELS, TALLEST_PIXELS / this.lastTop);
    }

    /** The block, with its ends within it. */
    get block() {
        const {cursor, anchor} = this;
        const isWholeRows = cursor.column === 0 || anchor.column === 0;
        return {
            top: Math.max(Math.min(cursor.row, anchor.row), 0),
            bottom: Math.max(cursor.row, anchor.row),
            left: isWholeRows ? 1 : Math.min(cursor.column, anchor.column),
            right: isWholeRows ? this.lengths.length - 1 : Math.max(cursor.column, anchor.column),
        };
    }

    /**
     * @param {Rows} rows
     * @param {boolean} isSameTable  So the columns get no narrower.
     */
    show(rows, isSameTable) {
        const before =
            new Map(this.rows?.sheet.headings.map((h, at) => [h.name, this.lengths[at]]));
        const extra = rows.sheet.step ? 5 : 3; // for a heading's signs
        this.rows = rows;
        this.lengths = rows.sheet.headings.map(({name}, at) => Math.max(
            lengthOf({cell: name}) + (at ? extra : 1), (isSameTable && before.get(name)) || 0));
        this.headKey = "";
        this.widen(this.top, 0, this.lengths.length);
    }

    /**
     * Makes room in some columns for the rows from `top` on.
     * @param {number} top
     * @param {number} first
     * @param {number} end
     */
    widen(top, first, end) {
        for (let row = top; row <= top + this.room; row++) {
            const line = this.rows?.at(row);
            for (let at = 0; line && at < end; at = Math.max(at + 1, first)) {
                this.lengths[at] = Math.max(this.lengths[at], lengthOf(line.cell(at)));
            }
        }
        const pixels = this.ruler.getBoundingClientRect().width / 10 || 8;
        const widest = Math.max(this.node.clientWidth * 0.6, 150);
        this.lefts = [0];
        for (const length of this.lengths) {
            const width = Math.min(Math.ceil(length * pixels) + PADDING_PIXELS, Math.floor(widest));
            this.lefts.push(this.lefts[this.lefts.length - 1] + width);
        }
        this.extent.style.width = this.table.style.width = `${this.lefts[this.lengths.length]}px`;
    }

    /** A cursor that was on the screen stays there when that shrinks. */
    refit() {
        const {row} = this.cursor;
        const isPushedOff = row >= this.top + this.room && row <= this.top + this.lastRoom;
        if (isPushedOff) this.scrollTo(row - this.room + 1);
        this.lastRoom = this.room;
        this.draw();
    }

    followScroll() {
        const {scrollTop} = this.node;
        if (Math.abs(scrollTop - this.setScroll) >= 1) {
            this.top = Math.round(scrollTop / this.pixelsARow);
            this.setScroll = scrollTop;
        }
        this.draw();
    }

    /** @param {number} top */
    scrollTo(top) {
        this.top = Math.max(Math.min(top, this.lastTop), 0);
        this.resize();
        this.node.scrollTop = this.top * this.pixelsARow;
        this.setScroll = this.node.scrollTop;
    }

    resize() {
        const {clientHeight} = this.node;
        this.window.style.height = `${clientHeight}px`;
        this.extent.style.height = `${clientHeight + this.lastTop * this.pixelsARow}px`;
    }

    /**
     * Scrolls to a column's left edge, so that none is cut there, with as many up to `last` as fit.
     * @param {number} first
     * @param {number} last
     */
    revealColumns(first, last = first) {
        const {lefts, node} = this;
        const offset = (/** @type {number} */ at) => lefts[at] - lefts[1];
        const isPast = (/** @type {number} */ scroll) =>
            lefts[last + 1] > scroll + node.clientWidth;
        if (!first || (offset(first) >= node.scrollLeft && !isPast(node.scrollLeft))) return;
        let start = offset(first) < node.scrollLeft ? first : 1;
        while (start < first && isPast(offset(start))) start++;
        this.node.style.setProperty("--spare", `${Math.max(
            offset(start) + node.clientWidth - lefts[lefts.length - 1], 0)}px`);
        node.scrollLeft = offset(start);
    }

    /** @param {boolean} isJump  So a row that is off the screen comes to its middle. */
    revealCursor(isJump = false) {
        const {cursor: {row, column}, room, top} = this;
        if (row >= 0 && (row < top || row >= top + room)) {
            this.scrollTo(isJump ? row - (room >> 1) : row < top ? row : row - room + 1);
        }
        this.widen(this.top, column, column + 1);
        this.revealColumns(column);
        this.draw();
    }

    /**
     * @param {Spot} spot
     * @param {boolean} keepsAnchor
     */
    setCursor({row, column}, keepsAnchor = false) {
        this.cursor = {
            row: Math.max(Math.min(row, (this.rows?.count || 0) - 1), -1),
            column: Math.max(Math.min(column, this.lengths.length - 1), 0),
        };
        if (!keepsAnchor) this.anchor = this.cursor;
    }

    /**
     * Where an event happened.
     * @param {Event} event
     * @returns {Spot | undefined}
     */
    spotOf({target}) {
        const cell = target instanceof Element ? target.closest("[aria-colindex]") : null;
        const index = (/** @type {Element | null} */ node, /** @type {string} */ name) =>
            Number(node?.getAttribute(name));
        return cell ? {row: index(cell.parentElement, "aria-rowindex") - 2,
            column: index(cell, "aria-colindex") - 1} : undefined;
    }

    /** The cursor's cell, if it is drawn. */
    get cursorCell() {
        return this.table.querySelector(".cursor");
    }

    /** @param {number} at */
    headingView(at) {
        const {sheet: {headings, step}, view} = /** @type {Rows} */ (this.rows);
        const {name, mark = "", type} = headings[at];
        const order = view.isDescending ? "descending" : "ascending";
        const title = `Add a step for ${name}`;
        return html("th", {scope: "col", "aria-colindex": at + 1, class: mark,
            "aria-sort": view.sort === name ? order : "",
            title: `${name}${type ? ` (${type})` : ""}: click to sort`},
        span("name", onOneLine(name, LONGEST_CELL)),
        at > 0 && step &&
            html("button",
            {type: "button", class: "add", tabindex: -1, title, "aria-label": title}));
    }

    /**
     * @param {number} row
     * @param {number[]} columns
     */
    rowView(row, columns) {
        const line = this.rows?.at(row);
        const {top, bottom, left, right} = this.block;
        const isBlock = row >= top && row <= bottom && (top < bottom || left < right);
        const cells = columns.map((at) => {
            const {cell, was, mark = "", note = ""} = line?.cell(at) || {cell: at ? "" : "…"};
            const [text, old] = [cellText(cell), cellText(was)];
            const isCursor = row === this.cursor.row && at === this.cursor.column;
            return html(at ? "td" : "th",
                {"aria-colindex": at + 1, class: `${mark}${isCursor ? " cursor" : ""}`.trim(),
                    title: note, "aria-selected": isBlock && at >= left && at <= right ? "true" :
                        ""},
                old && html("del", {}, onOneLine(old, LONGEST_OLD)),
                span(/^\s+$/.test(text) ? "cell spaces" : "cell", onOneLine(text, LONGEST_CELL)));
        });
        const title = line?.gap ? `${counted(line.gap, "row")} above it not in the sample` : "";
        const marks = [isLit(line?.owner, line?.number) && "lit", title && "gap"].filter(Boolean);
        return html("tr", {"aria-rowindex": row + 2, "data-row": line?.number || "", title,
            class: marks.join(" ")}, cells[0], html("td", {class: "skip"}), cells.slice(1));
    }

    /** Those on the screen, after `_row`. */
    columnsInView() {
        const {lefts, node: {scrollLeft, clientWidth}} = this;
        return [...this.lengths.keys()].filter((at) => {
            return at && lefts[at + 1] > scrollLeft + lefts[1] && lefts[at] < scrollLeft +
                clientWidth;
        });
    }

    draw() {
        const {rows} = this;
        if (!rows) return;
        this.top = Math.min(this.top, this.lastTop);
        this.resize();
        const before = this.columnsInView();
        this.widen(this.top, before[0] || 1, (before.pop() || 0) + 1);
        const {lefts} = this;
        const columns = [0, ...this.columnsInView()];
        const widths = columns.map((at) => lefts[at + 1] - lefts[at]);
        widths.splice(1, 0, lefts[columns[1] || 1] - lefts[1]);
        refill(this.columns, widths.map((width) => {
            const column = html("col");
            column.style.width = `${width}px`;
            return column;
        }));
        this.table.style.width = `${widths.reduce((sum, width) => sum + width)}px`;
        this.table.setAttribute("aria-rowcount", String(rows.count + 1));
        this.table.setAttribute("aria-colcount", String(this.lengths.length));
        if (this.headKey !== String(columns)) { // so that a click on one is not cut in two
            const cells = columns.map((at) => this.headingView(at));
            refill(this.head, html("tr", {"aria-rowindex": 1},
                cells[0], html("td", {class: "skip"}), cells.slice(1)));
        }
        this.headKey = String(columns);
        this.head.querySelectorAll("th").forEach((cell, i) => {
            cell.classList.toggle("cursor",
                this.cursor.row < 0 && this.cursor.column === columns[i]);
        });
        const count = Math.max(Math.min(this.room + 1, rows.count - this.top), 0);
        refill(this.body,
            Array.from({length: count}, (_, i) => this.rowView(this.top + i, columns)));
        this.onDraw();
    }
}
