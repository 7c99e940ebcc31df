// A row's path: the rows that it came from, and those that came of it. It is the one that
// tools/trace/journey.c finds, to which a test holds it.

/** @typedef {import("./run.js").Step} Step */
/** @typedef {Map<Step, Set<string>>} Path  The numbers of its rows in each step. */

/**
 * @param {Path | undefined} path
 * @param {Step | undefined} step
 * @param {string | undefined} number
 */
export function isOnPath(path, step, number) {
    return Boolean(path && step && number && path.get(step)?.has(number));
}

/**
 * @param {Path} path
 * @param {Step} step
 * @param {string} number
 */
function add(path, step, number) {
    if (step.rows.has(number)) path.set(step, (path.get(step) || new Set()).add(number));
}

/**
 * Forward goes first, so that it does not set out from the row's origins too, and find its kin.
 * @param {import("./run.js").RowName} start
 * @returns {Path}
 */
export function findPath(start) {
    const {index, run: {steps}} = start.step;
    /** @type {Path} */
    const path = new Map();
    add(path, start.step, start.number);
    for (const step of steps.slice(index + 1)) {
        for (const number of (step.input && path.get(step.input)) || []) {
            if (step.sameRows.has(number)) add(path, step, number);
        }
        for (const [number, origins] of step.origins) {
            if (origins.some(({input, from}) => isOnPath(path, input, from))) {
                add(path, step, number);
            }
        }
    }
    for (const step of steps.slice(0, index + 1).reverse()) {
        for (const number of path.get(step) || []) {
            const before = step.sameRows.get(number);
            if (before) add(path, before, number);
            step.origins.get(number)?.forEach(({input, from}) => add(path, input, from));
        }
    }
    return path;
}

/**
 * The rows of the path that a step was given, and that none of its own came from. Going back, a
 * branch that leads elsewhere has dropped nothing.
 * @param {Path} path
 * @param {Step} start
 * @param {Step} step
 */
export function droppedAt(path, start, step) {
    const {input} = step;
    if (!step.table || !input || input.index < start.index) return [];
    const kept = new Set([...path.get(step) || []].flatMap((number) => [
        ...step.sameRows.has(number) ? [number] : [],
        ...(step.origins.get(number) || []).filter((one) => one.input === input).map((o) => o.from),
    ]));
    return [...path.get(input) || []].filter((number) => !kept.has(number));
}
