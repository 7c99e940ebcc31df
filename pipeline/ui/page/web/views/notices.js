// What is wrong with a run, or with the step that is shown, and buttons that lead to a cure.
import {actionButton, button, html, leftOut, notice, problemView} from "../dom.js";
import {choose} from "../light.js";
import {tableOfDoubt} from "../run/marks.js";
import {change, changeStep} from "../served/job.js";
import {go, state} from "../store.js";
import {counted, shortened} from "../words.js";
import {CORRECTIONS, isCurrent, listedSteps, showStep, stepLink} from "./names.js";

/** @typedef {import("../run/run.js").Run} Run */
/** @typedef {import("../run/run.js").Step} Step */
/** @typedef {import("../run/marks.js").RaisedDoubt} RaisedDoubt */

/**
 * @param {Step} step
 * @param {string} number
 * @param {string | undefined} column
 */
function showCellButton(step, number, column) {
    return button(`Show the ${column === undefined ? "row" : "cell"}`, () => {
        go({[`filter.${step.id}`]: ""});
        showStep(step.id);
        choose({step, number});
        document.dispatchEvent(new CustomEvent("point", {detail: {step, number, column}}));
    });
}

/** @param {RaisedDoubt} raised */
function settlingButtons({step, doubt}) {
    const about = {run: state.run?.number || 0, step: step?.id || "", doubt: doubt.index};
    return doubt.ways.map((label, way) => actionButton(label,
        () => change("settle", {...about, way})));
}

/**
 * @param {RaisedDoubt} raised
 * @param {boolean} isAtCell
 */
export function doubtView(raised, isAtCell = false) {
    const {step, doubt: {id, message, remedy, number = "", column}} = raised;
    const table = tableOfDoubt(raised);
    const ways = isCurrent() ? settlingButtons(raised) : [];
    const isListed = id === "correction" && Boolean(state.corrections?.all.length);
    const lead = html("p", {}, html("strong", {}, "In doubt"), step && [" at ", stepLink(step)],
        id && html("code", {class: "quiet"}, ` doubt[${id}]`));
    return problemView({message, hint: ways.length > 1 || isListed ? "" : remedy}, lead, ways,
        isListed && button("Show the corrections", () => showStep(CORRECTIONS)),
        table && !isAtCell && showCellButton(table, number, column));
}

/** @param {Run} run */
function failureView({steps, failedStep, failure = "", failureDetail, failureHint, badCell}) {
    const table = badCell && steps[badCell.index];
    const written = listedSteps().find(({id}) => id === failedStep)?.written;
    const goOn = (/** @type {string} */ label, /** @type {string} */ choice) => table &&
        written?.entry && actionButton(label, () => {
        changeStep("change", written.id, {...written.entry, on_error: choice});
    });
    const cure = table && isCurrent() && "Type over the cell to correct it.";
    return problemView(
        {message: failure, detail: failureDetail,
            hint: [failureHint, cure].filter(Boolean).join("\n")},
        html("strong", {}, "The run failed", failedStep && ` at ${failedStep}`, "."),
        table && showCellButton(table, badCell.number, badCell.column),
        goOn("Leave such cells blank", "blank"), goOn("Drop such rows", "drop"));
}

/** @param {Step} step */
function checkView(step) {
    const [first] = step.entries.failed;
    return step.failed && notice("bad", html("strong", {}, "A check failed at "), stepLink(step),
        `: ${counted(step.failed.count, "failure")}. `,
        first && html("code", {}, shortened(first.rule, 80)), " ",
        button("Show them", () => showStep(step.id, "failed")));
}

/** @param {Run} run */
function sampleView({sample, steps, stepCount, number}) {
    const lacksSteps = steps.length < stepCount &&
        `It has ${steps.length} of ${counted(stepCount, "step")}. `;
    if (number || state.preview) {
        return lacksSteps && notice("warn", "This page is full. ", lacksSteps);
    }
    return sample && notice("warn sample",
        html("strong", {}, "This page holds a sample of the run. "),
        sample.rows === 0 ? "It has none of the rows. " :
            `It has the first ${counted(sample.rows, "row")} of each table, and of those that ` +
            "failed, were corrected or differ, with their paths. ",
        `Tables stop at ${counted(sample.columns, "column")}, and cells at `,
        `${counted(sample.bytes, "byte")}. `, lacksSteps,
        "To reach every row, give the job to ", html("code", {}, "decant serve"), ".");
}

/**
 * These stay in view whichever step is shown.
 * @param {Run} run
 */
export function runNotices(run) {
    const doubts = run.steps.flatMap((step) => step.doubts.map((doubt) => ({step, doubt})));
    const count = run.steps.reduce((sum, {doubtCount}) => sum + doubtCount, 0);
    return [
        run.status === "failed" && failureView(run),
        ...run.doubts.map((doubt) => doubtView({step: undefined, doubt})),
        ...doubts.map((raised) => doubtView(raised)),
        leftOut(count - doubts.length, "doubt"),
        ...run.steps.map(checkView),
        sampleView(run),
    ];
}

/** @param {Step} step */
export function stepNotices(step) {
    return [
        ...step.warnings.map((warning) => notice("warn", warning)),
        leftOut(step.warningCount - step.warnings.length, "warning"),
        step.table?.isAltered && notice("warn",
            "This table was edited after the run. Later steps did not see it as it is here."),
        step.lacksSvg &&
            notice("warn", "The step's drawing is left out: it is too large for this page."),
    ];
}
