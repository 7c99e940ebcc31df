// The pictures that a stage's descriptor can name. Each takes a step, and gives nothing if it has
// nothing to draw.
import {html, svg} from "../dom.js";
import {isLit, linked} from "../light.js";
import {markerFor} from "../run/marks.js";
import {columnsOf, parseOptions, rowBefore, rowsOf, textAt} from "../run/run.js";
import {counted, figure, shortened} from "../words.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../run/run.js").Row} Row */
/** @typedef {import("../run/run.js").Step} Step */
/** @typedef {import("../run/types.js").Square} Square */
/** @typedef {(step: Step, of: import("../run/types.js").Picture) => Element | undefined} Painter */

const MOST_CLOCKS = 96;
const MOST_LABELLED_LINES = 30;
const MOST_LINES = 40; // more would be a smear
const SORT_BANDS = 16; // for a longer sort: a line is drawn if it is the first at one of these
const MOST_GRID_SIDE = 100;

/**
 * @param {string} name
 * @param {Child | Child[]} drawing
 * @param {string} caption
 */
function pictureView(name, drawing, caption) {
    return html("figure", {class: name},
        html("div", {class: "drawing"}, drawing), caption && html("figcaption", {}, caption));
}

/**
 * Near enough to draw, from any of the forms 7, 1.2, 16.(36) and 1/97. NaN for anything else.
 * @param {string} text
 */
function approximate(text) {
    const repeated = text.replace(/\((\d+)\)/, (_, digits) => digits.repeat(20));
    const [above, below = "1"] = repeated.split("/");
    return above.trim() ? Number(above) / Number(below) : NaN;
}

/**
 * @param {string} name
 * @param {number} turns  Clockwise from 12.
 * @param {number} from
 * @param {number} to
 */
function spoke(name, turns, from, to) {
    return svg("line", {class: name, y1: -from, y2: -to, transform: `rotate(${360 * turns})`});
}

/**
 * @param {number} hours
 * @param {number} minutes
 */
function clockFace(hours, minutes) {
    const isKnown = Number.isFinite(hours + minutes);
    const time = `${hours}:${String(Math.floor(minutes)).padStart(2, "0")}`;
    const ticks = Array.from({length: 12}, (_, i) => spoke("tick", i / 12, i % 3 ? 40 : 36, 43));
    const hands = isKnown && [
        spoke("hour hand", ((hours % 12) + minutes / 60) / 12, -4, 23),
        spoke("minute hand", minutes / 60, -4, 36),
    ];
    const face = svg("svg", {viewBox: "-50 -50 100 100", "aria-hidden": "true"},
        svg("circle", {r: 48}), ticks, hands);
    return html("div", {class: "face"}, face, isKnown ? time : "?");
}

/** @type {Painter} */
function clockPicture(step, {columns: [hours, minutes]}) {
    if (!(Math.max(hours, minutes) < columnsOf(step).length)) return undefined;
    const faces = rowsOf(step).slice(0, MOST_CLOCKS).map((row) => {
        const face = clockFace(approximate(textAt(row, hours)), approximate(textAt(row, minutes)));
        return linked(face, step, row.number);
    });
    const caption = faces.length < step.rowCount ? `${faces.length} of the times` : "";
    return pictureView("clocks", faces, caption);
}

/**
 * Those on the path, and as many others as can be told apart, spread over both sides.
 * @param {Step} step
 * @param {{row: Row, from: number}[]} moves
 * @param {number} places
 */
function fewMoves(step, moves, places) {
    const band = (/** @type {number} */ at) => Math.floor(((at - 1) * SORT_BANDS) / places);
    const [starts, ends] = [new Set(), new Set()];
    let lit = 0;
    return moves.filter(({row, from}) => {
        const [start, end] = [band(from), band(row.place)];
        if (starts.has(start) && ends.has(end)) {
            return isLit(step, row.number) && lit++ < SORT_BANDS;
        }
        starts.add(start);
        ends.add(end);
        return true;
    });
}

/** @type {Painter} */
function sortPicture(step, {columns: [key]}) {
    const isLabelled = step.rowCount <= MOST_LABELLED_LINES && key < columnsOf(step).length;
    const all = rowsOf(step).flatMap((row) => {
        const before = rowBefore(step, row);
        return before ? [{row, from: before.place}] : [];
    });
    const places = all.reduce((most, {from}) => Math.max(most, from), step.rowCount);
    const moves = all.length > MOST_LINES ? fewMoves(step, all, places) : all;
    const height = isLabelled ? 25 * places : 400;
    const labels = moves.map(({row}) => shortened(textAt(row, key), 8));
    const left = isLabelled ? 10 + 8 * Math.max(...labels.map((label) => label.length), 0) : 2;
    const right = left + (isLabelled ? 110 : 170);
    const [middle, width] = [(left + right) / 2, left + right];
    const y = (/** @type {number} */ place) => ((place - 0.5) * height) / places;
    const lines = moves.map(({row, from}, i) => {
        const [start, end] = [y(from), y(row.place)];
        const d = `M${left} ${start}C${middle} ${start} ${middle} ${end} ${right} ${end}`;
        const line = svg("g", {}, svg("path", {d}), isLabelled && [
            svg("text", {x: left - 8, y: start, "text-anchor": "end"}, labels[i]),
            svg("text", {x: right + 8, y: end}, labels[i]),
        ]);
        return linked(line, step, row.number);
    });
    const viewBox = `0 -31 ${width} ${height + 31}`;
    const drawing = svg("svg", {width, viewBox, "aria-hidden": "true"},
        svg("text", {class: "side", x: 1, y: -15}, "before"),
        svg("text", {class: "side", x: width - 1, y: -15, "text-anchor": "end"}, "after"),
        lines);
    const isWhole = lines.length === step.rowCount;
    return pictureView("sort", drawing, isWhole ? "" : `${figure(lines.length)} of the rows`);
}

/**
 * @param {string} text
 * @param {Step} step
 * @param {string} number
 */
function square(text, step, number) {
    const kind = text === "#" ? "block" : "";
    return linked(html("td", {class: kind, title: text}, shortened(text, 10)), step, number);
}

/**
 * @param {Element[][]} cells
 * @param {Square[]} squares
 * @param {boolean} isWhole
 */
function gridView(cells, squares, isWhole) {
    const regions = new Map(squares.map(({y, x, region}) => [`${y},${x}`, region]));
    for (const {y, x, region, isGiven} of squares) {
        const marks = cells[y - 1]?.[x - 1]?.classList;
        marks?.toggle("given", isGiven);
        marks?.toggle("ruled-above", (regions.get(`${y - 1},${x}`) ?? region) !== region);
        marks?.toggle("ruled-left", (regions.get(`${y},${x - 1}`) ?? region) !== region);
    }
    const hasGivens = squares.some(({isGiven}) => isGiven);
    const table = html("table", {class: hasGivens ? "solved" : ""},
        cells.map((line) => html("tr", {}, line)));
    const size = `${counted(cells.length, "row")} by ${counted(cells[0].length, "column")}`;
    const caption = `${isWhole ? "" : "Part of the grid: "}${size}`;
    const view = pictureView("squares", table, hasGivens ? `${caption}; givens in bold` : caption);
    const longest = cells.flat().reduce((most, {textContent}) => {
        return Math.max(most, [...String(textContent)].length);
    }, 0);
    view.style.setProperty("--span", String(cells[0].length * Math.max(1, 0.3 * longest + 0.4)));
    return view;
}

/** @type {Painter} */
function gridPicture(step, {squares}) {
    const columns = columnsOf(step).slice(1, MOST_GRID_SIDE + 1);
    const rows = rowsOf(step).filter((row, i) => row.place === i + 1).slice(0, MOST_GRID_SIDE);
    if (!step.table || !rows.length || !columns.length) return undefined;
    return gridView(
        rows.map((row) => columns.map((_, at) => square(textAt(row, at + 1), step, row.number))),
        squares, rows.length === step.rowCount && columns.length === step.table.width - 1);
}

/** @type {Painter} */
function cellsPicture(step, {columns: [down, across, value], squares}) {
    const fits = (/** @type {number} */ n) => Number.isInteger(n) && n > 0 && n <= MOST_GRID_SIDE;
    const cells = rowsOf(step)
        .map((row) => ({row, y: Number(textAt(row, down)), x: Number(textAt(row, across))}))
        .filter(({y, x}) => fits(y) && fits(x));
    if (!cells.length) return undefined;
    const spots = [...cells, ...squares];
    const height = spots.reduce((most, {y}) => Math.max(most, y), 0);
    const width = spots.reduce((most, {x}) => Math.max(most, x), 0);
    const lines = Array.from({length: Math.min(height, MOST_GRID_SIDE)}, () => {
        const length = Math.min(width, MOST_GRID_SIDE);
        return Array.from({length}, () => html("td", {class: "absent"}));
    });
    for (const {row, y, x} of cells) {
        lines[y - 1][x - 1] = square(textAt(row, value), step, row.number);
    }
    const isWhole = cells.length === step.rowCount && fits(height) && fits(width);
    return gridView(lines, squares, isWhole);
}

/** @type {Painter} */
function periodicPicture(step, {tiles, hits = []}) {
    if (!tiles) return undefined;
    const skipsRows = "where" in (parseOptions(step.options) || {});
    const mark = markerFor(step);
    /** @type {string[][]} */
    const rowsByTile = tiles.map(() => []);
    for (const {tile, number} of hits) {
        const row = step.rows.get(number);
        const isWorked = row?.cells.some((cell, at) => cell && mark(row, at).mark);
        if (row && (isWorked || !skipsRows)) rowsByTile[tile - 1].push(number);
    }
    const squares = tiles.map(({label, name, x, y}, i) => {
        const rows = rowsByTile[i];
        const transform = `translate(${(32 * x) / 10} ${(32 * y) / 10})`;
        const tile = svg("g", {class: rows.length ? "hit" : "", transform},
            svg("title", {}, `${name}: ${counted(rows.length, "row")}`),
            svg("rect", {x: 1, y: 1, width: 30, height: 30, rx: 3}),
            svg("text", {class: "atomic", x: 16, y: 8}, String(i + 1)),
            svg("text", {class: "symbol", x: 16, y: 20}, label));
        return linked(tile, step, ...new Set(rows));
    });
    const share = step.rows.size < step.rowCount ? " in the rows that are here" : "";
    const caption = counted(rowsByTile.filter((rows) => rows.length).length, "element") + share;
    const frame = {viewBox: "0 0 576 302", role: "img", "aria-label": caption};
    return pictureView("periodic", svg("svg", frame, squares), caption);
}

/**
 * A drawing that the stage saved. As an image it can run no script and fetch nothing.
 * @param {string} source
 */
function attachedPicture(source) {
    const src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(source)}`;
    return pictureView("attached", html("img", {src, alt: "The step's drawing"}), "");
}

/** @type {Map<string, Painter>} */
const PICTURES = new Map([
    ["clock", clockPicture],
    ["sort", sortPicture],
    ["periodic-table", periodicPicture],
    ["grid", gridPicture],
    ["cells", cellsPicture],
]);

/** @param {Step} step */
export function pictureOf(step) {
    if (step.svg) return attachedPicture(step.svg);
    const paint = step.picture && PICTURES.get(step.picture.name);
    return step.picture && paint && paint(step, step.picture);
}

/**
 * Whether the picture has only some rows, among which must be those of the path.
 * @param {Step} step
 */
export function pictureFollowsPath(step) {
    return step.picture?.name === "sort" && step.rows.size > MOST_LINES;
}
