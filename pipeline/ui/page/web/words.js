// Numbers, lengths and options, in words.

/** @param {number} count */
export function figure(count) {
    return count.toLocaleString("en-US");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
    const characters = [...text.slice(0, 2 * length + 2)];
    return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/**
 * Without case and accents, as a browser's own Find has it.
 * @param {string} text
 */
export function folded(text) {
    return text.normalize("NFD").replace(/[\u0300-\u036F]/g, "").toLowerCase();
}

/** @param {string} time  In ISO form. */
export function timeInWords(time) {
    return time.replace("T", " ").replace("Z", " UTC");
}

export const STATUS_WORDS = {complete: "Complete", unexpected: "Not as expected", failed: "Failed"};

/** @param {{status: keyof STATUS_WORDS, doubts: unknown[], steps: {doubtCount: number}[]}} run */
export function statusInWords({status, doubts, steps}) {
    const hasDoubts = doubts.length > 0 || steps.some(({doubtCount}) => doubtCount > 0);
    return status === "unexpected" && hasDoubts ? "In doubt" : STATUS_WORDS[status];
}

/**
 * An option's value, much as a job would spell it.
 * @param {unknown} value
 * @returns {string}
 */
export function spell(value) {
    if (Array.isArray(value)) {
        const items = value.map((item) => {
            const isJustColumn = item instanceof Object && Object.keys(item).join() === "column";
            return spell(isJustColumn ? item.column : item);
        });
        return items.length === 1 ? items[0] : `[${items.join(", ")}]`;
    }
    if (value instanceof Object) {
        const pairs = Object.entries(value).map(([key, item]) => `${key}: ${spell(item)}`);
        return `{${pairs.join(", ")}}`;
    }
    if (/\S\n/.test(String(value))) return `\n${String(value).replace(/\n$/, "")}`;
    return /^$|^\s|\s$/.test(String(value)) ? JSON.stringify(value) : String(value);
}

/**
 * A text area has only \n, so this puts back the line breaks that its text had.
 * @param {string} original
 * @param {string} typed
 */
export function withBreaksOf(original, typed) {
    return typed.replace(/\n/g, /\r\n?/.exec(original)?.[0] || "\n");
}
