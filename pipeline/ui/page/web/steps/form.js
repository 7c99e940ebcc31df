// A step's form. The page shows what the job would give with it, until it is kept or given up.
import {actionButton, attempt, button, html, notice, problemView, refill,
    whenAtRest} from "../dom.js";
import {columnsOf, runOf, stepNamed, tableStepOf} from "../run/run.js";
import {changeStep} from "../served/job.js";
import {ask} from "../served/server.js";
import {go, state, update, watch} from "../store.js";
import {optionsField} from "./fields.js";
import {allStages} from "./stages.js";

/** @typedef {import("../served/pane.js").FormPane} FormPane */
/** @typedef {import("./stages.js").Option} Option */

const PREVIEW_REST_MILLISECONDS = 200;

/** @type {Option[]}  What any step may have, beside its stage. */
const STEP_KEYS = [
    {name: "on_error", kind: "choice", choices: ["fail", "blank", "drop"],
        help: "what a bad cell does: fail the run, give a blank, or drop its row"},
    {name: "from", kind: "table", help: "the table to read, if it is not the one before"},
    {name: "id", kind: "name", help: "a name for the step, and for its file"},
    {name: "key", kind: "name", isMany: true, help: "the columns that identify a row"},
    {name: "allow", kind: "text", isMany: true, help: "the ids of doubts and warnings to accept"},
];

/** @param {string} id */
function stepAsWritten(id) {
    const {stage, entry} = state.job?.steps?.find((step) => step.id === id) || {};
    return JSON.stringify([stage, entry]);
}

class StepForm {
    /**
     * @param {FormPane} pane
     * @param {import("./stages.js").Stage} stage
     */
    constructor(pane, stage) {
        this.pane = pane;
        this.version = state.job?.version || "";
        this.seen = stepAsWritten(pane.step);
        this.asking = new AbortController();
        const steps = state.job?.steps || [];
        const index = steps.findIndex(({id}) => id === pane.step);
        const isNew = pane.action === "insert";
        const source = isNew ? pane.step : steps[index]?.from;
        /** @type {import("./fields.js").Names} */
        const names = {
            tables: steps.filter(({number}, i) => !number || i < index + +isNew).map(({id}) => id),
            columns: (of) => {
                const id = of ? this.options.read()[of] : source;
                const table = stepNamed(state.preview, of && id) || stepNamed(state.run, id);
                return columnsOf(tableStepOf(table)).slice(1).map(({name}) => name);
            },
        };
        this.given = pane.entry[stage.name];
        this.known = new Set(stage.options.map(({name}) => name));
        /** @type {import("./fields.js").Field} */
        this.options = optionsField(stage.options, this.given, names);
        this.keys = optionsField(STEP_KEYS, pane.entry, names, {shown: 0, more: "For the step"});
        this.status = html("div", {class: "status", "aria-live": "polite"});
        this.keep = actionButton("Keep", () => this.save(),
            {id: "keep-step", class: "button main"});
        this.keep.disabled = true;
        const strays = Object.keys(this.given).filter((name) => !this.known.has(name));
        this.node = html("div", {class: "form"},
            html("div", {class: "fields"}, html("p", {}, stage.summary),
                strays.length > 0 && notice("warn",
                    `The stage has no option ${strays.join(" or ")}, so Keep leaves that out.`),
                this.options.node, this.keys.node,
                html("details", {}, html("summary", {}, "Help and an example"),
                    html("pre", {class: "help"}, stage.help))),
            this.status,
            html("p", {class: "buttons"}, this.keep,
                button(pane.back ? "Another stage" : "Cancel", () => update({pane: pane.back}))));
        const previewSoon = whenAtRest(PREVIEW_REST_MILLISECONDS, () => this.preview());
        this.node.addEventListener("input", () => {
            this.keep.disabled = true; // until its result has been seen
            this.asking.abort();
            previewSoon();
        });
        this.node.addEventListener("keydown", ({key, target}) => {
            if (key === "Enter" && target instanceof HTMLInputElement) this.keep.click();
        });
    }

    /** The form outlives a change to the job, unless that changed its own step. */
    followJob() {
        const version = state.job?.version || "";
        if (version === this.version) return;
        this.keep.disabled = true;
        if (stepAsWritten(this.pane.step) === this.seen) {
            this.version = version;
            this.preview();
        } else {
            refill(this.status, notice("warn", `The step ${this.pane.step} has been changed ` +
                "elsewhere. Cancel, and open the form again."));
        }
    }

    get entry() {
        return {[this.pane.stage]: this.options.read(), ...this.keys.read()};
    }

    async preview() {
        const {pane} = this;
        if (state.pane !== pane) return;
        const {version} = this;
        const {signal} = this.asking = new AbortController();
        const answer = await ask("preview", {action: pane.action, step: pane.step, version},
            JSON.stringify(this.entry), signal).catch((problem) => ({mistakes: [problem]}));
        if (signal.aborted || state.pane !== pane) return;
        const {step, mistakes, laterMistakes = [], run} = answer;
        this.keep.disabled = mistakes.length > 0;
        refill(this.status, mistakes.map((/** @type {unknown} */ mistake) => problemView(mistake)),
            laterMistakes.length > 0 &&
                notice("warn", `A later step will need mending: ${laterMistakes[0].message}`),
            !run && !mistakes.length &&
                notice("warn", "There is no preview, since it would start a program."));
        update({preview: run && runOf(run)});
        go({at: run ? step : pane.step, tab: ""});
    }

    async save() {
        const {pane} = this;
        this.keep.disabled = true;
        const isKept = await changeStep(pane.action, pane.step, this.entry, this.version);
        this.keep.disabled = Boolean(isKept);
        if (isKept && state.pane === pane) update({pane: undefined, preview: undefined});
    }
}

/** @param {FormPane} pane */
export function formView(pane) {
    const body = html("div", {class: "body"});
    attempt(body, async () => {
        const stage = (await allStages()).find(({name}) => name === pane.stage);
        if (!stage) return;
        const form = new StepForm(pane, stage);
        refill(body, form.node);
        watch(() => [state.job?.version, state.waiting],
            () => state.pane === pane && !state.waiting && form.followJob());
        const fields =
            /** @type {HTMLInputElement[]} */ ([...body.querySelectorAll("input, select")]);
        const shown = fields.filter((field) => !field.closest("details:not([open])"));
        const empty = shown.filter(({value}) => !value);
        (empty.find((field) => field.closest("[data-required=yes]")) || empty[0] ||
            shown[0])?.focus();
        await form.preview();
    });
    const title = pane.action === "insert" ? `${pane.stage}, after ${pane.step}` : pane.step;
    return html("section", {id: "form"}, html("header", {}, html("h2", {}, title)), body);
}
