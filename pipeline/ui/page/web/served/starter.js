// A job that has no text yet is started from a table that is pasted.
import {actionButton, html} from "../dom.js";
import {state, watch} from "../store.js";
import {change} from "./job.js";

export function starterView() {
    const table = html("textarea", {wrap: "off", spellcheck: "false", "aria-label": "The table"});
    const header = html("input", {type: "checkbox", checked: "checked"});
    const start = () => table.value.trim() && change("start", {header: +header.checked},
        table.value);
    const node = html("section", {id: "starter"}, html("h2", {}, "Paste a table"),
        html("p", {class: "quiet"}, "Copy cells from a spreadsheet, or type lines with commas. ",
            "They are saved as a file, beside a job that reads it."),
        table,
        html("p", {class: "buttons"}, actionButton("Start", start, {class: "button main"}),
            html("label", {}, header, " The first row has the names of the columns")));
    watch(() => [Boolean(state.job && !state.job.text.trim())], () => {
        node.hidden = !state.job || state.job.text.trim() !== "";
        if (!node.hidden && !state.pane) table.focus();
    });
    return node;
}
