// The pictures that stages name.
"use strict";

const assert = require("assert").strict;

function attributes(page, selector, name) {
    return page.call((s, n) => {
        return [...document.querySelectorAll(s)].map((node) => node.getAttribute(n));
    }, selector, name);
}

const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);

module.exports = {
    async "a clock's hands stand at the angle that the row gives"(sandbox) {
        sandbox.run("h,a\n3,0\n9,90\n5,?\n", [{clock: {hour: "h", angle: "a", into: ["H", "M"]}}]);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts(".face"), ["3:16", "9:00", "?"]);
        const angles = (await attributes(page, ".hand", "transform")).flatMap(numbersIn);
        assert.deepEqual(angles.map((angle) => angle.toFixed(2)),
            ["98.18", "98.18", "270.00", "0.00"]);
    },

    async "a sort's lines run from old place to new"(sandbox) {
        sandbox.run("k\nb\nc\na\n", [{sort: {by: "K"}}]);
        const page = await sandbox.report();
        const ends = (await attributes(page, ".sort path", "d")).map(numbersIn)
            .map((d) => [d[1], d[d.length - 1]].map((y) => Math.ceil(y / 25)));
        assert.deepEqual(ends, [[3, 1], [1, 2], [2, 3]]);
        assert.deepEqual(await page.texts(".sort g"), ["aa", "bb", "cc"]);
    },

    async "the periodic table marks the elements hit"(sandbox) {
        sandbox.run("e\n5\niodine\nAluminum\nla\n?\n5\n", [{element: {column: "e", get: "mass"}}]);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts(".hit .symbol"), ["B", "Al", "I", "La"]);
        await page.clickCell(6, 1);
        assert.deepEqual(await page.texts(".periodic .lit .symbol"), ["B"]);
    },

    async "the periodic table agrees with the element stage"(sandbox) {
        const numbers = Array.from({length: 118}, (_, i) => i + 1);
        sandbox.run(`n\n${numbers.join("\n")}\n`, ["name", "symbol", "group", "period"]
            .map((get) => ({element: {column: get === "name" ? "n" : "name", get, into: get}})));
        const rows = sandbox.decant(["run", "job.yaml", "-o", "-"]).trim().split("\n").slice(1);
        const page = await sandbox.report();
        await page.show("element-2");
        const symbols = await page.texts(".hit .symbol");
        const places = (await attributes(page, ".hit", "transform")).map(numbersIn);
        assert.equal(new Set(places.map(String)).size, 118);
        rows.map((row) => row.split(",")).forEach(([, , symbol, group, period], i) => {
            assert.equal(symbols[i], symbol);
            if (group) assert.deepEqual(places[i], [32 * (group - 1), 32 * (period - 1)], symbol);
        });
    },

    async "the periodic table does not mark what the stage refused"(sandbox) {
        sandbox.run("e\n0x10\n1\n", [{element: {column: "e"}, on_error: "blank"}]);
        assert.deepEqual(await (await sandbox.report()).texts(".hit .symbol"), ["H"]);
    },

    async "a sudoku has its box lines, and its givens stand out"(sandbox) {
        sandbox.run("line\n1...\n..2.\n.3..\n...4\n", [{sudoku: {}}]);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts(".squares .given"), ["1", "2", "3", "4"]);
        assert.deepEqual(await page.texts(".squares .ruled-left"),
            await page.texts(".squares td:nth-child(3)"));
        assert.deepEqual(await page.texts(".squares .ruled-above"), ["4", "3", "1", "2"]);
    },

    async "an overlay is as large as the grid below, wherever its marks are"(sandbox) {
        sandbox.write("top.csv", "line\n#.\n.#\n");
        sandbox.run("line\nTHE\nAXI\nSOF\n", [{overlay: {with: "top"}}],
            {inputs: {top: "top.csv"}});
        const page = await sandbox.report();
        assert.deepEqual(await page.texts(".squares figcaption"), ["3 rows by 3 columns"]);
    },

    async "a long sort has few lines, and among them that of the path"(sandbox) {
        const keys = Array.from({length: 300}, (_, i) => (i * 131) % 307);
        sandbox.run(`k\n${keys.join("\n")}\n`, [{sort: {by: "k"}}]);
        const page = await sandbox.report();
        assert.ok(await page.count(".sort g") <= 32);
        await page.type("#go", "8", "Enter");
        assert.equal(await page.count(".sort g.lit"), 1);
    },

    async "a step's own drawing is shown"(sandbox) {
        sandbox.run("line\n#.#\n###\n", [{draw: {}}]);
        const page = await sandbox.report();
        const [source] = await attributes(page, "#picture img", "src");
        assert.equal(decodeURIComponent(source.split(",")[1]),
            sandbox.read("out/job/0001/01-draw.svg"));
    },

    async "grids and cells are drawn as grids"(sandbox) {
        sandbox.run("a,b,c\nC,#,T\nD,O,G\n",
            [{cells: {into: ["y", "x", "v"]}}, {sort: {by: "v"}},
                {grid: {row: "y", column: "x", value: "v"}}]);
        const page = await sandbox.report();
        for (const id of ["grid", "cells"]) {
            await page.show(id);
            assert.deepEqual(await page.texts(".squares tr"), ["C#T", "DOG"]);
            assert.equal(await page.count(".squares .block"), 1);
        }
        await page.click(".squares td", 4);
        assert.deepEqual(await page.texts(".squares .lit"), ["O"]);
        await page.show("grid");
        assert.deepEqual(await page.texts(".squares .lit"), ["D", "O", "G"]);
    },
};
