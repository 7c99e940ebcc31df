// Typing into a grid's cells, and the blocks that are pasted, cleared, copied or removed.
//
// One text area lies on the cursor and has the focus. At rest it is unseen, so that any way of
// entering text, be it an input method or a phone's keyboard, simply starts an edit.
import {html} from "../dom.js";
import {state, update} from "../store.js";
import {counted, withBreaksOf} from "../words.js";
import {pastedCell, readBlock} from "./clipboard.js";

/** @typedef {import("./grid.js").Spot} Spot */
/** @typedef {import("./rows.js").Rows} Rows */

const MOST_BLOCK_ROWS = 10000;
const MOST_LINES = 8;

export class CellEditor {
    /**
     * @param {import("./grid.js").Grid} grid
     * @param {(action: () => Promise<unknown>) => unknown} attempt  Which says what went wrong.
     * @param {() => unknown} onLeave
     */
    constructor(grid, attempt, onLeave) {
        this.onLeave = onLeave;
        this.grid = grid;
        this.attempt = attempt;
        /** @type {(Spot & {keepsText: boolean}) | undefined}  The cell that is being typed into. */
        this.spot = undefined;
        this.node = html("textarea", {class: "resting", rows: 1, wrap: "off", inputmode: "none",
            spellcheck: "false", autocapitalize: "off", autocomplete: "off"});
        this.node.addEventListener("input", () => {
            if (!this.spot) this.start(false);
            this.place();
        });
        this.node.addEventListener("paste", (event) => {
            const text = event.clipboardData?.getData("text/plain") || "";
            if (this.spot || !grid.rows?.edits) return;
            event.preventDefault();
            if (text) attempt(() => this.paste(readBlock(text)));
        });
        // A window that loses the focus gives it back to the same cell.
        this.node.addEventListener("blur", () => document.hasFocus() && this.leave());
    }

    get rows() {
        return /** @type {Rows} */ (this.grid.rows);
    }

    /** @param {number} column */
    canChange(column) {
        const {editing, headings} = this.rows.sheet;
        return column > 0 && Boolean(editing?.canChange(headings[column].name));
    }

    /** Lays the text area on the cursor's cell. */
    place() {
        const {grid, node, spot} = this;
        const {row, column} = grid.cursor;
        const frame = grid.node.getBoundingClientRect();
        const cell = grid.cursorCell?.getBoundingClientRect();
        const lines = node.value.split("\n");
        const longest = lines.reduce((most, {length}) => Math.max(most, length), 0);
        node.rows = Math.min(lines.length, MOST_LINES);
        node.readOnly = !spot && (row < 0 || !this.canChange(column));
        const {name} = this.rows.sheet.headings[column];
        node.setAttribute("aria-label", row < 0 ? `Heading ${name}` :
            `${name}, _row ${this.rows.at(row)?.text(0)}: ${this.rows.at(row)?.text(column)}`);
        if (!cell) return;
        const left = Math.max(cell.left - frame.left, 0);
        Object.assign(node.style, {top: `${cell.top - frame.top}px`, left: `${left}px`,
            width: `min(max(${cell.width}px, ${longest + 4}ch), ${frame.width - left}px)`});
    }

    /** @param {boolean} keepsText  The cell's text is edited, and the arrows move within it. */
    start(keepsText) {
        const {node, grid, rows} = this;
        const {row, column} = grid.cursor;
        const cell = rows.at(row)?.cell(column).cell;
        if (this.spot || row < 0 || !rows.edits || !this.canChange(column)) return;
        if (keepsText && typeof cell !== "string") {
            this.attempt(() => Promise.reject({message: "this cell is too long to edit here",
                hint: "What you type replaces all of it."}));
            return;
        }
        this.spot = {row, column, keepsText};
        Object.assign(rows.edits, {isInUse: true, isFilling: true});
        if (keepsText) node.value = String(cell);
        node.classList.remove("resting");
        node.inputMode = "text";
        grid.setCursor(grid.cursor);
        grid.revealCursor();
    }

    /** Ends an edit, and leaves the cell as it was. */
    cancel() {
        const {edits} = this.rows;
        this.spot = undefined;
        this.node.value = "";
        this.node.classList.add("resting");
        this.node.inputMode = "none";
        if (edits) edits.isInUse = false;
        update({edits: [...state.edits]});
    }

    /**
     * @param {Rows} rows
     * @param {Spot} spot
     * @param {string} text
     */
    put(rows, {row, column}, text) {
        const {name} = rows.sheet.headings[column];
        const slot = rows.at(row);
        const old = slot?.original?.cell(column).cell;
        if (slot?.original) {
            rows.edits?.set(slot.number,
                {column: name, text, old: typeof old === "string" ? old : undefined});
        } else if (slot && (slot.draft || text)) {
            (slot.draft || rows.insert(row)).cells.set(name, text);
        }
    }

    /** Ends an edit, and keeps it. A new row is recorded only once it is left. */
    finishCell() {
        const {spot, rows, node: {value}} = this;
        const {edits} = rows;
        if (!spot || !edits) return;
        const keep = () => {
            const old = rows.at(spot.row)?.text(spot.column) || "";
            const isSame = old.replace(/\r\n?/g, "\n") === value;
            if (!isSame) this.put(rows, spot, withBreaksOf(old, value));
            edits.open = rows.at(spot.row)?.draft;
            edits.record();
        };
        if (rows.at(spot.row) && (!spot.row || rows.at(spot.row - 1))) keep();
        else this.attempt(() => rows.load(spot.row - 1, spot.row).then(keep));
        this.cancel();
        this.grid.draw();
    }

    finishRow() {
        if (!this.grid.rows) return;
        this.finishCell();
        const {edits} = this.rows;
        if (!edits?.open) return;
        edits.open = undefined;
        edits.record();
        update({edits: [...state.edits]});
        this.grid.draw();
    }

    /** Keeps what was typed, and lets the rows move to where the newest run has them. */
    leave() {
        this.finishRow();
        const edits = this.grid.rows?.edits;
        if (!edits?.isFilling) return;
        edits.isFilling = false;
        this.onLeave();
    }

    /**
     * Loads some rows, and the one above, lets `action` change them, and records that.
     * @param {{top: number, bottom: number}} block
     * @param {(rows: Rows, edits: import("./edits.js").Edits) => unknown} action
     */
    async changeBlock({top, bottom}, action) {
        const {rows} = this;
        const {edits} = rows;
        if (!edits || bottom < 0) return;
        await this.loadBlock({top, bottom});
        action(rows, edits);
        edits.record();
        this.grid.draw();
    }

    /** @param {{top: number, bottom: number}} block */
    async loadBlock({top, bottom}) {
        if (bottom - top >= MOST_BLOCK_ROWS) {
            throw {message: `a block may have ${counted(MOST_BLOCK_ROWS, "row")}`};
        }
        await this.rows.load(top - 1, bottom);
    }

    /**
     * One cell fills the whole block. Rows past the table's end are added.
     * @param {string[][]} cells
     */
    paste(cells) {
        const {grid} = this;
        const {top, left} = grid.block;
        const isOne = cells.length === 1 && cells[0].length === 1;
        const width = cells.reduce((most, {length}) => Math.max(most, length), 0);
        const {bottom, right} =
            isOne ? grid.block : {bottom: top + cells.length - 1, right: left + width - 1};
        const {headings, editing} = this.rows.sheet;
        if (right >= headings.length || (!editing?.canAdd && bottom >= this.rows.filled)) {
            throw {message: `${counted(cells.length, "row")} by ${counted(width, "column")} ` +
                "do not fit from this cell on, so nothing was pasted"};
        }
        return this.changeBlock({top, bottom}, (rows, edits) => {
            for (let row = top; row <= bottom; row++) {
                if (!isOne && row === rows.filled) rows.insert(row);
                for (let column = left; column <= right; column++) {
                    const text = isOne ? cells[0][0] : cells[row - top][column - left];
                    if (text !== undefined && this.canChange(column)) {
                        this.put(rows, {row, column}, text);
                    }
                }
            }
            if (!isOne) edits.open = undefined;
        });
    }

    removeRows() {
        const {top, bottom} = this.grid.block;
        return this.changeBlock({top, bottom}, (rows, edits) => {
            for (let row = bottom; row >= top; row--) {
                const slot = rows.at(row);
                if (slot?.draft) edits.drafts.splice(edits.drafts.indexOf(slot.draft), 1);
                else if (slot?.number) edits.removed.add(slot.number);
            }
            edits.open = undefined;
        });
    }

    /** Below the cursor, which goes to it. */
    async addRow() {
        const {grid, rows} = this;
        const row = Math.min(grid.cursor.row + 1, rows.filled);
        await rows.load(row - 1, row);
        if (rows.edits) rows.edits.open = rows.insert(row);
        grid.setCursor({row, column: 1});
        grid.revealCursor();
        this.node.focus();
    }

    /** Gives the size of the block. */
    async copyBlock() {
        const {rows, grid: {block}} = this;
        const {top, bottom, left, right} = block;
        await this.loadBlock(block);
        const lines = Array.from({length: Math.min(bottom + 1, rows.filled) - top}, (_, i) => {
            return rows.sheet.headings.slice(left, right + 1).map(({type}, j) => {
                return pastedCell(rows.at(top + i)?.text(left + j) || "", type);
            }).join("\t");
        });
        await navigator.clipboard.writeText(lines.join("\n"));
        return lines.length * (right - left + 1);
    }
}
