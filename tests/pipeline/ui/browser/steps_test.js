// Building a job by clicking: finding a stage, its form, and settling doubts.
"use strict";

const assert = require("assert").strict;
const fs = require("fs");
const path = require("path");
const {LETTERS_JOB, PROJECT} = require("./sandbox");

const MESSAGE = "#messages .letters";
const BARE_JOB = "# Mine.\ninput: in.csv\nstages:\n  # None yet.\n";

const field = (name) => `#form [data-option=${name}] :is(input, select)`;

async function pick(page, words, name) {
    await page.type("#finder input", words);
    await page.until("#finder .stage-item:first-child .id", [name]);
    await page.press("Enter");
    await page.until("#form .fields", 1);
}

async function keep(page) {
    await page.push("#keep-step");
    await page.until("#form", 0);
    await page.until("#live-status", /^Run/);
}

module.exports = {
    async "a heading offers what fits its column, and a result is seen before it is kept"(sandbox) {
        const page = await sandbox.live("code\n.... ..\n-.-- ---\n", BARE_JOB);
        await page.click(".grid .add");
        await page.until("#finder .stage-item", (all) => all.length > 80);
        assert.deepEqual(await page.texts("#finder h3:first-child + * :is(.id, code)"),
            ["morse", ".... .. → HI"]);
        await page.click("#finder .stage-item");
        await page.until("td.changed .cell", ["HI", "YO"]);
        await page.type(field("into"), "text");
        await page.until("td.new .cell", ["HI", "YO"]);
        assert.equal(sandbox.read("job.yaml"), BARE_JOB);
        assert.deepEqual(fs.readdirSync(path.join(sandbox.folder, "out/job"))
            .filter((name) => /^\d/.test(name)), ["0001"]);
        await keep(page);
        await page.until(".grid .add", 2);
        await page.click(".grid .add", 1);
        await pick(page, "print the message", "read");
        await keep(page);
        await page.until(MESSAGE, ["HIYO"]);
        assert.equal(sandbox.read("job.yaml"),
            `${BARE_JOB}  - morse: {column: code, into: text}\n  - read: text\n`);
    },

    async "a form shows a mistake as it is typed, and Cancel leaves all as it was"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.show("input");
        await page.click("#add-step");
        await pick(page, "keep rows meeting a condition", "filter");
        await page.type(field("where"), "m > 2");
        await page.until("#form .status", /no column.*"m"/);
        assert.equal(await page.count("#keep-step:disabled"), 1);
        await page.type(field("where"), "n > 2");
        await page.until(MESSAGE, ["CT"]);
        await page.press("Escape");
        await page.until(`${MESSAGE}, main h2`, ["CAT", "00 input"]);
        assert.equal(sandbox.read("job.yaml"), LETTERS_JOB);
    },

    async "a step is inserted, changed, moved and removed, and the comments stay"(sandbox) {
        const job = (...steps) => `input: in.csv\nstages:\n${steps.join("")}`;
        const letters =
            "  # To letters.\n  - a1z26:\n      column: n  # the numbers\n      into: l\n";
        const page = await sandbox.live("k,n\na,3\nb,1\nc,20\n",
            job(letters, "  - read: l  # it\n"));
        await page.show("a1z26");
        await page.click("#add-step");
        await pick(page, "sort", "sort");
        await page.type(field("by"), "n");
        await page.until(MESSAGE, ["ACT"]);
        await keep(page);
        await page.click("#change-step");
        await page.choose("#form .fields > div > [data-option=order] select", "desc");
        await page.until(MESSAGE, ["TCA"]);
        await keep(page);
        await page.push("#step-up");
        await page.until("#rail .id", ["input", "sort", "a1z26", "read"]);
        const sort = "  - sort: {by: n, order: desc}\n";
        assert.equal(sandbox.read("job.yaml"), job(sort, letters, "  - read: l  # it\n"));

        await page.show("a1z26");
        await page.click("#change-step");
        await page.type(field("start"), "0");
        await page.until(MESSAGE, ["UDB"]);
        await keep(page);
        await page.show("sort");
        await page.push("#step-remove");
        await page.until(MESSAGE, ["DBU"]);
        assert.equal(sandbox.read("job.yaml"), job(letters, "      start: 0\n  - read: l  # it\n"));
    },

    async "every stage's example goes through its form unchanged"(sandbox) {
        const pages = fs.readdirSync(path.join(PROJECT, "docs/stages"))
            .map((name) => fs.readFileSync(path.join(PROJECT, "docs/stages", name), "utf8"));
        const steps = pages.join("").match(/(?<=```\n)- .*/g);
        assert.ok(steps.length > 80);
        const page = await sandbox.live("a\n1\n", BARE_JOB);
        sandbox.write("job.yaml",
            `input: in.csv\ninputs: {other: in.csv}\nstages:\n${steps.join("\n")}\n`);
        await page.until("#rail li", (all) => all.length > steps.length);
        const differing = await page.call(async () => {
            const written = (await (await fetch("job")).json()).steps.filter(({entry}) => entry);
            const wrong = [];
            for (const {id, entry} of written) {
                document.querySelector(`[data-step="${id}"] > a`).click();
                await new Promise((done) => setTimeout(done));
                const sent = await new Promise((done) => {
                    const {fetch} = window;
                    window.fetch = (url, options) => {
                        if (!url.startsWith("preview")) return fetch(url, options);
                        window.fetch = fetch;
                        done(options.body);
                        return new Promise(() => {});
                    };
                    document.querySelector("#change-step").click();
                });
                if (sent !== JSON.stringify(entry)) wrong.push([sent, entry]);
            }
            return written.length > 80 && wrong;
        });
        assert.deepEqual(differing, []);
    },

    "the page's scripts name no stage"(sandbox) {
        const names = sandbox.decant(["stages"]).match(/(?<=^ {2})[a-z][\w-]+/gm);
        const folder = path.join(PROJECT, "pipeline/ui/page/web/steps");
        const quoted = fs.readdirSync(folder)
            .flatMap((name) => fs.readFileSync(path.join(folder, name), "utf8").match(/"[\w-]+"/g));
        const alsoOfHtml = ["select", "group"];
        assert.ok(names.length > 80);
        assert.deepEqual(names.filter((name) => {
            return quoted.includes(`"${name}"`) && !alsoOfHtml.includes(name);
        }), []);
    },

    async "a doubt shows at its cell, with a button for each way to settle it"(sandbox) {
        const page = await sandbox.live("d,l\n3/4/21,A\n4/3/21,B\n",
            "input: in.csv  # the log\nstages:\n  - sort: d\n  - read: l\n");
        await page.until("#live-status", ["Run 1: in doubt"]);
        await page.click("#notices button", 3);
        await page.until("#callout button",
            ["Day first", "Month first", "Accept it as it is"]);
        assert.deepEqual(await page.texts(".cursor.doubted"), ["3/4/21"]);
        await page.push("#callout button");
        await page.until(`#live-status, ${MESSAGE}`, ["Run 2: complete", "BA"]);
        assert.equal(sandbox.read("job.yaml").split("\n")[0],
            "input: {file: in.csv, columns: {d: {as: date, format: dmy}}}  # the log");
    },

    async "a failed run has buttons to go on past such cells"(sandbox) {
        const page = await sandbox.live("k,n\na,3\nb,115\nc,20\n", LETTERS_JOB);
        await page.until("#notices button",
            ["Show the cell", "Leave such cells blank", "Drop such rows"]);
        await page.push("#notices button", 1);
        await page.until(MESSAGE, ["C?T"]);
    },

    async "a view becomes steps, with a condition that was typed without Enter"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.show("input");
        await page.choose("#filter-kind", "yes");
        await page.type("#filter", "m > 2", "Enter");
        await page.until("#table-status", /no column.*"m"/);
        await page.type("#filter", "", "Enter");
        await page.clickHeading(2);
        await page.until(".grid tbody th", ["2", "1", "3", "+"]);
        await page.clickHeading(2);
        await page.type("#filter", "n > 2");
        await page.push("#keep-view");
        await page.until("main h2, .grid tbody th", ["04 sort", "3", "1", "+"]);
        assert.equal(sandbox.read("job.yaml").replace(LETTERS_JOB, ""),
            "  - filter: 'n > 2'\n    from: input\n  - sort: {by: n, order: desc}\n");
    },

    async "a table with no job gets one, and a suggestion becomes its steps, once"(sandbox) {
        sandbox.borrow("samples/game-and-watch/digits.csv", "digits.csv");
        const page = await sandbox.open(await sandbox.serve("digits.csv"));
        await page.click("#suggest");
        await page.until(".suggestions li:first-child code", ["ALPHABETISE CLOCKS AND THEN"]);
        await page.click(".suggestions button", 0, 2);
        await page.until(MESSAGE, ["ALPHABETISECLOCKSANDTHEN"]);
        assert.equal(sandbox.decant(["run", "digits.yaml"]).match(/ALPHABETISECLOCKS/g).length, 1);
    },

    async "suggestions that are all noise are listed only on request"(sandbox) {
        const letters = "l\nQ\nX\nJ\nQ\nZ\nK\nV\nW\n";
        const page = await sandbox.live(letters, "input: in.csv\nstages: []\n");
        await page.click("#suggest");
        await page.until("#pane section div > p", ["Nothing stands out from noise."]);
        await page.click("#pane section div > button");
        await page.until(".suggestions .tag", /^noise/);
    },
};
