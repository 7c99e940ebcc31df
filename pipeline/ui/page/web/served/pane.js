// The pane beside the table, which holds one thing at a time.
import {button, html, refill} from "../dom.js";
import {finderView} from "../steps/finder.js";
import {formView} from "../steps/form.js";
import {suggestionsView} from "../steps/suggestions.js";
import {go, state, update, watch} from "../store.js";
import {JobEditor} from "./editor.js";

/**
 * @typedef {{kind: "editor", line?: number, column?: number}} EditorPane
 * @typedef {{kind: "finder", after: string, column?: string}} FinderPane
 * @typedef {{kind: "suggestions", step: import("../run/run.js").Step}} SuggestionsPane
 *
 * @typedef {object} FormPane
 * @property {"form"} kind
 * @property {"insert" | "change"} action
 * @property {string} step  That is changed, or that the new one is to follow.
 * @property {string} stage
 * @property {Record<string, any>} entry
 * @property {FinderPane} [back]
 *
 * @typedef {EditorPane | FinderPane | FormPane | SuggestionsPane} Pane
 */

export function paneView() {
    const node = html("aside", {id: "pane"});
    const editor = new JobEditor();
    const close = () => update({pane: undefined});
    node.addEventListener("keydown", ({key}) => {
        if (key === "Escape" && state.pane?.kind !== "editor") close();
    });
    if (state.place.job) update({pane: {kind: "editor"}});
    /** @type {Pane | undefined} */
    let last;
    watch(() => [state.pane], () => {
        const {pane} = state;
        if (state.preview && last?.kind === "form") go({at: last.step});
        last = pane;
        node.hidden = !pane;
        update({preview: undefined});
        go({job: pane?.kind === "editor" ? "open" : ""});
        if (!pane) return refill(node);
        const view = pane.kind === "editor" ? editor.node : pane.kind === "finder" ?
            finderView(pane) :
            pane.kind === "form" ? formView(pane) : suggestionsView(pane.step);
        if (!node.contains(view)) refill(node, view, button("Close", close, {id: "close-pane"}));
        if (pane.kind === "editor") return editor.open(pane);
        return view.querySelector("input")?.focus();
    });
    return node;
}
