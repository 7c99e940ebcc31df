// Cells on a spreadsheet's clipboard: lines of text with tabs between the cells.

/**
 * A cell for a spreadsheet's clipboard, by the rules of formats/paste/paste.c. Here a value must be
 * spelt plainly to stay one.
 * @param {string} text
 * @param {string} [type]
 */
export function pastedCell(text, type) {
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
 * A cell that pastedCell has made a formula is its text again. Any other formula is text.
 * @param {string} cell
 */
function unwrapped(cell) {
    if (!/^="(?:[^"]|""|"&"|"&CHAR\(\d+\)&")*"$/.test(cell)) return cell;
    return cell.slice(2, -1).replace(/""|"&"|"&CHAR\((\d+)\)&"/g, (part, code) => {
        return code ? String.fromCharCode(code) : part === '""' ? '"' : "";
    });
}

/**
 * A spreadsheet quotes a cell only if it has a tab or a line break, so other quotes are text.
 * @param {string} text
 */
export function readBlock(text) {
    const cell = /(?:"((?:[^"\t\r\n]|"")*[\t\r\n](?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/y;
    /** @type {string[][]} */
    const rows = [[]];
    for (let found; (found = cell.exec(text));) {
        const [, quoted, plain, end] = found;
        rows[rows.length - 1].push(quoted ? quoted.replace(/""/g, '"') : unwrapped(plain));
        if (end !== "\t" && cell.lastIndex === text.length) break;
        if (end !== "\t") rows.push([]);
    }
    return rows;
}
