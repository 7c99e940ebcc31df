// Lays the page out and starts it. A report holds its run; a page that holds none is served.
import {html, ignoreSecondClicks, isTyping, refill, span} from "./dom.js";
import {choose, chooseAsAddressSays, followChoices} from "./light.js";
import {runOf} from "./run/run.js";
import {liveStatus, liveTools, outcomeView} from "./served/bar.js";
import {followJob} from "./served/live.js";
import {paneView} from "./served/pane.js";
import {starterView} from "./served/starter.js";
import {followAddress, shownDiff, state, update, watch} from "./store.js";
import {comparisonView} from "./views/changes.js";
import {messagesView} from "./views/messages.js";
import {railView} from "./views/rail.js";
import {stepView} from "./views/step.js";
import {statusInWords, timeInWords} from "./words.js";

/** @param {import("./run/types.js").RunData} run */
function reportFacts(run) {
    const {status, folder, started = "", after, until, version} = run;
    const facts = [`run ${folder}`, timeInWords(started), after && `carried on after ${after}`,
        until && `stopped after ${until}`, `decant ${version}`];
    return [span(`tag ${status === "complete" ? "good" : "bad"}`, statusInWords(run)),
        html("p", {class: "quiet facts"}, facts.filter(Boolean).join(" · "))];
}

/** @param {import("./run/types.js").RunData | null} report */
function topView(report) {
    const title = html("h1");
    const comparison = span("comparison");
    watch(() => [state.run, state.job?.name, shownDiff()], () => {
        const diff = shownDiff();
        refill(title, state.run?.name ?? state.job?.name);
        refill(comparison, diff && comparisonView(diff, state.run?.name || ""));
    });
    return html("header", {id: "top"}, title, report ? reportFacts(report) : liveStatus(),
        comparison, !report && liveTools());
}

/** @param {KeyboardEvent} event */
function actOnKey(event) {
    const {key, target, altKey, ctrlKey, metaKey} = event;
    if (isTyping(event) || altKey || ctrlKey || metaKey) return;
    if (key === "Escape") choose(undefined);
    if (key.toLowerCase() === "p" && !(target instanceof HTMLTextAreaElement && !target.readOnly)) {
        const stop = document.querySelector("#rail li:has(.stop) a, #rail:not(:has(.stop)) a");
        /** @type {HTMLElement | null} */ (stop)?.focus();
    }
}

/** @type {import("./run/types.js").RunData | null} */
const report = JSON.parse(String(document.getElementById("run")?.textContent));

if (report) {
    update({run: runOf(report), diff: report.diff && {...report.diff, orders: report.orders}});
    chooseAsAddressSays();
}
followChoices();
document.body.append(html("div", {id: "page"}, topView(report),
    html("div", {id: "work"}, messagesView(), railView(), stepView(), !report && starterView()),
    !report && [paneView(), outcomeView()]));
document.addEventListener("keydown", actOnKey);
ignoreSecondClicks();
followAddress(chooseAsAddressSays);
if (!report) followJob();
