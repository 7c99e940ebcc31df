// The list of the steps. While a row is lit, it is also that row's path.
import {button, html, rebuild, refill, span} from "../dom.js";
import {choose} from "../light.js";
import {diffAt} from "../run/marks.js";
import {needsAttention} from "../served/corrections.js";
import {shownDiff, shownRun, state, watch} from "../store.js";
import {counted, figure} from "../words.js";
import {CORRECTIONS, listedSteps, optionsView, placeLink, shownStep, stepName} from "./names.js";
import {stopDescriber} from "./stops.js";

/** @param {import("./names.js").Listed} listed */
function tagsView({id, step}) {
    const hasFailed = shownRun()?.failedStep === id;
    if (!step) return span("tags", hasFailed ? span("tag bad", "failed") : span("tag", "not run"));
    /** @type {(kind: import("../run/types.js").NoteKind, tone: string, verb: string) => any} */
    const count = (kind, tone, verb) =>
        Boolean(step[kind]?.count) && span(`tag ${tone}`,
            `${figure(step[kind]?.count || 0)} ${verb}`);
    return span("tags",
        hasFailed && span("tag bad", "failed"),
        diffAt(shownDiff(), step) && span("tag changed", "differs"),
        step.isEdited && span("tag warn", "edited"),
        step.doubtCount > 0 && span("tag bad", "in doubt"),
        step.warningCount > 0 && span("tag warn", "warning"),
        step.messages.some((message) => message.isUnexpected) && span("tag bad", "unexpected"),
        count("failed", "bad", "failed"), count("fixed", "warn", "corrected"),
        count("blanked", "warn", "blanked"), count("dropped", "", "dropped"));
}

/** @param {import("./names.js").Listed} listed */
function stepItem(listed) {
    const {id, step} = listed;
    const link = placeLink(id, span("name", stepName(listed)),
        tagsView(listed),
        span("rows", step && counted(step.rowCount, "row")), optionsView(listed));
    return html("li", {class: step?.table ? "" : "reads", "data-step": id}, link);
}

function correctionsItem() {
    const all = state.corrections?.all || [];
    const stale = all.filter(needsAttention).length;
    return all.length > 0 && html("li", {class: "aside", "data-step": CORRECTIONS},
        placeLink(CORRECTIONS, span("name", span("id", "Corrections")),
            span("tags", stale > 0 && span("tag bad", `${figure(stale)} not applied`)),
            span("rows", figure(all.length))));
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} heading
 */
function showPath(list, heading) {
    const {lit} = state;
    const describe = lit && stopDescriber(lit);
    const steps = new Map(listedSteps().map(({id, step}) => [id, step]));
    for (const item of list.querySelectorAll("li")) {
        const step = steps.get(item.dataset.step || "");
        const stop = describe && step && describe(step);
        item.querySelector(".stop")?.remove();
        if (stop) item.append(stop);
    }
    const title = lit ? `Path of _row ${lit.number} in ${lit.step.id}` : "Steps";
    refill(heading, html("h2", {title}, title),
        lit && button("Close", () => choose(undefined), {title: "Key: Escape"}),
        lit && !lit.path.size && html("p", {class: "quiet"}, "That row is not here."),
        lit?.isThinned && html("p", {class: "quiet"},
            "Where very many rows meet or part, only the first are followed here. ",
            "decant trace follows them all."));
}

export function railView() {
    const heading = html("header", {"aria-live": "polite"});
    const list = html("ol");
    const steps = () => [shownRun(), shownDiff(), state.job, state.corrections, state.place.run];
    watch(steps, () => rebuild(list, listedSteps().map(stepItem), correctionsItem()));
    watch(() => [...steps(), state.lit], () => showPath(list, heading));
    watch(() => [...steps(), state.lit, state.place.at], () => {
        const at = state.place.at === CORRECTIONS ? CORRECTIONS : shownStep()?.id;
        for (const item of list.querySelectorAll("li")) {
            item.setAttribute("aria-current", String(item.dataset.step === at));
        }
        list.querySelector("[aria-current=true]")?.scrollIntoView({block: "nearest"});
    });
    return html("nav", {id: "rail", "aria-label": "Steps"}, heading, list);
}
