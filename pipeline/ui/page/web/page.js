// The page: the messages, what differs from another run, the chain of steps, and each table.

const STEPS_OPEN_AT_FIRST = 30;

const STATUS_WORDS = {complete: "Complete", unexpected: "Not as expected", failed: "Failed"};

/** @param {Step} step */
function stepName(step) {
    return [span("number", String(step.number).padStart(2, "0")), " ", span("id", step.id)];
}

const mainView = html("main");
const contents = html("nav", {class: "rail", "aria-label": "Contents"});

/**
 * @param {string} at  The name of a landmark, or empty for the top.
 * @param {(Child | Child[])[]} children
 */
function placeLink(at, ...children) {
    const href = `#${new URLSearchParams({at})}`;
    const link = html("a", {class: "step-link", href}, ...children);
    link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        goToLandmark(at);
    });
    return link;
}

/** @param {string} name */
function goToLandmark(name) {
    const node = landmarks().find(({dataset}) => dataset.place === name);
    if (node instanceof HTMLDetailsElement) {
        openCards.set(name, node.open = true);
        node.dispatchEvent(new Event("toggle"));
        node.querySelector("summary")?.focus({preventScroll: true});
    }
    if (node) node.scrollIntoView();
    else scrollTo(0, 0);
    rememberSpot();
}

/** @param {Step} step */
function stepLink(step) {
    return placeLink(step.id, stepName(step));
}

/**
 * An option's value, much as a job would spell it.
 * @param {unknown} value
 * @returns {string}
 */
function spell(value) {
    if (Array.isArray(value)) {
        const items = value.map((item) => {
            const isJustColumn = item instanceof Object && Object.keys(item).join() === "column";
            return spell(isJustColumn ? item.column : item);
        });
        return items.length === 1 ? items[0] : `[${items.join(", ")}]`;
    }
    if (value instanceof Object) {
        const pairs = Object.entries(value).map(([key, item]) => `${key}: ${spell(item)}`);
        return `{${pairs.join(", ")}}`;
    }
    if (/\S\n/.test(String(value))) return `\n${String(value).replace(/\n$/, "")}`;
    return /^$|^\s|\s$/.test(String(value)) ? JSON.stringify(value) : String(value);
}

/** @param {string} json */
function optionFacts(json) {
    const options = parseOptions(json);
    if (!options) return [json];
    return Object.entries(options).map(([key, value]) => fact(key, spell(value)));
}

/** @param {Step} step */
function optionsView(step) {
    return span("options", step.stage !== step.id && span("stage", step.stage),
        fact("from", step.from), fact("file", step.source), optionFacts(step.options));
}

/** @param {Step} step */
function tagsView(step) {
    const dropped = step.dropped ? step.dropped.count : 0;
    const blanked = step.blanked ? step.blanked.count : 0;
    return span("tags",
        diffAt(step) && span("tag changed", "differs"),
        step.isEdited && span("tag warn", "edited"),
        step.doubtCount > 0 && span("tag bad", "in doubt"),
        step.warnings.length > 0 && span("tag warn", "warning"),
        step.messages.some((message) => message.isUnexpected) && span("tag bad", "unexpected"),
        step.failed && span("tag bad", `${figure(step.failed.count)} failed`),
        step.fixed && span("tag warn", `${figure(step.fixed.count)} corrected`),
        blanked > 0 && span("tag warn", `${figure(blanked)} blanked`),
        dropped > 0 && span("tag", `${figure(dropped)} dropped`),
        span("rows", counted(step.rows, "row")));
}

/** @param {string} time  In ISO form. */
function timeInWords(time) {
    return time.replace("T", " ").replace("Z", " UTC");
}

function mastheadView() {
    const facts = [
        `run ${run.folder}`,
        timeInWords(run.started),
        run.after && `carried on after ${run.after}`,
        run.until && `stopped after ${run.until}`,
        `decant ${run.version}`,
    ];
    const kind = run.status === "complete" ? "good" : "bad";
    return html("header", {class: "masthead"},
        html("h1", {}, run.name), span(`tag ${kind}`, STATUS_WORDS[run.status]),
        html("p", {class: "quiet"}, facts.filter(Boolean).join(" · ")));
}

async function showBadCell() {
    if (!run.badCell) return;
    const {index, number} = run.badCell;
    const step = run.steps[index];
    goToLandmark(step.id);
    const table = tablesByStep.get(step);
    if (table?.view.filter) table.setView({filter: ""});
    await table?.do(() => table.goTo(number));
    lightPath({step, number}, true);
}

function doubtsView() {
    const steps = run.steps.filter((step) => step.doubtCount > 0);
    return [
        ...run.doubts.map((doubt) => notice("bad", doubt)),
        ...steps.map((step) => notice("bad", "The result may be wrong. ", stepLink(step),
            ` has ${counted(step.doubtCount, "doubt")}, so no output is written.`)),
    ];
}

function failureView() {
    const {status, failedStep, failure = "", failureDetail, failureHint, badCell} = run;
    const lead = html("strong", {}, "The run failed", failedStep && ` at ${failedStep}`, ".");
    const what = badCell?.column === undefined ? "row" : "cell";
    return status === "failed" &&
        fill(problemView({message: failure, detail: failureDetail, hint: failureHint}, lead), {},
            [badCell && run.steps[badCell.index] && button(`Show the ${what}`, showBadCell)]);
}

function checksView() {
    return run.steps.flatMap((step) => step.failed ? [notice("bad",
        html("strong", {}, "A check failed at "), stepLink(step),
        `: ${counted(step.failed.count, "failure")}. `,
        step.failed.rows.length > 0 && html("code", {}, shortened(step.failed.rows[0][1], 80)),
    )] : []);
}

function sampleView() {
    const {sample, steps, stepCount} = run;
    const lacksSteps = steps.length < stepCount &&
        `It has ${steps.length} of ${counted(stepCount, "step")}. `;
    if (isServed) return lacksSteps && notice("sample", "This page is full. ", lacksSteps);
    return sample && notice("sample", html("strong", {}, "This page holds a sample of the run. "),
        sample.rows === 0 ? "It has none of the rows. " :
            `It has the first ${counted(sample.rows, "row")} of each table, and of those that ` +
            "failed, were corrected or differ, with their paths. ",
        `Tables stop at ${counted(sample.columns, "column")}, and cells at `,
        `${counted(sample.bytes, "byte")}. `, lacksSteps,
        "The row counts are those of the whole run. To reach every row, give the job to ",
        html("code", {}, "decant serve"), ", or the run to ", html("code", {}, "decant show"), ".");
}

function messagesView() {
    const messages = run.steps.flatMap(messagesOf).filter(Boolean);
    return messages.length > 0 && section("messages", "Messages",
        "Click a letter to follow its row. Or use the arrow keys and Enter; P goes to the path.",
        html("div", {class: "card"}, messages));
}

function chainView() {
    const links = run.steps.map((step) => {
        return html("li", {class: step.table ? "" : "reads"},
            stepLink(step), optionsView(step), tagsView(step));
    });
    const failed = run.failedStep && html("li", {class: "failed"},
        span("step-link", span("id", run.failedStep)), span("options"),
        span("tags", span("tag bad", "failed")));
    return section("chain", "Steps", "", html("ol", {class: "card"}, links, failed));
}

/**
 * @param {Step} step
 * @returns {Child[]}
 */
function stepBody(step) {
    const {table} = step;
    const picture = pictureBox(step);
    return [
        ...step.doubts.map((doubt) => notice("bad", doubt)),
        leftOut(step.doubtCount - step.doubts.length, "doubt"),
        ...step.warnings.map((warning) => notice("warn", warning)),
        leftOut(step.warningCount - step.warnings.length, "warning"),
        table && table.isAltered && notice("warn",
            "This table was edited after the run. Later steps did not see it as it is here."),
        step.lacksSvg &&
            notice("warn", "The step's drawing is left out: it is too large for this page."),
        ...(step.svg ? [] : messagesOf(step)),
        html("div", {class: "beside"},
            table && tableView(step, table, picture.repaint), picture.node),
        table && shareView(isServed ? step.rows : table.rows.length, step.rows,
            table.columns.length, table.width),
        !table && isServed && suggestionsAlone(step),
        ...NOTE_KINDS.map((kind) => noteView(step, kind)),
    ];
}

/**
 * @param {Step} step
 * @param {number} index
 */
function stepView(step, index) {
    const summary = [html("h3", {}, stepName(step)), optionsView(step), tagsView(step)];
    const isOpen = index < STEPS_OPEN_AT_FIRST || step.id === placeOf("at");
    const card = foldedCard(step.id, summary, isOpen, () => stepBody(step));
    return fill(card, {id: `step-${index}`}, []);
}

function tablesView() {
    const legend = span("legend", "Click a row to follow it, or a heading to sort.",
        span("new", "new"), span("changed", "changed"), html("mark", {}, "on the path"),
        run.diff && span("differs", `differs from run ${run.diff.folder}`));
    return run.steps.length > 0 && section("tables", "Tables", legend, run.steps.map(stepView));
}

/**
 * Builds the page afresh from the run, and puts the user back where they were.
 * @param {Child} more  A section to go before the steps.
 */
function showRun(more = undefined) {
    const focused = document.activeElement;
    const number = focused?.closest("tr")?.getAttribute("data-row");
    const table = focused?.closest(".paged")?.getAttribute("data-name");
    if (number && table) focusedRows.set(table, number);
    pathWatchers.length = 0;
    idleLoads = Promise.resolve();
    refill(mainView, mastheadView(), messagesView(), failureView(), doubtsView(),
        checksView(), sampleView(),
        run.diff && diffView(run.diff), more, chainView(), tablesView());
    refill(contents, html("header", {}, html("h2", {}, "Go to")),
        html("ol", {}, html("li", {}, placeLink("", span("id", "Top"))),
            run.steps.map((step) => html("li", {}, stepLink(step)))));
    restorePath();
    const again = focused && focused.id && document.getElementById(focused.id);
    if (again instanceof HTMLInputElement && focused instanceof HTMLInputElement) {
        again.value = focused.value;
    }
    if (again) again.focus({preventScroll: true});
    holdSpot(idleLoads);
}
