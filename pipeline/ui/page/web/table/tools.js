// Find, filter, go-to-row and Copy, which are the same for every table, and the buttons that change
// one.
import {actionButton, button, html, selectOf, textField, whenAtRest} from "../dom.js";
import {appendSteps} from "../served/job.js";
import {counted, figure} from "../words.js";
import {finderOf} from "./lines.js";

/** @typedef {import("./table.js").TableView} TableView */
/** @typedef {import("./rows.js").Rows} Rows */

const FILTER_REST_MILLISECONDS = 150;

/**
 * What the view has, and what it has not seen.
 * @param {Rows} rows
 */
export function sizeInWords({sheet: {sample, headings, allColumns = 0}, view, outcome}) {
    const rows = counted(outcome.total, "row");
    return [
        view.filter ? `${rows} kept${sample ? ` of this sample of ${figure(sample.rows)}` : ""}.` :
            sample ? `A sample of ${rows}.` : `${rows}.`,
        sample && `The table has ${figure(sample.allRows)}, but find, sort, filter and Copy see ` +
            "only the sample.",
        headings.length < allColumns &&
            `Only ${figure(headings.length)} of its ${counted(allColumns, "column")} are here.`,
    ].filter(Boolean).join(" ");
}

export class Tools {
    /** @param {TableView} table */
    constructor(table) {
        this.table = table;
        const field = (/** @type {string} */ id, /** @type {string} */ label) =>
            textField({id, type: "search", placeholder: label, "aria-label": label});
        this.find = field("find", "Find");
        this.filter = field("filter", "Filter");
        this.kind = selectOf([["", "Rows with"], ["yes", "Rows where"]],
            {id: "filter-kind", "aria-label": "Whether the filter is a text or a condition"});
        this.goTo = field("go", "Go to _row");
        this.add = actionButton("Add row", () => table.attempt(() => table.editor.addRow()),
            {id: "add-row", title: "Below the cursor"});
        this.remove = actionButton("", () => table.attempt(() => table.editor.removeRows()),
            {id: "remove-row"});
        this.keep = actionButton("Add view to job", () => this.use((rows) => this.keepView(rows)),
            {id: "keep-view", title: "Add this filter and sort as steps, after the last"});
        this.node = html("div", {class: "tools"}, this.find, this.kind, this.filter, this.goTo,
            button("Copy", () => this.use((rows) => this.copy(rows)),
                {id: "copy", title: "Copy these rows, to paste into a spreadsheet"}),
            this.add, this.remove, this.keep);

        /** @type {(node: HTMLInputElement, action: (rows: Rows) => Promise<unknown>) => void} */
        const onEnter = (node, action) =>
            node.addEventListener("keydown", ({key}) => key === "Enter" && this.use(action));
        onEnter(this.find, (rows) => this.findNext(rows));
        onEnter(this.goTo, (rows) => this.goToRow(rows));
        onEnter(this.filter, async () => {});
        const filterSoon = whenAtRest(FILTER_REST_MILLISECONDS, () => {
            if (!this.kind.value || !this.filter.value) this.takeFilter();
        });
        this.filter.addEventListener("input", () => {
            this.keep.disabled = !this.filter.value && !table.grid.rows?.view.sort;
            filterSoon();
        });
        this.kind.addEventListener("change", () => this.takeFilter());
    }

    takeFilter() {
        return this.table.setView({filter: this.filter.value, isCondition: this.kind.value !== ""});
    }

    /**
     * Acts on the view as its fields have it, with or without Enter.
     * @param {(rows: Rows) => Promise<unknown>} action
     */
    use(action) {
        return this.table.attempt(async () => {
            const rows = await this.takeFilter();
            if (rows) await action(rows);
        });
    }

    /**
     * @param {import("./sheets.js").Sheet} sheet
     * @param {import("./lines.js").View} view
     * @param {boolean} isSameTable  So what has been typed stays.
     */
    show({editing, isServed, step}, {filter, isCondition, sort}, isSameTable) {
        if (!isSameTable) this.filter.value = filter;
        this.kind.value = isCondition ? "yes" : "";
        this.kind.hidden = !isServed;
        this.filter.placeholder = isCondition ? "n > 3, then Enter" : "Filter";
        this.add.hidden = !editing?.canAdd;
        this.remove.hidden = !editing;
        this.remove.textContent = editing?.removal || "";
        this.keep.hidden = !step;
        this.keep.disabled = !sort && !this.filter.value;
    }

    /**
     * @param {Rows} rows
     * @param {string} what
     */
    sayMissing({sheet, view}, what) {
        this.table.say(`${sheet.sample ? "This sample has" : "There is"} no ${what}` +
            `${view.filter ? " that the filter keeps" : ""}.`);
    }

    /** @param {Rows} rows */
    async findNext(rows) {
        const {table, find: {value: text}} = this;
        const find = finderOf(rows.sheet.headings, text);
        const {row, column} = table.grid.cursor;
        const here = rows.at(row);
        const isOnMatch = table.isPlaced && here && find(here) === column;
        const after = Math.max(row - rows.draftsAt(row).above + (isOnMatch ? 1 : 0), 0);
        const place = text && await rows.sheet.lines.place(rows.view, {text, after});
        if (!place) return text && this.sayMissing(rows, `row with “${text}”`);
        const line = await table.jumpTo(rows, place, (found) => Math.max(find(found), 1));
        return table.say(`Found in _row ${line?.number}. Enter finds the next.`);
    }

    /** @param {Rows} rows */
    async goToRow(rows) {
        const number = this.goTo.value.replace(/[\s,]/g, "").replace(/^0+(?=\d)/, "");
        if (!/^\d+$/.test(number)) return this.table.say("Give a row's number, as under _row.");
        const place = await rows.sheet.lines.place(rows.view, {number});
        if (!place) return this.sayMissing(rows, `_row ${number}`);
        await this.table.jumpTo(rows, place, () => this.table.grid.cursor.column);
        return this.table.editor.node.focus();
    }

    /** @param {Rows} rows */
    async copy({sheet, view, outcome}) {
        const {text, rows} = await sheet.lines.paste(view);
        await navigator.clipboard.writeText(text);
        const share = rows < outcome.total ? ", which is as much as a paste takes" :
            sheet.sample ? " of this sample" : "";
        this.table.say(`Copied ${counted(rows, "row")}${share}.`);
    }

    /** @param {Rows} rows */
    async keepView({sheet: {step}, outcome: {steps}}) {
        if (!step || !steps || !await appendSteps(step.id, steps)) return;
        this.table.forgetView(step.table ? step.id : step.input?.id || "");
    }
}
