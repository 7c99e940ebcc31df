// Typing into the cells of a served page, as into a spreadsheet.
"use strict";

const assert = require("assert").strict;
const {LETTERS_JOB} = require("./sandbox");

const MESSAGE = "#messages .letters";

module.exports = {
    async "correcting clock 6 mends the last message"(sandbox) {
        sandbox.borrow("configs/game-and-watch.yaml", "clocks.yaml");
        sandbox.borrow("samples/game-and-watch/clocks-as-printed.csv", "clocks.csv");
        const page = await sandbox.live(sandbox.read("clocks.csv"),
            sandbox.read("clocks.yaml").replace(/\S*clocks\.csv/, "in.csv"));
        await page.until(MESSAGE, /SUITABLEITONE$/);
        await page.show("input");
        await page.clickCell(6, 4);
        await page.press(..."-32.37728", "Enter");
        await page.until(MESSAGE, /SUITABLESTONE$/);
        await page.until("#messages .differs", ["S"]);
        await page.until("td.fixed > *", ["-32.37754", "-32.37728"]);
        await page.until("tr:has(.cursor) th", ["7"]);
        assert.deepEqual(sandbox.corrections(),
            ["input,change,clock=6; hour=2; ampm=AM; angle=-32.37754,angle,-32.37754,-32.37728"]);
        assert.match(sandbox.decant(["run", "job.yaml"]), /SUITABLESTONE/);
    },

    async "answers typed down a later table, with no pause, all reach the message"(sandbox) {
        const page = await sandbox.live("order,answer\n3,\n1,\n2,\n4,\n",
            "mode: puzzle\ninput: in.csv\nstages:\n- sort: order\n" +
            "- index: {column: answer, at: 1, into: l}\n- read: l\n");
        await page.clickCell(2, 2);
        for (const word of ["WAX", "OAK", "RYE", "DEW"]) await page.press(...word, "Enter");
        await page.until(MESSAGE, ["WORD"]);
        assert.deepEqual(sandbox.corrections().map((line) => line.replace(/,.*,/, " ")),
            ["input WAX", "input OAK", "input RYE", "input DEW"]);
    },

    async "rows that an edit moves stay put until the typing is over"(sandbox) {
        const page = await sandbox.live("order,l\n1,A\n2,B\n3,C\n",
            "input: in.csv\nstages:\n- sort: order\n- read: l\n");
        await page.clickCell(1, 1);
        await page.press("9", "Tab");
        await page.until(MESSAGE, ["BCA"]);
        await page.until("#table-status", /stay as they were/);
        await page.press("Z", "Enter", "8", "Enter");
        await page.until(MESSAGE, ["CBZ"]);
        assert.deepEqual(await page.texts(".grid tbody th"), ["1", "2", "3", "+"]);
        await page.press("Escape");
        await page.until(".grid tbody th", ["3", "2", "1", "+"]);
        await page.until("tr:has(.cursor) th", ["3"]);
    },

    async "a row that an edit filters out takes the rest of what is typed for it"(sandbox) {
        const page = await sandbox.live("who,l\nann,A\nann,B\n",
            "input: in.csv\nstages:\n- filter: who == 'ann'\n- read: l\n");
        await page.clickCell(1, 1);
        await page.press(..."bob", "Tab");
        await page.until("#table-status", /stay as they were/);
        await page.press("Z", "Enter");
        await page.until("#live-status", /^Run 3/);
        assert.deepEqual(sandbox.corrections().map((line) => line.split(",").slice(-3).join()),
            ["who,ann,bob", "l,A,Z"]);
    },

    async "an answer that fails the run leaves the table there to type into"(sandbox) {
        const page = await sandbox.live("n,answer\n5,\n2,\n",
            "mode: puzzle\ninput: in.csv\nstages:\n" +
            "- index: {column: answer, at: n, into: l}\n- read: l\n");
        await page.show("index");
        await page.clickCell(1, 2);
        await page.press(..."DOG", "Enter", ..."OS");
        await page.until("#live-status", /failed/);
        await page.press(..."TRICH", "Enter", "ArrowUp", "ArrowUp", ..."ZEBRA", "Enter");
        await page.until(MESSAGE, ["AS"]);
    },

    async "a row that is added to a sorted table is sorted, and Ctrl-Z takes it back"(sandbox) {
        const page = await sandbox.live("order,l\n2,B\n3,C\n",
            "input: in.csv\nstages:\n- sort: order\n- read: l\n");
        await page.clickCell(2, 1);
        await page.press("ArrowDown", "1", "Tab", "A", "Enter");
        await page.until(MESSAGE, ["ABC"]);
        await page.press("4", "Tab", "Control+z");
        await page.until("#outcome", /Undone/);
        await page.until(".grid tbody [aria-colindex=\"2\"]", ["1", "2", "3", ""]);
        assert.equal(sandbox.corrections().length, 1);
    },

    async "arrows and Tab move, F2 and a double click edit, and Escape gives up"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.show("input");
        await page.clickCell(1, 1);
        await page.press("Tab", "Tab", "ArrowDown", "Shift+Tab");
        assert.deepEqual(await page.texts("tr:has(.cursor) th, .cursor"), ["2", "1"]);
        await page.press("7", "Escape", "F2", "5", "ArrowLeft", "ArrowRight", "Enter");
        await page.until(MESSAGE, ["COT"]);
        await page.until("td.fixed .cell", ["15"]);
        await page.clickCell(3, 2, 2);
        assert.equal(await page.value(".frame textarea"), "20");
        await page.press("Enter", "ArrowUp", "Delete");
        await page.until(MESSAGE, ["CO?"]);
        assert.deepEqual(sandbox.corrections(),
            ["input,change,k=b; n=1,n,1,15", "input,change,k=c; n=20,n,20"]);
    },

    async "rows are added below the last or below the cursor, and removed"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.click(".grid td.blank");
        await page.press("d", "Tab", "1", "9", "Enter", "e", "Tab", "1", "Enter");
        await page.until(MESSAGE, ["CATSA"]);
        await page.until(".grid tbody th", ["1", "2", "3", "4", "5", "+"]);
        await page.clickCell(1, 1);
        await page.click("#add-row");
        await page.press("Tab", "8", "Enter");
        await page.until(MESSAGE, ["CHATSA"]);
        await page.until(".grid .typed", 0);
        await page.clickCell(1, 0);
        await page.push("#remove-row");
        await page.until(MESSAGE, ["HATSA"]);
        assert.match(sandbox.decant(["run", "job.yaml"]), /HATSA/);
        assert.equal(sandbox.read("in.csv"), "k,n\na,3\nb,1\nc,20\n");
    },

    async "a failed run opens at its bad cell, which is typed over"(sandbox) {
        const page = await sandbox.live("k,n\na,3\nb,115\nc,20\n", LETTERS_JOB);
        await page.click("#notices button");
        await page.press("1", "5", "Enter");
        await page.until(MESSAGE, ["COT"]);
    },

    async "a cell keeps its kind of line break, and one that is left alone is no edit"(sandbox) {
        const page = await sandbox.live('k\n"a\r\nb"\nc\n', "input: in.csv\nstages: []\n");
        await page.clickCell(1, 1);
        await page.press("F2", "Enter", "ArrowUp", "F2", "!", "Enter");
        await page.until("td.fixed .cell", ["a↵b!"]);
        await page.until("#live-status", ["Run 2: complete"]);
        assert.match(sandbox.read("job.fixes.csv"), /,"a\r\nb!",/);
    },

    async "a computed cell is corrected twice, though its step gets an id"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.show("a1z26");
        await page.clickCell(1, 3);
        await page.press("B", "Enter");
        await page.until("main h2", ["01 a1z26-l"]);
        await page.until("td.fixed .cell", ["B"]);
        await page.press("I", "Enter");
        await page.until(MESSAGE, ["BIT"]);
    },

    async "a correction gets a note, is marked once it fails, and is withdrawn"(sandbox) {
        const page = await sandbox.liveLetters();
        await page.clickCell(2, 2);
        await page.press("2", "1", "Enter", "2", "Enter");
        await page.until(MESSAGE, ["CUB"]);
        await page.click("#outcome .more");
        await page.clickCell(1, 7);
        await page.press(..."why", "Enter", ..."so", "Enter");
        await page.until("#live-status", /^Run [45]: complete/);
        await page.until(".grid .typed", 0);
        assert.deepEqual(sandbox.corrections().map((line) => line.split(",").pop()), ["why", "so"]);

        sandbox.write("in.csv", "k,n\na,3\nb,15\nc,20\n");
        await page.until(".grid .wrong, #rail .aside .tag", ["1 not applied", "no longer applies"]);
        await page.clickCell(1, 1);
        await page.push("#remove-row");
        await page.until("#live-status", /complete$/);
        await page.until(MESSAGE, ["COB"]);
        assert.equal(sandbox.corrections().length, 1);
    },
};
