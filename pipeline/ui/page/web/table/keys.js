// What the keys and the mouse do in a table, much as in a spreadsheet.
import {counted} from "../words.js";

/** @typedef {import("./table.js").TableView} TableView */
/** @typedef {import("./grid.js").Spot} Spot */

/**
 * Where a key takes the cursor, if it is one that does.
 * @param {TableView} table
 * @param {KeyboardEvent} event
 * @returns {Spot | undefined}
 */
function destinationOf({grid}, {key, ctrlKey, metaKey}) {
    const {cursor: {row, column}, room} = grid;
    const isFar = ctrlKey || metaKey;
    const [lastRow, lastColumn] = [(grid.rows?.filled || 1) - 1, grid.lengths.length - 1];
    return new Map(Object.entries({
        ArrowUp: {row: isFar ? 0 : row - 1, column},
        ArrowDown: {row: isFar ? lastRow : row + 1, column},
        ArrowLeft: {row, column: isFar ? 1 : column - 1},
        ArrowRight: {row, column: isFar ? lastColumn : column + 1},
        PageUp: {row: Math.max(row - room, 0), column},
        PageDown: {row: row + room, column},
        Home: {row: isFar ? 0 : row, column: 1},
        End: {row: isFar ? lastRow : row, column: lastColumn},
    })).get(key);
}

/**
 * Tab goes on to the next row. Enter then returns to the column in which the Tabs began.
 * @param {TableView} table
 * @param {KeyboardEvent} event
 * @param {{home?: number}} run
 */
function advance(table, {key, shiftKey}, run) {
    const {cursor: {row, column}, lengths} = table.grid;
    const step = shiftKey ? -1 : 1;
    const isInRow = key === "Tab" && column + step > 0 && column + step < lengths.length;
    const home = run.home ?? column;
    const first = key !== "Tab" ? home : shiftKey ? lengths.length - 1 : 1;
    table.moveTo(isInRow ? {row, column: column + step} :
        {row: Math.max(row + step, 0), column: first});
    run.home = isInRow ? home : undefined;
}

/**
 * False for a key that is left to the browser.
 * @param {TableView} table
 * @param {KeyboardEvent} event
 */
function actOnRest(table, {key, ctrlKey, metaKey}) {
    const {editor, grid: {cursor}} = table;
    if (key.toLowerCase() === "c" && (ctrlKey || metaKey)) {
        table.attempt(async () =>
            table.say(`Copied ${counted(await editor.copyBlock(), "cell")}.`));
    } else if (cursor.row < 0 && (key === "Enter" || key === " ")) {
        table.sortBy(cursor.column);
    } else if (cursor.row < 0 && key === "+") {
        table.addStepFor(cursor.column);
    } else if (key === "F2" || (key === "Enter" && editor.canChange(cursor.column))) {
        editor.start(true);
    } else if (key === "Enter" || (key === " " && editor.node.readOnly)) {
        table.moveTo(cursor);
    } else if ((key === "Delete" || key === "Backspace") && table.grid.rows?.edits) {
        table.attempt(() => editor.paste([[""]]));
    } else {
        return false;
    }
    return true;
}

/** @param {TableView} table */
export function listenToKeys(table) {
    const {editor, grid} = table;
    /** @type {{home?: number}} */
    const run = {};
    let mayLeave = false; // after Escape, Tab is the browser's again
    editor.node.addEventListener("keydown", (event) => {
        const {key, shiftKey, altKey, isComposing} = event;
        if (isComposing || !grid.rows || key === "Shift") return;
        const {spot} = editor;
        const to = destinationOf(table, event);
        const leaves = key === "Tab" && !spot && (mayLeave || !grid.rows.edits);
        mayLeave = key === "Escape" && !spot;
        if (mayLeave) editor.leave();
        if (leaves || mayLeave) return;
        if (spot && key === "Escape") {
            editor.cancel();
            event.stopPropagation();
        } else if (spot && key === "Enter" && altKey) {
            editor.node.setRangeText("\n", editor.node.selectionStart, editor.node.selectionEnd,
                "end");
            editor.place();
        } else if (key === "Tab" || (key === "Enter" && (spot || run.home !== undefined))) {
            advance(table, event, run);
        } else if (to && !altKey && !(spot && (spot.keepsText || !key.startsWith("Arrow")))) {
            run.home = undefined;
            table.moveTo(to, shiftKey && !spot);
        } else if (spot || !actOnRest(table, event)) {
            return;
        }
        event.preventDefault();
    });
    grid.node.addEventListener("mousedown", () => run.home = undefined);
}

/** @param {TableView} table */
export function listenToMouse(table) {
    const {editor, grid} = table;
    let isDragging = false;
    grid.node.addEventListener("mousedown", (event) => {
        const spot = grid.spotOf(event);
        if (!spot || spot.row < 0 || event.button) return;
        event.preventDefault();
        const {row, column} = grid.cursor;
        const isAgain = row === spot.row && column === spot.column;
        const isTapped = isAgain && document.activeElement === editor.node &&
            matchMedia("(pointer: coarse)").matches;
        editor.node.focus({preventScroll: true});
        // The first click may have scrolled, so the second goes by the cursor.
        if (event.detail > 1 || isTapped) editor.start(true);
        else table.moveTo(spot, event.shiftKey);
        isDragging = event.detail < 2;
    });
    grid.body.addEventListener("mousemove", (event) => {
        const spot = grid.spotOf(event);
        isDragging = isDragging && event.buttons === 1;
        if (!isDragging || !spot) return;
        if (spot.row === grid.cursor.row && spot.column === grid.cursor.column) return;
        grid.setCursor(spot, true);
        grid.draw();
    });
    grid.head.addEventListener("click", (event) => {
        const {column = 0} = grid.spotOf(event) || {};
        if (event.target instanceof HTMLButtonElement) table.addStepFor(column);
        else table.sortBy(column);
    });
}
