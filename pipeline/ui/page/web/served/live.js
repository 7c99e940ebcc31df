// A served page follows its job: it keeps asking how the run stands, and shows each new one.
import {button, notice, problemView} from "../dom.js";
import {chooseAsAddressSays} from "../light.js";
import {runOf, stepNamed} from "../run/run.js";
import {go, state, update, watch} from "../store.js";
import {settledEdits} from "../table/edits.js";
import {ask} from "./server.js";

/** @typedef {import("../dom.js").Problem} Problem */
/** @typedef {import("../run/run.js").Run} Run */

/**
 * As live_run.c writes them.
 * @typedef {{number: number, status: Run["status"], started: string, name: string}} RunEntry
 *
 * @typedef {object} Live
 * @property {number} turn  Changes when the last two do.
 * @property {boolean} isRunning
 * @property {{step: string, percent: number}} [progress]
 * @property {number} newest
 * @property {RunEntry[]} [runs]  Newest first.
 * @property {{errors: Problem[], warnings?: string[], hasRun?: boolean}} [problems]
 */

const IDLE_MILLISECONDS = 200;
const BUSY_MILLISECONDS = 40;
const LOST_MILLISECONDS = 2000;

/** The run that the address names, or the newest; and the one before it that did not fail. */
function wantedRuns() {
    const runs = state.live?.runs || [];
    const named = (/** @type {string} */ key) =>
        runs.find(({number}) => String(number) === state.place[key]);
    const shown = named("run") || runs.find(({number}) => number === state.live?.newest);
    const before = runs.find((run) => run.number < (shown?.number || 0) && run.status !== "failed");
    const usual = shown?.status === "failed" || state.place.against === "none" ? undefined : before;
    return {shown, other: named("against") || usual};
}

/**
 * A step gets another id when it is first corrected. The user stays with it, in the same view.
 * @param {Run} old
 * @param {Run} run
 */
function followRenamedSteps(old, run) {
    for (const step of old.steps.filter(({id}) => !stepNamed(run, id))) {
        const now = run.steps[step.index];
        if (now?.stage !== step.stage || stepNamed(old, now.id)) continue;
        if (state.place.at === step.id) go({at: now.id});
        for (const key of Object.keys(state.place).filter((one) => one.endsWith(`.${step.id}`))) {
            go({[key]: "", [key.slice(0, -step.id.length) + now.id]: state.place[key]});
        }
    }
}

class Follower {
    constructor() {
        this.caughtUp = ""; // what the job and its runs had come to when they were last fetched
        this.shownRun = ""; // a number alone may be used again
        this.shownPair = "";
        this.wake = () => {};
    }

    /**
     * Whether a change has been asked for since then, which would outdate whatever was fetched.
     * @param {number} answered
     */
    isOutdated(answered) {
        return state.waiting > 0 || state.answered !== answered;
    }

    /**
     * The run is shown without its diff, which can take much longer.
     * @param {RunEntry | undefined} shown
     * @param {RunEntry | undefined} other
     */
    async compare(shown, other) {
        const pair = JSON.stringify([shown, other]);
        if (pair === this.shownPair) return;
        this.shownPair = pair;
        const answer = shown && other &&
            await ask("diff", {run: shown.number, against: other.number}).catch(() => undefined);
        if (pair === this.shownPair) {
            update({diff: answer && {...answer.diff, orders: answer.orders}});
        }
    }

    /**
     * @param {Live} live
     * @param {number} answered
     */
    async catchUp({turn, isRunning}, answered) {
        const {shown, other} = wantedRuns();
        const reached = JSON.stringify([turn, isRunning, answered, shown, other]);
        if (reached === this.caughtUp || (isRunning && state.run && state.job)) return;
        const isNew = shown && JSON.stringify(shown) !== this.shownRun;
        const [job, corrections, data] = await Promise.all([
            ask("job"),
            ask("corrections").catch(() => state.corrections), // the job's mistakes say why
            isNew && ask("run", {run: shown.number}),
        ]);
        if (this.isOutdated(answered)) return;
        this.caughtUp = reached;
        const old = state.run;
        const run = isNew ? runOf(data, shown.number) : old;
        if (isNew) this.shownRun = JSON.stringify(shown);
        if (isNew) update({run, diff: undefined});
        if (isNew && old && run) followRenamedSteps(old, run);
        if (isNew && !old) chooseAsAddressSays();
        if (state.outcome?.problem && isNew) update({outcome: undefined});
        update({job, corrections, edits: settledEdits(), settled: state.settled + 1});
        this.compare(shown, other);
    }

    /** Gives how long to wait before the next time. */
    async look() {
        const {answered, live: before} = state;
        const wasWaiting = state.waiting > 0;
        /** @type {Live} */
        const news = await ask("state", {turn: before?.turn || 0});
        const live = {...before, progress: undefined, ...news};
        if (news.turn !== before?.turn) live.problems = news.problems;
        if (JSON.stringify(live) !== JSON.stringify(before)) update({live});
        if (!wasWaiting && !this.isOutdated(answered)) await this.catchUp(live, answered);
        return live.isRunning || this.isOutdated(answered) ? BUSY_MILLISECONDS : IDLE_MILLISECONDS;
    }

    async follow() {
        for (;;) {
            const wait = await this.look().catch((problem) => {
                if (problem instanceof TypeError) throw problem;
                update({live: {newest: 0, ...state.live, turn: 0, isRunning: false,
                    problems: {errors: [problem]}}});
                return LOST_MILLISECONDS;
            });
            await new Promise((done) => {
                this.wake = () => done(undefined);
                setTimeout(done, wait);
            });
        }
    }
}

export function followJob() {
    const follower = new Follower();
    watch(() => [state.waiting, state.place.run, state.place.against], () => follower.wake());
    follower.follow();
}

/**
 * A mistake in the job, with a button that leads to its line.
 * @param {Problem} mistake
 */
export function mistakeView(mistake) {
    const {line = 0, column = 1} = mistake;
    return problemView(mistake, undefined, line > 0 &&
        button(`Go to line ${line}`, () => update({pane: {kind: "editor", line, column}})));
}

/** The editor lists the mistakes itself, and a job that has not been started has none. */
export function liveNotices() {
    const errors = state.live?.problems?.errors || [];
    const warnings = state.live?.problems?.warnings || [];
    if (state.preview || !state.job?.text.trim()) return [];
    return [
        ...errors.filter(({line}) => !line || state.pane?.kind !== "editor").map(mistakeView),
        ...warnings.map((warning) => notice("warn", warning)),
    ];
}
