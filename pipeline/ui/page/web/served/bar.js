// The top and the bottom of a served page: how the run stands, the history, and what came of the
// last change.
import {actionButton, button, html, isTyping, labelled, problemView, rebuild, refill, selectOf,
    span}
    from "../dom.js";
import {go, state, update, watch} from "../store.js";
import {afterEdits} from "../table/edits.js";
import {CORRECTIONS, showStep} from "../views/names.js";
import {STATUS_WORDS, statusInWords, timeInWords} from "../words.js";
import {redo, redoLabel, undo, undoLabel} from "./job.js";

export function liveStatus() {
    const words = html("p", {id: "live-status", "aria-live": "polite"});
    const bar = html("progress", {max: 100, "aria-label": "Progress of the run"});
    watch(() => [state.live, state.run, state.preview, state.waiting > 0, state.job], () => {
        const {isRunning = true, progress, problems, runs, newest} = state.live || {};
        const status = runs?.find(({number}) => number === newest)?.status;
        const shown = state.run?.number;
        const isBroken = problems && !problems.hasRun;
        const isEarlier = isBroken || (state.place.run && shown !== newest);
        const earlier = shown && isEarlier ? `. This is run ${shown}` : "";
        const isBusy = isRunning || state.waiting > 0 || (!isEarlier && status && shown !== newest);
        const outcome = status &&
            (state.run && shown === newest ? statusInWords(state.run) : STATUS_WORDS[status]);
        const text = state.preview ? "A preview: nothing is kept yet" :
            state.job && !state.job.text.trim() ? "Not started" :
                isBusy ? `Running${progress ? ` ${progress.step}` : ""}…` :
                    isBroken || !outcome ? `The job did not run${earlier}` :
                        `Run ${newest}: ${outcome.toLowerCase()}${earlier}`;
        if (words.textContent !== text) refill(words, text);
        words.className = state.preview || isBusy ? "quiet" :
            !isEarlier && status === "complete" ? "good" : "bad";
        bar.hidden = !isRunning || !progress;
        bar.value = progress?.percent || 0;
    });
    return [words, bar];
}

/**
 * @param {"run" | "against"} key
 * @param {[string, string][]} first
 */
function runChoice(key, first) {
    const node = html("select", {id: `which-${key}`});
    node.addEventListener("change", () => {
        go({[key]: node.value});
        update({outcome: key === "run" && node.value ?
            {notes: ["Only the newest run can be edited."]} : undefined});
    });
    watch(() => [state.live?.runs, state.place[key]], () => {
        /** @type {[string, string][]} */
        const runs = (state.live?.runs || []).map(({number, status, started}) => {
            const remark = status === "complete" ? "" : ` · ${STATUS_WORDS[status].toLowerCase()}`;
            return [String(number), `${number} · ${timeInWords(started)}${remark}`];
        });
        refill(node, [...selectOf([...first, ...runs]).options]);
        node.value = state.place[key] || "";
        node.selectedIndex = Math.max(node.selectedIndex, 0);
    });
    return node;
}

function historyButtons() {
    const back = actionButton("Undo", () => afterEdits(undo), {id: "undo"});
    const forth = actionButton("Redo", () => afterEdits(redo), {id: "redo"});
    watch(() => [undoLabel(), redoLabel(), state.waiting > 0], () => {
        back.disabled = !undoLabel() && !state.waiting;
        forth.disabled = !redoLabel();
        back.title = `Undo: ${undoLabel() || "nothing"}. Key: Ctrl-Z`;
        forth.title = `Redo: ${redoLabel() || "nothing"}. Key: Ctrl-Shift-Z`;
    });
    document.addEventListener("keydown", (event) => {
        const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
        const {target} = event;
        const isEmpty = target instanceof HTMLTextAreaElement && !target.value &&
            target.closest("#starter");
        if ((isTyping(event) && !isEmpty) || (key !== "z" && key !== "y")) return;
        event.preventDefault();
        if (target instanceof HTMLElement) {
            target.blur(); // which ends a new row, as a click on the button would
            target.focus({preventScroll: true});
        }
        afterEdits(key === "y" || event.shiftKey ? redo : undo);
    });
    return [back, forth];
}

export function liveTools() {
    const lock = span("tag warn", "read-only");
    watch(() => [state.job], () => lock.hidden = !state.job?.isReadOnly);
    const toggle = () =>
        update({pane: state.pane?.kind === "editor" ? undefined : {kind: "editor"}});
    const edit = button("", toggle, {id: "edit-job"});
    watch(() => [Boolean(state.typed)],
        () => refill(edit, state.typed ? "Edit job •" : "Edit job"));
    return [
        span("runs", labelled("Show", runChoice("run", [["", "the newest"]])),
            labelled("against",
                runChoice("against", [["", "the run before"], ["none", "nothing"]]))),
        span("buttons", lock, historyButtons(), edit),
    ];
}

/** @param {import("../table/edits.js").Edits} edits */
function unrecordedView(edits) {
    return problemView(edits.problem,
        html("strong", {}, "What you typed into the table has not been recorded."),
        actionButton("Try again", () => edits.record()),
            button("Discard it", () => edits.discard()));
}

export function outcomeView() {
    const node = html("footer", {id: "outcome", "aria-live": "polite"});
    watch(() => [state.outcome, state.edits], () => {
        const {notes, warnings, problem, hasCorrected} = state.outcome || {};
        const close = button("Close", () => update({outcome: undefined}));
        const words = [...hasCorrected ? ["Recorded as a correction."] : [],
            ...notes || []].join(" ");
        rebuild(node, state.edits.filter((edits) => edits.problem).map(unrecordedView),
            problem && problemView(problem, html("strong", {}, "That was not done."), close),
            warnings?.map((warning) => html("p", {class: "warn"}, warning)),
            words && html("p", {class: "quiet"}, words, " ", hasCorrected &&
                button("Add a note", () => showStep(CORRECTIONS), {class: "more"})));
    });
    addEventListener("beforeunload", (event) => {
        const isInTable = state.edits.some((edits) => edits.problem || edits.open || edits.isInUse);
        if (state.typed || state.waiting || isInTable) event.preventDefault();
    });
    return node;
}
