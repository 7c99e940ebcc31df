// The job's text, with its mistakes as they are typed, and the help for the stage at the caret.
import {actionButton, attempt, button, html, notice, problemView, rebuild, refill, selectOf, span,
    whenAtRest} from "../dom.js";
import {stageList} from "../steps/finder.js";
import {allStages} from "../steps/stages.js";
import {state, update, watch} from "../store.js";
import {counted} from "../words.js";
import {asTyped, checkTyped, copyNumber, keepTyped, saveTyped, setTyped} from "./job.js";
import {mistakeView} from "./live.js";
import {ask} from "./server.js";

/** @typedef {import("../dom.js").Problem} Problem */

const CHECK_REST_MILLISECONDS = 250;

/** What has been typed outlasts a reload, even with no server to keep it. */
function keepInTab() {
    const key = location.pathname;
    try {
        update({typed: JSON.parse(sessionStorage.getItem(key) || "null") || undefined});
    } catch (error) {
        // The browser keeps nothing for this page.
    }
    watch(() => [state.typed], () => {
        try {
            sessionStorage.setItem(key,
                JSON.stringify(state.typed ? {...state.typed, depth: 0} : null));
        } catch (error) {
            // The server still has a copy.
        }
    });
}

export class JobEditor {
    constructor() {
        /** @type {Problem[]} */
        this.typedMistakes = [];
        this.checks = Promise.resolve();
        this.helped = "";
        this.title = html("h2");
        this.text = html("textarea", {id: "job-text", wrap: "off", spellcheck: "false",
            autocapitalize: "off", "aria-label": "The job"});
        this.gutter = html("div", {class: "gutter", "aria-hidden": "true"});
        this.versions = selectOf([["", "Earlier versions"]],
            {id: "versions", "aria-label": "Bring back an earlier version"});
        this.stale = html("div", {id: "stale"});
        this.status = html("div", {class: "status", "aria-live": "polite"});
        this.mistakes = html("div", {class: "mistakes", "aria-live": "polite"});
        this.help = html("pre", {class: "help"});
        this.stages = html("details", {}, html("summary", {}, "Find a stage by what it does"));
        this.node = html("section", {id: "editor", "aria-label": "The job"},
            html("header", {}, this.title, this.versions, actionButton("Save", () => this.save(),
                {id: "save", class: "button main", title: "Key: Ctrl-S"})),
            html("div", {class: "source"}, this.gutter, this.text),
            this.stale, this.status, this.mistakes, this.stages, this.help);
        keepInTab();
        this.listen();
    }

    listen() {
        const {text} = this;
        text.addEventListener("input", () => setTyped(text.value));
        text.addEventListener("scroll", () => this.gutter.scrollTo(0, text.scrollTop));
        for (const name of ["keyup", "click"]) {
            text.addEventListener(name, () => this.followCaret());
        }
        this.node.addEventListener("keydown", (event) => {
            if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
            event.preventDefault();
            this.save();
        });
        this.versions.addEventListener("change",
            () => attempt(this.status, () => this.bringBack()));
        watch(() => [state.typed, state.job, state.live?.problems], () => this.draw());
        watch(() => [state.job?.serial, state.typed?.number, state.pane],
            () => this.listVersions());
        // One at a time, so that the copy is of the last text.
        watch(() => [state.typed], whenAtRest(CHECK_REST_MILLISECONDS, () => {
            this.checks = this.checks.then(() => attempt(this.status, () => this.check()));
        }));
    }

    /** @param {import("./pane.js").EditorPane} pane */
    open({line = 0, column = 1}) {
        const {text} = this;
        const lines = text.value.split("\n");
        const start = [...lines[line - 1] || ""].slice(0, column - 1).join("");
        const at = [...lines.slice(0, line - 1), start].join("\n").length;
        if (line) text.setSelectionRange(at, at);
        text.focus();
        if (line) text.scrollTop = ((line - 4) * text.scrollHeight) / lines.length;
        attempt(this.status, async () => {
            const stages = await allStages();
            if (this.stages.childElementCount === 1) {
                this.stages.append(stageList(stages, [], (stage) => {
                    this.stages.open = false;
                    refill(this.help, stage.help);
                }));
            }
            await this.followCaret();
        });
    }

    /** To the stage of the nearest step that starts at or above the caret. */
    async followCaret() {
        const {value, selectionStart} = this.text;
        const stages = new Map((await allStages().catch(() => [])).map((one) => [one.name, one]));
        const end = `${value}\n`.indexOf("\n", selectionStart);
        const name = [...value.slice(0, end).matchAll(/^\s*-[\s{]*([\w-]+)/gm)]
            .map((match) => match[1]).filter((word) => stages.has(word)).pop() || "";
        if (name !== this.helped) refill(this.help, stages.get(name)?.help);
        this.helped = name;
    }

    async check() {
        const {typed} = state;
        const {mistakes, unkept} = typed ? await checkTyped(typed) :
            {mistakes: [], unkept: undefined};
        this.typedMistakes = mistakes;
        this.status.querySelector(".unkept")?.remove();
        if (unkept) {
            this.status.append(html("div", {class: "unkept"},
                problemView(unkept,
                    html("strong", {}, "What you have typed is only in this tab."))));
        }
        this.draw();
        this.listVersions();
    }

    draw() {
        const {text} = this;
        const {typed, job, live} = state;
        const wanted = typed ? typed.text : asTyped(job?.text || "");
        if (text.value !== wanted) {
            const {selectionStart, scrollTop} = text;
            text.value = wanted;
            text.setSelectionRange(selectionStart, selectionStart);
            text.scrollTop = scrollTop;
        }
        text.readOnly = !job;
        const mistakes = typed ? this.typedMistakes :
            (live?.problems?.errors || []).filter(({line}) => line);
        const wrong = new Set(mistakes.map(({line}) => line));
        refill(this.title, job?.name, typed && span("quiet", " · not saved"));
        refill(this.gutter, wanted.split("\n").map((_, i) => {
            return html("div", {class: wrong.has(i + 1) ? "wrong" : ""}, String(i + 1));
        }));
        this.gutter.scrollTo(0, text.scrollTop);
        rebuild(this.mistakes, mistakes.map(mistakeView));
        const isStale = Boolean(typed && job && typed.base.version !== job.version);
        if (isStale !== this.stale.hasChildNodes()) refill(this.stale, isStale && this.staleView());
    }

    staleView() {
        const takeOther = () => attempt(this.status, async () => {
            await keepTyped();
            update({typed: undefined});
            refill(this.status);
        });
        return notice("warn", "The file has changed on disk since you began to type.",
            html("p", {class: "buttons"},
                button("Merge with mine", () => attempt(this.status, () => this.merge()),
                    {id: "merge"}),
                actionButton("Take the one on disk", takeOther, {id: "take-other"})));
    }

    /** The result is left for the user to look at, and to save. */
    async merge() {
        await keepTyped();
        const {typed} = state;
        const job = await ask("job");
        if (!typed) return;
        const {text, clashes} = await ask("merge", {}, JSON.stringify(
            {base: asTyped(typed.base.text), mine: typed.text, theirs: asTyped(job.text)}));
        if (state.typed !== typed) return;
        const base = {text: job.text, version: job.version};
        update({job, typed: {text, base, number: copyNumber(), depth: state.depth}});
        refill(this.status, notice("warn", "The changes on disk are now merged with yours. ",
            clashes > 0 && `In ${counted(clashes, "place")} both changed the same lines. Yours ` +
                "stand, and the others are comments that start with “On disk”. ",
            "Look at the result, and save it."));
    }

    save() {
        refill(this.status);
        return attempt(this.status, () => saveTyped().catch((problem) => {
            if (!problem.isConflict) throw problem;
            return this.merge();
        }));
    }

    async listVersions() {
        if (state.pane?.kind !== "editor") return;
        /** @type {{name: string, seconds: number, isTyped: boolean}[]} */
        const all = await ask("versions").catch(() => []);
        if (document.activeElement === this.versions) return;
        /** @type {[string, string][]} */
        const choices = all.map(({name, seconds, isTyped}) => {
            const time = new Date(seconds * 1000).toLocaleString();
            return [name, `${time}, ${isTyped ? "typed" : "saved"}`];
        });
        refill(this.versions, [...selectOf([["", "Earlier versions"], ...choices]).options]);
        this.versions.value = "";
    }

    async bringBack() {
        const name = this.versions.value;
        this.versions.value = "";
        const text = await ask("version", {name});
        await keepTyped();
        update({typed: undefined});
        setTyped(asTyped(text));
        this.text.focus();
    }
}
