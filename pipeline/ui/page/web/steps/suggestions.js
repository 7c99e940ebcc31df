// What `suggest` finds in a step's table, each with a button that makes it steps of the job.
import {actionButton, attempt, button, html, refill, span} from "../dom.js";
import {appendSteps} from "../served/job.js";
import {askAbout} from "../served/server.js";
import {update} from "../store.js";
import {shortened} from "../words.js";

/**
 * As `decant suggest --format json` gives one.
 * @typedef {object} Suggestion
 * @property {number} score
 * @property {string} verdict
 * @property {string} spaced
 * @property {string[]} guesses
 * @property {string} recipe
 * @property {string} steps
 */

/** @param {import("../run/run.js").Step} step */
export function suggestionsView(step) {
    const body = html("div", {}, html("p", {class: "quiet"}, "Searching…"));
    const add = async (/** @type {string} */ steps) => {
        if (await appendSteps(step.id, steps)) update({pane: undefined});
    };
    attempt(body, async () => {
        /** @type {Suggestion[]} */
        const all = await askAbout("suggestions", step, {});
        const items = all.map(({score, verdict, spaced, guesses, recipe, steps}) => html("li", {},
            html("code", {}, shortened(spaced, 200)),
            guesses.length > 0 && html("p", {class: "quiet"}, `Guess: ${guesses.join(", or ")}`),
            html("p", {class: "quiet"}, recipe),
            html("p", {class: "buttons"},
                span(`tag ${verdict === "strong" ? "good" : ""}`, `${verdict} ${score.toFixed(1)}`),
                actionButton("Add to job", () => add(steps), {title: steps}))));
        const list = () => refill(body, html("ol", {class: "suggestions"}, items));
        const say = (/** @type {string} */ words) => html("p", {class: "quiet"}, words);
        if (!all.length) {
            refill(body, say("No way to get three or more letters from this table fits."));
        } else if (all[0].verdict === "noise") {
            const anyway = button("Show the best of it", list);
            refill(body, say("Nothing stands out from noise."), anyway);
        } else {
            list();
        }
    });
    return html("section", {}, html("header", {}, html("h2", {}, `Messages in ${step.id}`)), body);
}
