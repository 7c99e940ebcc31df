// Following a row, by mouse and by keyboard, in small runs and in samples of large ones.
"use strict";

const assert = require("assert").strict;
const path = require("path");
const {PROJECT} = require("./sandbox");

/** By step: the `_row` of each that the list shows, and the letters or the drops. */
function stopsOf(page) {
    return page.call(() => {
        document.querySelectorAll(".stop > .more").forEach((more) => more.click());
        return Object.fromEntries([...document.querySelectorAll("#rail li:has(.stop)")].map((li) =>
            {
            const rows = [...li.querySelectorAll(".stop [data-row]")].map(({dataset}) =>
                dataset.row);
            const drops = [...li.querySelectorAll(".bad")].filter((p) =>
                / dropped/.test(p.innerText));
            return [li.dataset.step, {rows, drops: drops.filter((p) => p.tagName === "P").length}];
        }));
    });
}

async function litRows(page, id) {
    return (await stopsOf(page))[id]?.rows;
}

/** The same from what `trace` prints: its steps, and the rows wherever it numbers them. */
function tracedStops(sandbox, words) {
    const stops = sandbox.decant(["trace", ...words, "--all"]).split(/^ {1,2}\d+ /m).slice(1);
    return Object.fromEntries(stops.map((stop) => {
        const [id] = stop.split(/\s/, 1);
        const lines = stop.slice(id.length).split("\n").map((line) => line.trim());
        const rows = lines.flatMap((line) => /^row (\d+)(?: {2}|$)/.exec(line)?.[1] || []);
        return [id, {rows, drops: lines.filter((line) => /^(row \d+ )?dropped/.test(line)).length}];
    }));
}

module.exports = {
    async "a click on a letter lights its row in every step"(sandbox) {
        // The sixth clock was misprinted, and gave the I of ITONE.
        const page = await sandbox.clockReport();
        await page.click("#messages .message:nth-child(5) .linked", 19);
        assert.deepEqual(await page.texts("#messages .lit"), [..."BEATS"]);
        assert.deepEqual(await page.texts("#rail mark"), [..."BEATS"]);
        assert.equal(await page.count(".stop"), 13);
        for (const id of ["input", "clock", "by-thirds"]) {
            await page.show(id);
            assert.deepEqual(await page.texts("tr.lit th"), ["6"]);
            assert.ok(await page.canSee("tr.lit th"));
            assert.equal(await page.count("figure .lit"), id === "input" ? 0 : 1);
        }
        await page.click("#rail header button");
        assert.equal(await page.count(".lit, .stop"), 0);
    },

    async "a click on a row lights its letters, however wide they are"(sandbox) {
        const cells = ["e\u0301", "🇫🇷", "👩‍👩‍👧", "two\nlines", "Z"];
        sandbox.run(`l\n${cells.map((cell) => `"${cell}"\n`).join("")}`,
            [{read: {column: "l", separator: ", "}}]);
        const page = await sandbox.report();
        for (const [i, cell] of cells.entries()) {
            await page.clickCell(i + 1, 1);
            assert.deepEqual(await page.texts("#messages .lit"), [cell]);
        }
    },

    async "the path is the one that trace gives, from every step of jobs that branch"(sandbox) {
        const named = {telescope: "published/telescope", eek: "eek", reconcile: "reconcile"};
        for (const [name, file] of Object.entries(named)) {
            const job = path.join(PROJECT, `configs/${file}.yaml`);
            sandbox.decant(["run", job]);
            const page = await sandbox.report([job]);
            const {steps} = JSON.parse(sandbox.read(`out/${name}/0001/run.json`));
            for (const {id, files} of steps) {
                const table = files.find(({role}) => role === "table");
                const all = table ? sandbox.read(`out/${name}/0001/${table.name}`).match(/^\d+/gm) :
                    [];
                for (const row of (all || []).filter((n, i) => !i || n === "23" || n === "78")) {
                    await page.call((hash) => location.hash = hash, `path=${id}&row=${row}`);
                    await page.until("#rail h2", [`Path of _row ${row} in ${id}`]);
                    const shown = await stopsOf(page);
                    const traced = tracedStops(sandbox, [job, "--step", id, "--row", row]);
                    for (const [step, stop] of Object.entries(shown)) {
                        if (stop.rows.length === 1 && !traced[step]?.rows.length) stop.rows = [];
                    }
                    assert.deepEqual(shown, traced, `${name}, ${id}, ${row}`);
                }
            }
        }
    },

    async "a path crosses a split, and leaves out the siblings"(sandbox) {
        sandbox.run("a,b\nP,Q\nR,S\n", [{cells: {}}, {read: {column: "value"}}]);
        const page = await sandbox.report();
        await page.click("#messages .linked", 2);
        assert.deepEqual([await litRows(page, "input"), await litRows(page, "cells")],
            [["2"], ["3"]]);
        await page.show("input");
        await page.clickCell(1, 1);
        assert.deepEqual(await page.texts("#messages .lit"), ["P", "Q"]);
    },

    async "a path reaches a second table, and every row of a group"(sandbox) {
        sandbox.write("names.csv", "k,name\nb,Bee\na,Ant\n");
        sandbox.run("k\na\nb\na\n", [
            {lookup: {with: "names", on: "k", get: "name"}},
            {group: {by: "name", count: "n"}},
        ], {inputs: {names: "names.csv"}});
        const page = await sandbox.report();
        await page.clickCell(1, 1);
        assert.deepEqual(await litRows(page, "names"), ["2"]);
        await page.show("input");
        assert.deepEqual(await page.texts("tr.lit th"), ["1", "3"]);
    },

    async "the keyboard does what the mouse does"(sandbox) {
        sandbox.run("l\nC\nA\nT\n", [{read: {column: "l"}}]);
        const page = await sandbox.report();
        await page.press("Tab", "Tab", "ArrowRight", "Enter");
        assert.deepEqual(await page.texts("tr.lit th"), ["2"]);
        await page.press("Escape");
        assert.equal(await page.count(".lit"), 0);

        await page.type("#go", "1", "Enter", "ArrowDown", "ArrowDown");
        assert.deepEqual(await page.texts("#messages .lit, #rail h2"),
            ["T", "Path of _row 3 in input"]);
        await page.press("ArrowUp", "ArrowUp", "ArrowUp", "Enter");
        assert.deepEqual(await page.texts(".grid td .cell"), ["A", "C", "T"]);
        await page.press("Shift+P");
        assert.deepEqual(await page.texts("#rail :focus .id"), ["input"]);
    },

    async "the path tells several rows apart, with old values and reasons"(sandbox) {
        sandbox.run(`g,n\n${"a,1\n".repeat(5)}a,99\n`, [
            {a1z26: {column: "n"}, on_error: "blank"},
            {group: {by: "g", count: "size"}},
        ]);
        const page = await sandbox.report();
        await page.clickCell(1, 1);
        const stop = "[data-step=a1z26] .stop";
        assert.deepEqual(await page.texts(`${stop} p:nth-of-type(2) .fact`),
            ["_row: 2", "n: 1 → A"]);
        assert.match((await page.texts(`${stop} .bad`))[0], /^_row 6, n blanked: .*26/);
        assert.deepEqual(await page.texts(`${stop} .more`), ["and 2 more rows"]);
        await page.click(`${stop} .more`);
        assert.equal(await page.count(`${stop} p:not(.bad)`), 6);
    },

    async "the path has the cell that was read, however far right, and its place"(sandbox) {
        const names = Array.from({length: 30}, (_, i) => `c${i}`);
        sandbox.run(`${names}\n${names.map(() => "P")}\n${names.map(() => "Q")}\n`,
            [{read: {column: "c25"}}]);
        const page = await sandbox.report();
        await page.click("#messages .linked", 1);
        assert.equal((await page.texts(".stop .fact")).pop(), "c25: Q");
        assert.deepEqual(await page.texts(".stop .more"), ["23 more cells"]);
        assert.deepEqual(await page.texts("[data-step=read] .stop p > *"), ["reads", "Q", "at 2"]);
    },

    async "any step, however late, turns to the lit row, and so do the dropped rows"(sandbox) {
        const rows = Array.from({length: 500}, (_, i) => i + 1);
        sandbox.run(`n\n${rows.join("\n")}\n`,
            [...Array(35).fill({"reverse-rows": {}}), {filter: {where: "n < 3"}}]);
        const page = await sandbox.report();
        await page.show("input");
        await page.type("#go", "450", "Enter");
        await page.clickCell(450, 1, 2);
        for (const [id, tab] of [["reverse-rows-33"], ["filter", "dropped"]]) {
            await page.show(id, tab);
            assert.deepEqual(await page.texts("tr.lit th"), ["450"]);
            assert.ok(await page.canSee("tr.lit th"));
        }
    },

    async "a huge run is a stated sample whose rows can be followed"(sandbox) {
        const rows = Array.from({length: 100000}, (_, i) => `${i + 1},word-${i + 1}\n`);
        sandbox.run(`n,w\n${rows.join("")}`, [
            {filter: {column: "n", match: "[^0]$"}},
            {sort: {by: {column: "n", order: "desc"}}},
            {cells: {}},
            {read: {column: "value", separator: " "}},
        ]);
        const page = await sandbox.report();
        assert.ok(Buffer.byteLength(sandbox.read("report.html")) < 5e6);
        assert.match((await page.texts(".sample"))[0], /sample.*first 250 rows/);
        assert.deepEqual(await page.texts("#rail .rows"),
            ["100,000", "90,000", "90,000", "180,000", "180,000"].map((n) => `${n} rows`));
        await page.show("input");
        await page.clickCell(1, 1);
        assert.deepEqual(await litRows(page, "cells"), ["179999", "180000"]);

        await page.click("#messages .linked", 1);
        assert.deepEqual(await page.texts("[data-step=input] .stop .fact"),
            ["_row: 99999", "n: 99999", "w: word-99999"]);
        assert.deepEqual(await page.texts("[data-step=sort] .stop .fact"), ["place: 90,000 → 1"]);
        assert.deepEqual(await page.texts("tr.lit th"), ["99999"]);
    },
};
