// The one table on the screen: its tools, its grid, and a line about the cell at the cursor.
import {attempt, html, notice, refill, span} from "../dom.js";
import {canFollow, choose, isLit} from "../light.js";
import {cellText} from "../run/run.js";
import {go, state, update, watch} from "../store.js";
import {doubtView} from "../views/notices.js";
import {CellEditor} from "./editing.js";
import {Grid} from "./grid.js";
import {listenToKeys, listenToMouse} from "./keys.js";
import {Rows} from "./rows.js";
import {sizeInWords, Tools} from "./tools.js";

/** @typedef {import("./sheets.js").Sheet} Sheet */
/** @typedef {import("./lines.js").View} View */
/** @typedef {import("./grid.js").Spot} Spot */
/** @typedef {import("../run/run.js").RowName & {column?: string}} Pointed */

/**
 * @param {Sheet} sheet
 * @returns {View}
 */
function viewOf({name, headings, isServed}) {
    const {place} = state;
    const sort = headings.find((heading) => heading.name === place[`sort.${name}`])?.name || "";
    const isCondition = Boolean(place[`where.${name}`]);
    return {
        sort, isDescending: Boolean(sort && place[`down.${name}`]),
        filter: (isCondition && !isServed ? "" : place[`filter.${name}`]) || "",
        isCondition: isCondition && Boolean(isServed),
    };
}

/**
 * A step gets another id when it is first corrected, but keeps its number.
 * @param {Sheet | undefined} old
 * @param {Sheet} sheet
 */
function isSameTable(old, sheet) {
    return old?.name === sheet.name || (Boolean(old?.editing && sheet.editing) &&
        old?.owner?.run !== sheet.owner?.run && old?.owner?.number === sheet.owner?.number);
}

/** @param {Sheet} sheet */
function firstLitRow({owner}) {
    const numbers = (owner && state.lit?.path.get(owner)) || [];
    const placeOf = (/** @type {string} */ number) => owner?.rows.get(number)?.place || 0;
    return [...numbers].sort((a, b) => placeOf(a) - placeOf(b))[0];
}

export class TableView {
    /**
     * @param {Element} tabs
     * @param {Element} picture
     */
    constructor(tabs, picture) {
        /** @type {Sheet | undefined}  The grid may be held back from it, by what is being typed. */
        this.sheet = undefined;
        /** @type {Promise<Rows | undefined>} */
        this.turning = Promise.resolve(undefined);
        this.turns = 0; // counts those that were asked for, since only the last is made
        this.isHeldBack = false;
        this.isPlaced = false; // the cursor has been put on a row
        /** @type {Pointed | undefined} */
        this.pointed = undefined;
        /** @type {import("../run/types.js").Doubt | undefined} */
        this.calledOut = undefined;
        const catchUp = () => this.isHeldBack && this.show(this.sheet);
        this.grid = new Grid(() => this.afterDraw());
        this.editor = new CellEditor(this.grid, (action) => this.attempt(action), catchUp);
        this.tools = new Tools(this);
        this.status = html("div", {id: "table-status", "aria-live": "polite"});
        this.size = span("quiet size");
        this.cellLine = html("p", {id: "cell"});
        this.callout = html("div", {id: "callout"});
        this.callout.addEventListener("mousedown", (event) => event.preventDefault());
        this.node = html("div", {id: "table"}, html("div", {class: "bar"}, tabs, this.tools.node),
            html("div", {class: "beside"},
                html("div", {class: "frame"}, this.grid.node, this.editor.node, this.callout),
                    picture),
            html("footer", {}, this.cellLine, this.status, this.size));
        listenToKeys(this);
        listenToMouse(this);
        watch(() => [state.lit], () => this.followLit());
        watch(() => [state.edits, state.settled], catchUp);
        addEventListener("popstate", () => this.show(this.sheet, true));
        document.addEventListener("point", (event) => {
            this.pointed = /** @type {CustomEvent<Pointed>} */ (event).detail;
            queueMicrotask(() => this.show(this.sheet, true));
        });
    }

    /** @param {() => Promise<unknown>} action */
    attempt(action) {
        return attempt(this.status, action);
    }

    /** @param {string} words */
    say(words) {
        refill(this.status, html("p", {}, words));
    }

    sayHeld() {
        this.say("The rows stay as they were while you type. Escape shows them as they are now.");
    }

    /**
     * @param {Sheet | undefined} sheet
     * @param {boolean} takesFilter  From the address, in place of what has been typed.
     */
    show(sheet, takesFilter = false) {
        const old = this.grid.rows;
        this.sheet = sheet;
        this.isHeldBack = Boolean(sheet ? isSameTable(old?.sheet, sheet) && old?.edits?.holdsTable :
            old?.edits?.isFilling);
        this.node.classList.toggle("empty", !sheet && !this.isHeldBack);
        if (this.isHeldBack && !sheet) this.sayHeld();
        if (this.isHeldBack) return;
        if (sheet) {
            this.tools.show(sheet, viewOf(sheet), isSameTable(old?.sheet, sheet) && !takesFilter);
        }
        this.turning = this.turnTo(sheet, true);
        this.attempt(() => this.turning);
    }

    /**
     * Gives the rows in that view, once they are on the screen.
     * @param {Partial<View>} changes
     */
    setView(changes) {
        this.editor.leave();
        const sheet = this.grid.rows?.edits?.holdsTable && this.isHeldBack ? this.grid.rows.sheet :
            this.sheet;
        if (!sheet) return this.turning;
        const {name} = sheet;
        const before = JSON.stringify(viewOf(sheet));
        const {sort, isDescending, filter, isCondition} = {...viewOf(sheet), ...changes};
        go({[`sort.${name}`]: sort, [`down.${name}`]: isDescending ? "1" : "",
            [`filter.${name}`]: filter, [`where.${name}`]: isCondition ? "1" : ""});
        if (JSON.stringify(viewOf(sheet)) === before) return this.turning;
        this.tools.show(sheet, viewOf(sheet), true);
        this.turning = this.turnTo(sheet, false);
        this.attempt(() => this.turning);
        return this.turning;
    }

    /** @param {string} name */
    forgetView(name) {
        go(Object.fromEntries(["sort", "down", "filter",
            "where"].map((k) => [`${k}.${name}`, ""])));
    }

    /**
     * The number of the row that the cursor is to be on in a sheet.
     * @param {Sheet} sheet
     */
    wantedRow(sheet) {
        const {rows, cursor} = this.grid;
        if (this.pointed && this.pointed.step === sheet.owner) return this.pointed.number;
        const own = isSameTable(rows?.sheet, sheet) && this.isPlaced &&
            rows?.at(cursor.row)?.number;
        const isKept = own && (isLit(sheet.owner, own) || !firstLitRow(sheet));
        const {badCell} = sheet.owner?.run || {};
        const isBad = sheet.owner && badCell?.index === sheet.owner.index;
        return isKept ? own : firstLitRow(sheet) || (isBad && own === false && badCell?.number);
    }

    /**
     * Gets the rows ready, and then changes the screen at once, so that no key finds it half done.
     * @param {Sheet | undefined} sheet
     * @param {boolean} followsRow
     * @returns {Promise<Rows | undefined>}
     */
    async turnTo(sheet, followsRow) {
        const {grid} = this;
        const turn = ++this.turns;
        if (!sheet) return undefined;
        const rows = new Rows(sheet, viewOf(sheet));
        const {cursor} = grid;
        const isSame = isSameTable(grid.rows?.sheet, sheet);
        const number = followsRow && this.wantedRow(sheet);
        const place = number ? await sheet.lines.place(rows.view, {number}) : 0;
        const row = place ? rows.indexOfPlace(place) : isSame && followsRow ? cursor.row : 0;
        await rows.load(0);
        await rows.load(row - grid.room, Math.min(row + grid.room, rows.count));
        if (turn !== this.turns) return this.turning;
        this.isHeldBack = followsRow && isSame && Boolean(grid.rows?.edits?.holdsTable);
        if (this.isHeldBack) return grid.rows;
        if (cursor !== grid.cursor) return this.turnTo(sheet, followsRow);
        const isFilling = Boolean(followsRow && isSame && grid.rows?.edits?.isFilling);
        this.isHeldBack = isFilling && (row !== cursor.row || !grid.rows?.agreesWith(rows));
        if (this.isHeldBack) this.sayHeld();
        if (this.isHeldBack) return grid.rows;
        this.editor.leave();
        if (rows.edits) rows.edits.isFilling = isFilling;
        this.isPlaced = place > 0 || (isSame && followsRow && this.isPlaced);
        this.lay(rows, {row, isSame, keepsScroll: isSame && followsRow});
        return rows;
    }

    /**
     * @param {Rows} rows
     * @param {{row: number, isSame: boolean, keepsScroll: boolean}} how
     */
    lay(rows, {row, isSame, keepsScroll}) {
        const {grid} = this;
        const {headings, owner} = rows.sheet;
        const pointed = this.pointed?.step === owner ? this.pointed : undefined;
        const before = grid.rows?.sheet.headings[grid.cursor.column]?.name;
        const keepsColumn = isSame && grid.rows?.sheet.reader === rows.sheet.reader;
        const name = pointed ? pointed.column || "_row" : keepsColumn && before;
        const mattering = [...headings.keys()].filter((at) => headings[at].matters);
        const named = headings.findIndex((heading) => heading.name === name);
        const column = named < 0 && pointed ? 0 : named < 0 ? mattering[0] || 1 : named;
        const {cursor, anchor} = grid;
        if (!keepsScroll) grid.top = 0;
        grid.show(rows, isSame);
        grid.setCursor({row: cursor.row < 0 && isSame && !pointed ? -1 : row, column});
        const hasMoved = grid.cursor.row !== cursor.row || pointed;
        if (keepsScroll && !hasMoved) grid.anchor = anchor;
        grid.scrollTo(grid.top);
        if (!keepsColumn) {
            grid.node.style.removeProperty("--spare");
            grid.node.scrollLeft = 0;
            grid.revealColumns(column, Math.max(column, ...mattering.slice(0, 20)));
        }
        if (!keepsScroll || hasMoved) grid.revealCursor(true);
        else grid.draw();
        if (pointed) this.editor.node.focus({preventScroll: true});
        if (pointed) this.pointed = undefined;
        refill(this.size, sizeInWords(rows));
        refill(this.status, (rows.outcome.warnings || []).map((words) => notice("warn", words)));
    }

    async followLit() {
        const {rows, cursor} = this.grid;
        const number = rows && firstLitRow(rows.sheet);
        const isThere = this.isPlaced && isLit(rows?.sheet.owner, rows?.at(cursor.row)?.number);
        const isBusy = this.editor.spot || rows?.edits?.open || this.isHeldBack ||
            state.lit?.step !== state.choice?.step ||
            state.lit?.number !== state.choice?.number;
        this.grid.draw();
        if (rows?.sheet !== this.sheet && !this.isHeldBack && number !== undefined) return;
        if (!rows || !number || isThere || isBusy ||
            (this.isPlaced && !rows.at(cursor.row)?.number &&
            document.activeElement === this.editor.node)) return;
        await this.attempt(async () => {
            const place = await rows.sheet.lines.place(rows.view, {number});
            if (!place || rows !== this.grid.rows || cursor !== this.grid.cursor) return;
            this.isPlaced = true;
            this.grid.setCursor({row: rows.indexOfPlace(place), column: cursor.column});
            this.grid.revealCursor(true);
        });
    }

    /**
     * The user's own move, which keeps what was typed and chooses the row.
     * @param {Spot} spot
     * @param {boolean} extendsBlock
     */
    moveTo(spot, extendsBlock = false) {
        const {grid, editor} = this;
        const {rows} = grid;
        editor.finishCell();
        const {row} = grid.cursor;
        const count = rows?.count || 0;
        if (spot.row !== row) editor.finishRow();
        const shift = spot.row > row ? (rows?.count || 0) - count : 0; // an empty new row has gone
        this.isPlaced = true;
        grid.setCursor({row: spot.row + shift, column: spot.column}, extendsBlock);
        grid.revealCursor();
        if (!state.place.at && rows?.sheet.step) go({at: rows.sheet.step.id});
        const {cursor} = grid;
        const chooseRow = () => {
            const {owner, number = ""} = rows?.at(cursor.row) || {};
            if (cursor === grid.cursor && canFollow(owner, number)) choose({step: owner, number});
        };
        if (extendsBlock || cursor.row < 0) return;
        if (rows?.at(cursor.row)) chooseRow();
        else this.attempt(async () => rows?.load(cursor.row).then(chooseRow));
    }

    /**
     * @param {Rows} rows
     * @param {number} place
     * @param {(line: import("./lines.js").Line) => number} columnIn
     */
    async jumpTo(rows, place, columnIn) {
        const row = rows.indexOfPlace(place);
        await rows.load(row);
        const line = rows.at(row);
        if (!line || rows !== this.grid.rows) return line;
        this.grid.setCursor({row, column: columnIn(line)});
        this.grid.revealCursor(true);
        this.moveTo(this.grid.cursor);
        return line;
    }

    /**
     * Up, then down, then not at all.
     * @param {number} column
     */
    sortBy(column) {
        const {sheet} = /** @type {Rows} */ (this.grid.rows);
        const view = viewOf(sheet);
        const {name} = sheet.headings[column];
        const isAgain = view.sort === name;
        this.setView({sort: isAgain && view.isDescending ? "" : name,
            isDescending: isAgain && !view.isDescending});
    }

    /** @param {number} column */
    addStepFor(column) {
        const {step, headings} = /** @type {Rows} */ (this.grid.rows).sheet;
        if (step && column) {
            update({pane: {kind: "finder", after: step.id, column: headings[column].name}});
        }
    }

    afterDraw() {
        const {grid, editor} = this;
        const {rows, cursor: {row, column}, top, room} = grid;
        if (!rows) return;
        const last = Math.min(top + room, rows.count - 1);
        if (last >= 0 && (!rows.at(top) || !rows.at(last)) &&
            !grid.node.hasAttribute("aria-busy")) {
            grid.node.setAttribute("aria-busy", "true");
            this.attempt(() => rows.load(top, last).finally(() => {
                grid.node.removeAttribute("aria-busy");
            }).then(() => (rows.at(top) && rows.at(last)) || rows !== grid.rows ? grid.draw() : 0));
        }
        editor.place();
        this.node.classList.toggle("placed", this.isPlaced);
        const line = this.isPlaced && row >= 0 ? rows.at(row) : undefined;
        const {cell, was, note, doubt} = line?.cell(column) || {};
        refill(this.cellLine, line && [
            span("quiet", `${rows.sheet.headings[column].name}: `), span("text", cellText(cell)),
            cellText(was) && span("quiet", ` was ${cellText(was)}`),
            note && !doubt && span("quiet", ` · ${note}`),
        ]);
        this.showCallout(editor.spot ? undefined : doubt);
    }

    /** @param {import("../run/marks.js").RaisedDoubt | undefined} raised */
    showCallout(raised) {
        const cell = this.grid.cursorCell?.getBoundingClientRect();
        const frame = this.grid.node.getBoundingClientRect();
        const doubt = cell && raised?.doubt;
        if (doubt !== this.calledOut) {
            refill(this.callout, cell && raised && doubtView(raised, true));
        }
        this.calledOut = doubt;
        if (!cell || !doubt) return;
        const {offsetWidth, offsetHeight} = this.callout;
        const isBelow = cell.bottom + offsetHeight <= frame.bottom ||
            cell.top - offsetHeight < frame.top;
        Object.assign(this.callout.style, {
            left: `${Math.max(Math.min(cell.left, frame.right - offsetWidth) - frame.left, 0)}px`,
            top: `${(isBelow ? cell.bottom : cell.top - offsetHeight) - frame.top}px`,
        });
    }
}
