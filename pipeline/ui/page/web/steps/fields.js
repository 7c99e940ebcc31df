// The fields of a step's form, each made from an option's descriptor.
import {button, html, selectOf, span, textField} from "../dom.js";

/** @typedef {import("./stages.js").Option} Option */

/**
 * @typedef {object} Field
 * @property {HTMLElement} node
 * @property {() => any} read  Gives undefined for an option that is not given.
 *
 * @typedef {object} Names  What a field can offer.
 * @property {string[]} tables
 * @property {(of: string | undefined) => string[]} columns
 */

const EMPTY_TEXT = "''"; // since a field that is empty gives no value
const FIELDS_AT_FIRST = 5;

/**
 * The value is offered too, since it may be a parameter or a pattern.
 * @param {Option} option
 * @param {string[]} choices
 * @param {string | undefined} value
 * @returns {Field}
 */
function choiceField({fallback}, choices, value) {
    const all = value === undefined || choices.includes(value) ? choices : [value, ...choices];
    const node = selectOf([["", fallback ? `(${fallback})` : ""],
        ...all.map((choice) => /** @type {[string, string]} */ ([choice, choice]))]);
    node.value = value ?? "";
    return {node, read: () => node.value || undefined};
}

/**
 * @param {Option} option
 * @param {() => string[]} offers
 * @param {string | undefined} value
 * @returns {Field}
 */
function typedField({kind, fallback = ""}, offers, value) {
    const id = `offers-${Math.random()}`;
    const field = value?.includes("\n") ? html("textarea", {rows: 4, wrap: "off"}) :
        textField({list: id, placeholder: fallback, inputmode: kind === "integer" ? "numeric" :
        ""});
    const list = html("datalist", {id});
    field.value = value === "" && kind !== "name" ? EMPTY_TEXT : value ?? "";
    field.addEventListener("focus", () => {
        list.replaceChildren(...offers().map((offer) => new Option(offer)));
    });
    const isLiteral = kind !== "expression";
    const read = () => (isLiteral && field.value === EMPTY_TEXT ? "" : field.value || undefined);
    return {node: span("field", field, list), read};
}

/**
 * Text as it stands, or a column to take it from.
 * @param {Option} option
 * @param {any} value
 * @param {Names} names
 * @returns {Field}
 */
function valueField(option, value, names) {
    const text = typedField(option, () => [], typeof value === "string" ? value : undefined);
    const column = choiceField({...option, fallback: "or a column"}, names.columns(""),
        value?.column);
    const read = () => (column.read() ? {column: column.read()} : text.read());
    return {node: span("field", text.node, column.node), read};
}

/**
 * A row of fields for each item, and a button for one more.
 * @template T
 * @param {T[]} items
 * @param {(item: T | undefined) => Field} fieldOf
 * @returns {{node: HTMLElement, read: () => any[]}}
 */
function repeated(items, fieldOf) {
    /** @type {Field[]} */
    const fields = [];
    const rows = html("div");
    const add = (/** @type {T | undefined} */ item) => {
        const field = fieldOf(item);
        const row = html("div", {class: "item"}, field.node, button("×", () => {
            fields.splice(fields.indexOf(field), 1);
            row.remove();
            rows.dispatchEvent(new Event("input", {bubbles: true}));
        }, {class: "more", "aria-label": "Remove this one"}));
        fields.push(field);
        rows.append(row);
        return row;
    };
    (items.length ? items : [undefined]).forEach(add);
    const more = button("another", () => {
        /** @type {HTMLElement | null} */ (add(undefined).querySelector("input, select"))?.focus();
    }, {class: "more another"});
    const read = () => fields.map((field) => field.read()).filter((item) => item !== undefined);
    return {node: html("div", {}, rows, more), read};
}

/**
 * @param {Option} option
 * @param {any} value  A map; or, where names may stand for themselves, one or a list.
 * @param {Names} names
 * @returns {Field}
 */
function pairsField({fields = [], isMany, of}, value, names) {
    const isMap = value instanceof Object && !Array.isArray(value);
    const entries = isMap ? Object.entries(value) :
        [value ?? []].flat().map((name) => [name, name]);
    const list = repeated(entries, (entry) => {
        const [key, item] = fields.map((field, i) => {
            return fieldFor({of, ...field, fallback: field.name}, entry?.[i] || undefined, names);
        });
        const read = () => {
            const name = key.read() ?? (isMany ? item.read() : undefined);
            return name === undefined ? undefined : [name, item.read() ?? (isMany ? name : "")];
        };
        return {node: span("field pair", key.node, item.node), read};
    });
    const read = () => {
        const all = list.read();
        if (!all.length) return undefined;
        if (isMap || !isMany || all.some(([key, item]) => key !== item)) {
            return Object.fromEntries(all);
        }
        return all.length > 1 || Array.isArray(value) ? all.map(([key]) => key) : all[0][0];
    };
    return {node: list.node, read};
}

/**
 * Its first field's value alone will do.
 * @param {Option} option
 * @param {any} value
 * @param {Names} names
 * @returns {Field}
 */
function recordField({fields = [], of}, value, names) {
    const [first, ...others] = fields;
    const isMap = value instanceof Object && !Array.isArray(value);
    const main = fieldFor({of, ...first}, isMap ? value[first.name] : value, names);
    const rest = optionsField(others, isMap ? value : {}, names,
        {shown: 0, more: "more for this one"});
    const read = () => {
        const own = rest.read();
        const isBrief = !isMap && !Object.keys(own).length;
        return isBrief || main.read() === undefined ? main.read() :
            {[first.name]: main.read(), ...own};
    };
    return {node: html("div", {class: "record"}, main.node, rest.node), read};
}

/**
 * @param {Option} option
 * @param {any} value
 * @param {Names} names
 * @returns {Field}
 */
function fieldFor(option, value, names) {
    const {kind, isMany, of, choices = []} = option;
    if (kind === "pairs") return pairsField(option, value, names);
    if (isMany || Array.isArray(value)) {
        const list = repeated([value ?? []].flat(),
            (item) => fieldFor({...option, isMany: false}, item, names));
        const read = () => {
            const all = list.read();
            return all.length > 1 || (all.length && Array.isArray(value)) ? all : all[0];
        };
        return {node: list.node, read};
    }
    if (kind === "record") return recordField(option, value, names);
    if (kind === "value") return valueField(option, value, names);
    if (value instanceof Object) {
        return {node: span("quiet", "as the job has it"), read: () => value};
    }
    if (kind === "flag") return choiceField(option, ["true", "false"], value);
    if (kind === "choice") return choiceField(option, choices, value);
    if (kind === "column" && !of && names.columns("").length) {
        return choiceField(option, names.columns(""), value);
    }
    const takesColumn = kind === "column" || kind === "expression";
    return typedField(option, () => {
        return kind === "table" ? names.tables : takesColumn ? names.columns(of) : choices;
    }, value);
}

/**
 * A labelled field for each option. Those that are neither needed nor given are folded away, but
 * for the first few. What it reads has the given options in their order, and then the new ones.
 * @param {Option[]} options
 * @param {Record<string, any>} values
 * @param {Names} names
 * @returns {Field}
 */
export function optionsField(options, values, names,
    {shown = FIELDS_AT_FIRST, more = "More options"} = {}) {
    const all = options.map((option, i) => {
        const {name, help, isRequired} = option;
        const field = fieldFor(option, values[name], names);
        field.node.querySelector("input, select, textarea")?.setAttribute("aria-label", name);
        const row = html("div",
            {class: "option", role: "group", "aria-label": name, "data-option": name,
                "data-required": isRequired ? "yes" : "no"},
            span("name", name, isRequired && span("bad", " *")), field.node,
            html("p", {class: "quiet"}, help.replace(/`/g, "")));
        return {name, field, row, isShown: i < shown || isRequired || values[name] !== undefined};
    });
    const rowsOf = (/** @type {boolean} */ isShown) =>
        all.filter((one) => Boolean(one.isShown) === isShown).map(({row}) => row);
    const read = () => {
        const given = new Map(all.map(({name, field}) => [name, field.read()]));
        const keys = new Set([...Object.keys(values).filter((key) => given.has(key)),
            ...given.keys()]);
        return Object.fromEntries([...keys].map((key) => [key, given.get(key)])
            .filter(([, value]) => value !== undefined));
    };
    const folded = rowsOf(false).length > 0 &&
        html("details", {}, html("summary", {}, more), rowsOf(false));
    return {node: html("div", {}, rowsOf(true), folded), read};
}
