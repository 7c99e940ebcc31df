// Nothing is lost: undo and redo, the job's text, other tabs and editors, and files that refuse.
"use strict";

const assert = require("assert").strict;
const fs = require("fs");
const path = require("path");
const {LETTERS_JOB: JOB} = require("./sandbox");

const MESSAGE = "#messages .letters";

async function typeJob(page, text) {
    if (!await page.count("#editor")) await page.click("#edit-job");
    await page.type("#job-text", text);
}

async function save(page, text) {
    await typeJob(page, text);
    await page.press("Control+s");
    await page.until("#editor h2", ["job.yaml"]);
}

async function correct(page, number, text, message) {
    await page.clickCell(number, 2);
    await page.press(...text, "Enter");
    await page.until(MESSAGE, [message]);
    await page.until(".grid .typed", 0);
}

module.exports = {
    async "one history has cells, steps, text and what another editor saved"(sandbox) {
        const page = await sandbox.liveLetters();
        await correct(page, 2, "15", "COT");
        await save(page,
            sandbox.read("job.yaml").replace("  - read", "  - reverse-rows\n  - read"));
        await page.until(MESSAGE, ["TOC"]);
        sandbox.write("job.yaml", sandbox.read("job.yaml").replace("read: l", "read: k"));
        await page.until(MESSAGE, ["cba"]);
        await page.show("reverse-rows");
        await page.push("#step-remove");
        await page.until(MESSAGE, ["abc"]);
        const last = [sandbox.read("job.yaml"), sandbox.read("job.fixes.csv")];

        for (const message of ["cba", "TOC", "COT", "CAT"]) {
            await page.push("#undo");
            await page.until(MESSAGE, [message]);
        }
        assert.equal(sandbox.read("job.yaml"), JOB);
        assert.ok(!fs.existsSync(path.join(sandbox.folder, "job.fixes.csv")));
        await page.until("#undo:disabled", 1);
        await page.press(...Array(4).fill("Control+y"));
        await page.until(`#redo:disabled, ${MESSAGE}`, ["Redo", "abc"]);
        assert.deepEqual([sandbox.read("job.yaml"), sandbox.read("job.fixes.csv")], last);
    },

    async "a double click on Undo takes back one correction"(sandbox) {
        const page = await sandbox.liveLetters();
        await correct(page, 2, "21", "CUT");
        await correct(page, 3, "2", "CUB");
        await page.click("#undo", 0, 2);
        await page.until(`#live-status, ${MESSAGE}`, ["Run 4: complete", "CUT"]);
        await page.push("#redo");
        await page.until(MESSAGE, ["CUB"]);

        // Two single clicks, which the page is told are 300 ms apart.
        const {x,
            y} = await page.call(() => document.querySelector("#undo").getBoundingClientRect());
        for (const seconds of [1, 1.3].map((late) => Date.now() / 1000 + late)) {
            for (const type of ["mousePressed", "mouseReleased"]) {
                await page.send("Input.dispatchMouseEvent",
                    {type, x: x + 9, y: y + 9, button: "left", clickCount: 1, timestamp: seconds});
            }
            await page.until(`#live-status, ${MESSAGE}`, ["Run 6: complete", "CUT"]);
        }
        await page.press("Control+y");
        await page.until(MESSAGE, ["CUB"]);
    },

    async "typing that is not saved is undone and redone in its turn"(sandbox) {
        const page = await sandbox.liveLetters();
        await correct(page, 2, "15", "COT");
        const saved = sandbox.read("job.yaml");
        await typeJob(page, `${saved}# An idea.\n`);
        await page.push("#undo");
        await page.until("#editor h2", ["job.yaml"]);
        assert.equal(sandbox.corrections().length, 1);
        await page.push("#redo");
        await page.until("#editor h2", ["job.yaml · not saved"]);
        assert.equal(await page.value("#job-text"), `${saved}# An idea.\n`);
    },

    async "the editor shows a mistake while it is typed, and the help at the caret"(sandbox) {
        const page = await sandbox.liveLetters();
        await typeJob(page, JOB.replace("read: l", "read: nothing"));
        await page.until(".gutter .wrong", ["5"]);
        assert.match((await page.texts(".mistakes"))[0], /nothing/);
        assert.equal(sandbox.read("job.yaml"), JOB);
        await page.click(".mistakes button");
        await page.until("#editor .help", /^read/);
        await page.press("Control+s");
        await page.until("#live-status", ["The job did not run. This is run 1"]);

        await page.click("#editor summary");
        await page.type("#editor .stages input", "roman numerals", "Enter");
        await page.until("#editor .help", /^roman:/);
        await save(page, JOB.replace("read: l", "read: k"));
        await page.until(MESSAGE, ["abc"]);
        await page.until("#editor .notice, #editor .wrong", 0);
    },

    async "the editor follows the file, and keeps its line breaks"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.click("#edit-job");
        const windows = (text) => `\uFEFF${text.replace(/\n/g, "\r\n")}`;
        sandbox.write("job.yaml", windows(`${JOB}  - read: k\n`));
        await page.until(".gutter div", 7);
        await save(page, JOB);
        assert.equal(sandbox.read("job.yaml"), windows(JOB));
    },

    async "a save from a second tab is merged, and the job keeps its corrections"(sandbox) {
        const first = await sandbox.liveLetters();
        await typeJob(first, `${JOB}  - read: k\n`);
        const second = await sandbox.open(sandbox.address);
        await correct(second, 2, "15", "COT");
        await first.until("#stale", /changed on disk/);
        await first.press("Control+s");
        await first.until("#editor .status", /merged/);
        await first.press("Control+s");
        await second.until(MESSAGE, ["COT", "abc"]);
    },

    async "what is typed after a conflict has a copy, which can be brought back"(sandbox) {
        const page = await sandbox.liveLetters();
        await typeJob(page, `${JOB}# First.\n`);
        sandbox.write("job.yaml", JOB.replace("read: l", "read: k"));
        await page.until("#stale", /changed on disk/);
        const typed = `${JOB}# First, and more.\n`;
        await typeJob(page, typed);
        await page.push("#take-other");
        await page.until("#editor h2", ["job.yaml"]);
        assert.match(await page.value("#job-text"), /read: k/);
        assert.ok(sandbox.copies().includes(typed));
        await page.until("#versions", /typed/);
        await page.choose("#versions", await page.value("#versions [value*=typed]"));
        await page.until("#editor h2", ["job.yaml · not saved"]);
        assert.equal(await page.value("#job-text"), typed);
    },

    async "a broken version that was saved outlasts another editor's save"(sandbox) {
        const page = await sandbox.liveLetters();
        for (const text of ["stages: [ # broken\n", `${JOB}# Only a comment.\n`]) {
            await save(page, text);
            sandbox.write("job.yaml", JOB);
            await page.until(".gutter div", 6);
            assert.ok(sandbox.copies().includes(text));
        }
    },

    async "text that is not saved outlasts a reload"(sandbox) {
        const page = await sandbox.liveLetters();
        await typeJob(page, `${JOB}# Soon.\n`);
        await page.reload();
        assert.deepEqual(page.problems.splice(0), ["dialog: beforeunload"]);
        await page.until("#editor h2", ["job.yaml · not saved"]);
        assert.equal(await page.value("#job-text"), `${JOB}# Soon.\n`);
    },

    async "a read-only job is left as it is, and what was typed waits"(sandbox) {
        const page = await sandbox.liveLetters();
        fs.chmodSync(path.join(sandbox.folder, "job.yaml"), 0o444);
        await page.until("#top .tag:not([hidden])", ["read-only"]);
        await page.push("#step-remove");
        await page.until("#outcome", /not done.*job.yaml is read-only/);
        await page.clickCell(2, 2);
        await page.press("1", "5", "Enter");
        await page.until("#outcome", /not been recorded.*read-only/);
        await typeJob(page, `${JOB}# More.\n`);
        await page.press("Control+s");
        await page.until("#editor .status", /read-only/);
        assert.deepEqual(await page.texts("td.typed"), ["15"]);
        assert.deepEqual(fs.readdirSync(sandbox.folder).sort(), ["in.csv", "job.yaml", "out"]);
        assert.equal(sandbox.read("job.yaml"), JOB);

        fs.chmodSync(path.join(sandbox.folder, "job.yaml"), 0o644);
        await page.push("#outcome button");
        await page.until(MESSAGE, ["COT"]);
        assert.equal(await page.value("#job-text"), `${JOB}# More.\n`);
    },

    async "on a full disk nothing is half written, and nothing typed is dropped"(sandbox) {
        const page = await sandbox.liveLetters();
        await correct(page, 2, "15", "COT");
        const before = [sandbox.read("job.yaml"), sandbox.read("job.fixes.csv")];
        sandbox.limitFiles("0");
        await page.clickCell(3, 2);
        await page.press("2", "Enter");
        await page.until("#outcome", /not been recorded.*cannot/);
        await typeJob(page, `${before[0]}# More.\n`);
        await page.until("#editor .status", /only in this tab/);
        await page.press("Control+s");
        await page.until("#editor .status", /cannot keep a copy/);
        await page.push("#undo");
        await page.until("#outcome", /That was not done/);
        assert.equal(await page.value("#job-text"), `${before[0]}# More.\n`);
        assert.deepEqual([sandbox.read("job.yaml"), sandbox.read("job.fixes.csv")], before);

        sandbox.limitFiles("unlimited");
        await page.push("#save");
        await page.until("#editor h2", ["job.yaml"]);
        await page.push("#outcome button");
        await page.until(MESSAGE, ["COB"]);
        assert.match(sandbox.read("job.yaml"), /# More/);
    },

    async "a report that is opened as a file changes nothing, and offers no way to"(sandbox) {
        sandbox.run("l\nA\nB\n", [{read: {column: "l"}}]);
        const page = await sandbox.report();
        await page.clickCell(1, 1);
        await page.press("Z", "Enter", "Delete", "Control+z");
        await page.paste("Z");
        assert.deepEqual(await page.texts(".grid td .cell"), ["A", "B"]);
        assert.deepEqual(await page.texts("button:not([hidden])"),
            ["Close", "Table of input", "Copy"]);
    },
};
