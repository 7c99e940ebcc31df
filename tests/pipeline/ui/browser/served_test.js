// A served page follows its job and its runs, however large.
"use strict";

const assert = require("assert").strict;
const {LETTERS_JOB} = require("./sandbox");

const MESSAGE = "#messages .letters";

/** Too large for a page to hold. Row n has the key 7n mod 200,003. */
function serveLarge(sandbox, count = 200000) {
    const rows = Array.from({length: count}, (_, i) => {
        return `${((i + 1) * 7) % 200003},${(i % 26) + 1},${i === 187642 ? "Needle" : "hay"}\n`;
    });
    return sandbox.live(`key,n,w\n${rows.join("")}`,
        "input: in.csv\nstages:\n  - a1z26: {column: n, into: l}\n" +
        "  - sort: key\n  - read: l\n  - filter: {where: n > 1}\n");
}

module.exports = {
    async "any two runs can be compared, and an earlier one cannot be edited"(sandbox) {
        const page = await sandbox.liveLetters();
        for (const [n, word] of [[15, "COT"], [21, "CUT"]]) {
            sandbox.write("in.csv", `k,n\na,3\nb,${n}\nc,20\n`);
            await page.until(MESSAGE, [word]);
        }
        await page.show("read", "changes");
        await page.until(".changes .letters", ["COT", "CUT"]);
        await page.choose("#which-against", "1");
        await page.until(".changes .letters", ["CAT", "CUT"]);
        await page.choose("#which-run", "2");
        await page.until(".changes .letters", ["CAT", "COT"]);
        await page.until("#live-status", ["Run 3: complete. This is run 2"]);
        await page.show("input");
        assert.equal(await page.count("#add-step, .grid .blank"), 0);
        sandbox.decant(["clean", "job.yaml", "--keep", "1"]);
        await page.until(`${MESSAGE}, #comparison`, ["CUT"]);
    },

    async "a job that gets another name is followed to its own first run"(sandbox) {
        const page = await sandbox.liveLetters();
        sandbox.write("job.yaml", `name: other\n${LETTERS_JOB.replace("read: l", "read: k")}`);
        await page.until(`h1, ${MESSAGE}`, ["other", "abc"]);
    },

    async "a lit path stays with its row when the input gains one, and goes with it"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.clickCell(2, 1);
        sandbox.write("in.csv", "k,n\nz,19\na,3\nb,1\nc,20\n");
        await page.until(MESSAGE, ["SCAT"]);
        await page.until("#messages .lit, #rail h2, .cursor",
            ["A", "Path of _row 3 in a1z26", "b"]);
        sandbox.write("in.csv", "k,n\nz,19\na,3\nc,20\n");
        await page.until(`${MESSAGE}, #rail h2`, ["SCT", "Steps"]);
    },

    async "a row deep in a large table is found, followed, come back to and edited"(sandbox) {
        const page = await serveLarge(sandbox);
        assert.equal(await page.count(".sample, .gap"), 0);
        await page.show("input");
        await page.until("main h2, .grid .add", ["00 input", "", "", ""]);
        await page.type("#find", "needle", "Enter");
        await page.until("tr.lit .cell", ["187643", "113483", "1", "Needle"]);
        // Of the keys below 113,483, only 0 is missing.
        const stops = ["place: 187,643 → 113,483", "reads", "A", "at 113,483"];
        const shown = ":is([data-step=sort], [data-step=read]) .stop p > *";
        await page.until(shown, stops);
        await page.reload();
        await page.until(shown, stops);
        await page.show("sort");
        await page.until("tr.lit .cell", ["187643", "113483", "1", "Needle", "A"]);
        await page.clickCell(187643, 2);
        await page.press("2", "Enter", "ArrowUp");
        await page.until("tr.lit .cell", ["187643", "113483", "2", "Needle", "B"]);
    },

    async "the dropped rows of a large run are found, filtered and copied by their cells"(sandbox) {
        const page = await serveLarge(sandbox);
        await page.click("[data-tab=dropped]");
        await page.until(".size", ["7,693 rows."]);
        await page.type("#find", "needle", "Enter");
        await page.until("tr.lit .cell",
            ["187643", "n > 1 is not true", "113483", "1", "Needle", "A"]);
        await page.type("#filter", "needle");
        await page.click("#copy");
        await page.until("#table-status", ["Copied 1 row."]);
        assert.match(await page.call(() => navigator.clipboard.readText()),
            /^.*_row.*\tkey\tn\tw\tl\n187643\t.*\t113483\t1\tNeedle\tA\n$/);
    },

    async "a large table is sorted, filtered and copied whole"(sandbox) {
        const page = await serveLarge(sandbox);
        await page.choose("#filter-kind", "yes");
        await page.type("#filter", "key > 199995 and l != 'A'", "Enter");
        // No row has the key 199,996.
        await page.until(".size", ["6 rows kept."]);
        await page.clickHeading(1);
        await page.clickHeading(1);
        await page.until("td[aria-colindex='2']:not(.blank)", /^200002\n200001\n(.*\n){3}199997$/);
        await page.click("#copy");
        await page.until("#table-status", ["Copied 6 rows."]);
        assert.match(await page.call(() => navigator.clipboard.readText()),
            /^key\tn\tw\tl\n200002\t/);
    },

    async "a table taller than a browser can lay out scrolls to its last row"(sandbox) {
        const page = await sandbox.live(`n\n${"7\n".repeat(1500000)}`,
            "input: in.csv\nstages: []\n");
        await page.call(() => document.querySelector(".grid").scrollTo(0, 1e9));
        await page.until(".grid tbody th", /1500000\n\+$/);
        await page.type("#go", "750001", "Enter");
        await page.until("tr.lit th", ["750001"]);
        await page.press("ArrowDown");
        await page.until("tr.lit th", ["750002"]);
    },

    async "markup in a served page stays text"(sandbox) {
        const markup = "<img class=intruder src=x onerror=f()>";
        const page = await sandbox.liveLetters({width: 390, height: 700});
        await page.show("input");
        await page.clickCell(1, 1);
        await page.paste(markup);
        await page.until("td.fixed .cell", [markup]);
        await page.click(".grid .add");
        await page.until("#finder", /<img class=in/);
        await page.click("#edit-job");
        await page.type("#job-text", `${sandbox.read("job.yaml")}  - "${markup}": {}\n`);
        await page.until(".mistakes", /<img class=intruder/);
        assert.equal(await page.count(".intruder"), 0);
        assert.equal(await page.call(() => document.querySelector("#page").scrollWidth), 390);
    },
};
