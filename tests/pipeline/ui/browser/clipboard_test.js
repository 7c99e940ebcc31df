// Copying from a table, and pasting into one.
"use strict";

const assert = require("assert").strict;

const clipboardOf = (page) => page.call(() => navigator.clipboard.readText());

const ODD_CELLS = 'n,w\n10,a\tb\n9,"say ""x"""\n8,"""q"""\n7,"two\nlines"\n' +
    "6,=1+1\n05,True\n4.50,May 5\n";

module.exports = {
    async "a view is copied as decant would write it for a spreadsheet"(sandbox) {
        sandbox.run(ODD_CELLS, []);
        const page = await sandbox.report();
        await page.clickHeading(1);
        await page.type("#filter", "lines");
        await page.until(".size", ["1 row kept."]);
        const placeOfCopy = () => page.call(() => document.querySelector("#copy").offsetLeft);
        const before = await placeOfCopy();
        await page.type("#filter", "");
        await page.click("#copy");
        await page.until("#table-status", ["Copied 7 rows."]);
        assert.equal(await placeOfCopy(), before);
        assert.equal(await clipboardOf(page),
            sandbox.decant(["pipe", "sort: n", "--input", "in.csv", "--to", "paste"]));
    },

    async "a block that is copied pastes back as it was, past the table's end"(sandbox) {
        const page = await sandbox.live(ODD_CELLS, "input: in.csv\nstages: []\n");
        await page.clickCell(1, 1);
        await page.press("Control+Shift+End", "Control+c");
        await page.until("#table-status", ["Copied 14 cells."]);
        await page.click(".grid td.blank");
        await page.paste(await clipboardOf(page));
        await page.until("#rail .rows", ["14 rows", "7"]);
        assert.equal(sandbox.decant(["run", "job.yaml", "-o", "-"]),
            ODD_CELLS + ODD_CELLS.slice(4));
    },

    async "a spreadsheet's block changes cells and adds rows, as one step of the history"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.clickCell(3, 1);
        await page.paste('"x\ny"\t18\r\n"5" tall\t4\r\n');
        await page.until("#messages .letters", ["CARD"]);
        assert.equal(sandbox.decant(["run", "job.yaml", "-o", "-"]),
            'k,n,l\na,3,C\nb,1,A\n"x\ny",18,R\n"""5"" tall",4,D\n');
        await page.press("Control+z");
        await page.until("#messages .letters", ["CAT"]);
    },

    async "one cell fills a block, and a block that is too wide changes nothing"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.clickCell(1, 2);
        await page.paste("1\t2\t3");
        await page.until("#table-status", /1 row by 3 columns do not fit/);
        await page.press("Shift+ArrowDown");
        await page.paste("15\n");
        await page.until("#messages .letters", ["OOT"]);
        assert.equal(sandbox.corrections().length, 2);
    },

    async "a job is started by pasting its table"(sandbox) {
        sandbox.write("table.yaml", "# Taken.\n");
        const page = await sandbox.open(await sandbox.serve());
        await page.until("#starter:not([hidden])", 1);
        await page.type("#starter textarea", "clue\tanswer\nA pet, 3\tCAT\nBond\t007\n");
        await page.click("#starter button");
        await page.until(".grid td:not(.blank) .cell", ["A pet, 3", "CAT", "Bond", "007"]);
        assert.equal(sandbox.decant(["run", "table-2.yaml", "-o", "-"]),
            'clue,answer\n"A pet, 3",CAT\nBond,007\n');
        assert.equal(sandbox.read("table.yaml"), "# Taken.\n");
    },
};
