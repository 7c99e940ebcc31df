// What differs from the run that the shown one is compared with.
import {html, leftOut, span} from "../dom.js";
import {counted} from "../words.js";
import {sizeOfLetters} from "./messages.js";
import {optionFacts, showStep} from "./names.js";

/** @typedef {import("../run/types.js").Diff} Diff */

const CHANGE_TAGS = new Map([["added", "good"], ["removed", "bad"], ["changed", "changed"]]);

/** @param {import("../run/types.js").MessageDiff} message */
function messageDiffView({label, before, after, isCut}) {
    const size = sizeOfLetters(before.join("").length > after.join("").length ?
        before.join("") : after.join(""));
    /** @type {(name: string, stretches: string[], tag: "del" | "ins") => Element} */
    const line = (name, stretches, tag) => html("div", {class: "message"},
        html("p", {class: "label quiet"}, `${label} ${name}`),
        html("p", {class: `letters ${size}`},
            stretches.map((text, i) => (i % 2 && text ? html(tag, {}, text) : text))));
    return html("div", {}, line("before", before, "del"), line("now", after, "ins"),
        isCut && html("p", {class: "remark quiet"}, "Only their starts are here."));
}

/**
 * All but the rows, which are a table of their own.
 * @param {import("../run/types.js").StepDiff} diff
 * @param {import("../run/run.js").Step} step
 */
export function stepChangesView({cause, counts, oldOptions, messages, messageCount}, step) {
    const tags = counts.map(({count, noun, change}) => {
        return span(`tag ${CHANGE_TAGS.get(change) || ""}`, `${counted(count, noun)} ${change}`);
    });
    return html("div", {class: "changes"},
        html("p", {class: "tags"}, span("cause quiet", cause), tags),
        oldOptions !== undefined && [
            span("options", span("stage", "was"), optionFacts(oldOptions)),
            span("options", span("stage", "now"), optionFacts(step.options)),
        ],
        messages.map(messageDiffView), leftOut(messageCount - messages.length, "message"));
}

/**
 * One line, which leads to the first difference.
 * @param {Diff} diff
 * @param {string} ownName
 */
export function comparisonView({name, folder, steps, count}, ownName) {
    const first = steps.find(({index}) => index !== undefined);
    const gone = steps.filter(({index}) => index === undefined).map(({id}) => id).join(", ");
    const other = `run ${folder}${name === ownName ? "" : ` of ${name}`}`;
    const words = count ? `${counted(count, "step")} ${count === 1 ? "differs" : "differ"} from` :
        "The same as";
    const node = html("button", {id: "comparison", type: "button", class: "more"},
        `${words} ${other}`, gone && `, which had ${gone}`);
    node.disabled = !first;
    node.addEventListener("click", () => first && showStep(first.id, "changes"));
    return node;
}
