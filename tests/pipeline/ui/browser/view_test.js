// Finding, sorting and filtering in a table, and coming back to the same place.
"use strict";

const assert = require("assert").strict;

const numbered = (count, cell) =>
    Array.from({length: count}, (_, i) => `${cell(i + 1)}\n`).join("");

module.exports = {
    async "a view sorts as the sort stage does, either way, and changes nothing"(sandbox) {
        const cells = ["b", "10", "?", "\"$1,250.00\"", "É", "9", "e", "$9.50", "B", "-3", "a10"];
        sandbox.run(`v,k\n${numbered(cells.length, (n) => `${cells[n - 1]},${n}`)}`, []);
        const saved = sandbox.read("out/job/0001/00-input.csv");
        const page = await sandbox.report();
        for (const order of ["asc", "desc"]) {
            await page.click("thead th", 1);
            const steps = [`sort: {by: v, order: ${order}}`, "select: k"];
            assert.deepEqual(await page.texts("tbody th"),
                sandbox.decant(["pipe", ...steps, "--input", "in.csv", "--mode", "puzzle"])
                    .split("\n").slice(1, -1));
        }
        assert.deepEqual((await page.texts("tbody td:nth-child(2)")).slice(-3), ["9", "-3", "?"]);
        await page.click("thead th", 1);
        assert.deepEqual((await page.texts("tbody th")).slice(0, 3), ["1", "2", "3"]);
        assert.equal(sandbox.read("out/job/0001/00-input.csv"), saved);
    },

    async "a view sorts by the job's own conventions"(sandbox) {
        sandbox.run("v;k\nNA;1\n10,5;2\n9,75;3\nzebra;4\n", [],
            {input: {file: "in.csv", decimal: ","}, unknown: "NA"});
        const page = await sandbox.report();
        await page.click("thead th", 1);
        assert.deepEqual(await page.texts("tbody th"), ["3", "2", "4", "1"]);
    },

    async "find goes from match to match, across pages and round again"(sandbox) {
        const words = {7: "Café", 850: "CAFE\u0301S"};
        sandbox.run(`w\n${numbered(900, (n) => words[n] || "tea")}`, []);
        const page = await sandbox.report();
        await page.type(".find", "café");
        for (const number of ["7", "850", "7"]) {
            await page.press("Enter");
            assert.deepEqual(await page.texts("tr.found th"), [number]);
            assert.ok(await page.canSee(".match"));
        }
        await page.type(".find", "coffee", "Enter");
        assert.deepEqual(await page.texts(".status"), ["There is no row with “coffee”."]);
    },

    async "a filter keeps the rows with a text, and go-to-row says if it hides one"(sandbox) {
        sandbox.run(`w\n${numbered(900, (n) => (n % 300 ? "tea" : "Mocha"))}`, []);
        const page = await sandbox.report();
        await page.type(".filter", "moch");
        assert.deepEqual(await page.texts("tbody th, .status"),
            ["3 rows kept.", "300", "600", "900"]);
        await page.type(".go", "5", "Enter");
        assert.deepEqual(await page.texts(".status"),
            ["There is no _row 5 that the filter keeps."]);
        await page.type(".filter", "");
        await page.type(".go", "801", "Enter");
        assert.deepEqual(await page.texts("tr.found th, .pager span"), ["801", "Page 3 of 3"]);
    },

    async "the path, the view and the spot survive a reload, and go with a link"(sandbox) {
        sandbox.run(`n\n${numbered(900, (n) => n)}`, [{sort: {by: "n"}}, {compute: {m: "n * 2"}}]);
        const page = await sandbox.report();
        await page.click("#step-2 thead th", 2);
        await page.click("#step-2 thead th", 2);
        await page.click("#step-2 .pager button", 1);
        await page.click("#step-2 tbody tr", 3);
        await page.click("#path li:last-child a");
        const look = async (tab) => {
            await tab.settle();
            return [
                ...await tab.texts("#path h2, #step-2 tr.lit, #step-2 .pager span"),
                await tab.canSee("#step-2 summary"),
            ];
        };
        const wanted = ["Path of _row 497 in compute", "497497994", "Page 2 of 3", true];
        assert.deepEqual(await look(page), wanted);
        await page.reload();
        assert.deepEqual(await look(page), wanted);
        const link = await page.call(() => location.href);
        assert.deepEqual(await look(await sandbox.open(link)), wanted);
    },

    async "a wide table starts at the column that matters, and shows that there are more"(sandbox) {
        const names = Array.from({length: 60}, (_, i) => `column_${i}`);
        sandbox.run(`${names}\n${names.map(() => 1)}\n`, [{sort: {by: "column_40"}}]);
        const page = await sandbox.report();
        await page.click("nav a", 2);
        assert.ok(await page.canSee("#step-1 th:nth-child(42)"));
        assert.ok(await page.canSee("#step-1 tbody th"));
        assert.equal(await page.count("#step-1 .more-left.more-right"), 1);
    },
};
