// The step that is shown: its heading, its tables as tabs, and its picture.
import {button, html, notice, rebuild, refill, span} from "../dom.js";
import {diffAt} from "../run/marks.js";
import {NOTE_KINDS, tableStepOf} from "../run/run.js";
import {correctionsSheet} from "../served/corrections.js";
import {liveNotices} from "../served/live.js";
import {stepButtons} from "../steps/buttons.js";
import {go, shownDiff, shownRun, state, watch} from "../store.js";
import {changesSheet, noteSheet, tableSheet} from "../table/sheets.js";
import {TableView} from "../table/table.js";
import {figure} from "../words.js";
import {stepChangesView} from "./changes.js";
import {CORRECTIONS, isCurrent, optionsView, shownStep, stepName} from "./names.js";
import {runNotices, stepNotices} from "./notices.js";
import {pictureFollowsPath, pictureOf} from "./pictures.js";

/** @typedef {import("../run/run.js").Step} Step */

const NOTE_TITLES = {failed: "Failures", dropped: "Dropped", blanked: "Blanked",
    fixed: "Corrected"};

function showsCorrections() {
    return state.place.at === CORRECTIONS && Boolean(state.corrections?.all.length) &&
        !state.preview;
}

/** The step of the run that is on the screen, if any is. */
function stepOnScreen() {
    return showsCorrections() ? undefined : shownStep()?.step;
}

/**
 * @param {Step} step
 * @returns {{tab: string, title: string}[]}
 */
function tabsOf(step) {
    const table = tableStepOf(step);
    return [
        {tab: "", title: table && table !== step ? `Table of ${table.id}` : "Table"},
        ...step.picture || step.svg ? [{tab: "picture", title: "Picture"}] : [],
        ...NOTE_KINDS.filter((kind) => step[kind]?.count).map((kind) => {
            return {tab: kind, title: `${NOTE_TITLES[kind]} (${figure(step[kind]?.count || 0)})`};
        }),
        ...diffAt(shownDiff(), step) ? [{tab: "changes", title: "Changes"}] : [],
    ];
}

/** @param {Step | undefined} step */
function tabOf(step) {
    return (step && tabsOf(step).find(({tab}) => tab === state.place.tab)?.tab) || "";
}

function shownSheet() {
    if (showsCorrections() && state.corrections) return correctionsSheet(state.corrections);
    const step = stepOnScreen();
    const diff = shownDiff();
    const tab = tabOf(step);
    const note = NOTE_KINDS.find((kind) => kind === tab);
    const table = tableStepOf(step);
    if (!step) return undefined;
    if (note) return noteSheet(step, note);
    if (diff && tab === "changes") return changesSheet(step, diff);
    return table && tableSheet(table, {diff, reader: step, isEditable: isCurrent()});
}

function headingParts() {
    if (showsCorrections()) {
        return [html("h2", {}, "Corrections"), span("options quiet", state.corrections?.file)];
    }
    const listed = shownStep();
    return listed ? [html("h2", {}, stepName(listed)), optionsView(listed), stepButtons(listed)] :
        [];
}

function noticeParts() {
    const run = shownRun();
    const step = stepOnScreen();
    const changes = step && tabOf(step) === "changes" && diffAt(shownDiff(), step);
    return [
        ...liveNotices(),
        ...run ? runNotices(run) : [],
        ...step ? stepNotices(step) : [],
        changes && stepChangesView(changes, step),
        !step && !showsCorrections() && shownStep() &&
            notice("", "This step has not been run, so it has no table."),
    ];
}

function tabButtons() {
    const step = stepOnScreen();
    const tabs = step ? tabsOf(step) : [];
    return tabs.map(({tab, title}) => button(title, () => go({tab}, true),
        {class: "tab", "data-tab": tab || "table", "aria-pressed": String(tab === tabOf(step))}));
}

/** It is painted again when the page has more rows, or a long sort has a new path. */
function pictureBox() {
    const node = html("div", {id: "picture"});
    watch(() => {
        const step = stepOnScreen();
        return [step, step?.rows.size, step && pictureFollowsPath(step) && state.lit];
    }, () => {
        const step = stepOnScreen();
        refill(node, step && pictureOf(step));
    });
    return node;
}

export function stepView() {
    const heading = html("header");
    const notices = html("div", {id: "notices"});
    const tabs = html("div", {id: "tabs", role: "group", "aria-label": "The step's tables"});
    const table = new TableView(tabs, pictureBox());
    const node = html("main", {}, heading, notices, table.node);
    const shown = () => [shownRun(), shownDiff(), state.job, state.corrections, state.place.at,
        state.place.tab, isCurrent()];
    watch(shown, () => {
        rebuild(heading, headingParts());
        rebuild(tabs, tabButtons());
        node.dataset.tab = tabOf(stepOnScreen());
    });
    watch(() => [...shown(), state.live?.problems, state.pane?.kind],
        () => rebuild(notices, noticeParts()));
    watch(() => [...shown(), state.settled], () => table.show(shownSheet()));
    return node;
}
