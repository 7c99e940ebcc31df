// Finding, sorting and filtering in a table, and coming back to the same place.
"use strict";

const assert = require("assert").strict;

const NUMBERS = ".grid tbody th";

const numbered = (count, cell) =>
    Array.from({length: count}, (_, i) => `${cell(i + 1)}\n`).join("");

module.exports = {
    async "a view sorts as the sort stage does, either way, and changes nothing"(sandbox) {
        const cells = ["b", "10", "?", "\"$1,250.00\"", "É", "9", "e", "$9.50", "B", "-3", "a10"];
        sandbox.run(`v,k\n${numbered(cells.length, (n) => `${cells[n - 1]},${n}`)}`, []);
        const saved = sandbox.read("out/job/0001/00-input.csv");
        const page = await sandbox.report();
        for (const order of ["asc", "desc"]) {
            await page.clickHeading(1);
            const steps = [`sort: {by: v, order: ${order}}`, "select: k"];
            assert.deepEqual(await page.texts(NUMBERS),
                sandbox.decant(["pipe", ...steps, "--input", "in.csv", "--mode", "puzzle"])
                    .split("\n").slice(1, -1));
        }
        await page.clickHeading(1);
        assert.deepEqual((await page.texts(NUMBERS)).slice(0, 3), ["1", "2", "3"]);
        assert.equal(sandbox.read("out/job/0001/00-input.csv"), saved);
    },

    async "a view sorts by the job's own conventions"(sandbox) {
        sandbox.run("v;k\nNA;1\n10,5;2\n9,75;3\nzebra;4\n", [],
            {input: {file: "in.csv", decimal: ","}, unknown: "NA"});
        const page = await sandbox.report();
        await page.clickHeading(1);
        assert.deepEqual(await page.texts(NUMBERS), ["3", "2", "4", "1"]);
    },

    async "dates sort by their type or as their cells settle it, saved or served"(sandbox) {
        const csv = "typed,settled,open\n1/3/2022,1/15/2022,1/3/22\n2/1/2022,12/1/2021,2/1/22\n" +
            "10/2/2022,2/3/2022,10/2/22\n";
        const job =
            "input: {file: in.csv, columns: {typed: {as: date, format: dmy}}}\nstages: []\n";
        const served = await sandbox.live(csv, job);
        for (const page of [served, await sandbox.report()]) {
            await page.clickHeading(1);
            await page.until(NUMBERS, /^2\n3\n1/);
            await page.clickHeading(2);
            await page.until(NUMBERS, /^2\n1\n3/);
            assert.equal(await page.count("#table-status *"), 0);
            await page.clickHeading(3);
            await page.until("#table-status", /a date that can be read in more than one way/);
        }
    },

    async "find goes from match to match, and round again"(sandbox) {
        const words = {7: "Café", 850: "CAFE\u0301S"};
        sandbox.run(`k,w\n${numbered(900, (n) => `x,${words[n] || "tea"}`)}`, []);
        const page = await sandbox.report();
        await page.type("#find", "café");
        for (const number of ["7", "850", "7"]) {
            await page.press("Enter");
            assert.deepEqual(await page.texts("tr.lit th, .cursor"), [number, words[number]]);
            assert.ok(await page.canSee(".cursor"));
        }
        await page.type("#find", "coffee", "Enter");
        assert.deepEqual(await page.texts("#table-status"), ["There is no row with “coffee”."]);
    },

    async "a filter keeps the rows with a text, and go-to-row says if it hides one"(sandbox) {
        const csv = `w\n${numbered(900, (n) => (n % 300 ? "mochi" : "MOCHA (é)"))}`;
        const served = await sandbox.live(csv, "input: in.csv\nstages: []\n");
        for (const page of [served, await sandbox.report()]) {
            await page.type("#filter", "a (É");
            await page.until(`${NUMBERS}:not(.blank), .size`,
                ["300", "600", "900", "3 rows kept."]);
            await page.type("#go", "5", "Enter");
            await page.until("#table-status", ["There is no _row 5 that the filter keeps."]);
            await page.type("#filter", "");
            await page.type("#go", "801", "Enter");
            await page.until("tr.lit th", ["801"]);
        }
    },

    async "find and filter say that they saw only a sample, of the dropped rows too"(sandbox) {
        sandbox.run(`n,w\n${numbered(200000, (n) => `${n},word-${n}-x`)}`,
            [{filter: "n % 2 == 0"}]);
        const page = await sandbox.report();
        for (const tab of ["table", "dropped"]) {
            await page.show("filter", tab);
            await page.type("#find", "word-15000", "Enter");
            await page.until("#table-status", ["This sample has no row with “word-15000”."]);
            await page.type("#filter", "word-15000");
            await page.until(".size", /^0 rows kept of this sample of \d+\. The table has 100,000/);
        }
    },

    async "the path, the view and the step survive a reload, and go with a link"(sandbox) {
        sandbox.run(`n\n${numbered(900, (n) => n)}`, [{compute: {m: "n * 2"}}, {sort: {by: "n"}}]);
        const page = await sandbox.report();
        await page.show("compute");
        await page.clickHeading(2);
        await page.clickHeading(2);
        await page.type("#go", "497", "Enter");
        const look = async (tab) => {
            await tab.settle();
            return tab.texts("#rail h2, main h2, tr.lit, tr.lit + tr th");
        };
        const wanted = ["Path of _row 497 in compute", "01 compute", "497497994", "496"];
        assert.deepEqual(await look(page), wanted);
        await page.reload();
        assert.deepEqual(await look(page), wanted);
        const link = await page.call(() => location.href);
        assert.deepEqual(await look(await sandbox.open(link)), wanted);
    },

    async "a wide table starts at the column that matters"(sandbox) {
        const names = Array.from({length: 60}, (_, i) => `column_${i}`);
        sandbox.run(`${names}\n${names.map(() => 1)}\n`, [{sort: {by: "column_40"}}]);
        const page = await sandbox.report();
        await page.settle();
        assert.ok(await page.canSee(".grid thead [aria-colindex='42']"));
        assert.ok(await page.canSee(NUMBERS));
    },
};
