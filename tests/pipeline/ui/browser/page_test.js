// What the page shows.
"use strict";

const assert = require("assert").strict;

const SOLUTION = [
    "ALPHABETISECLOCKSANDTHEN", "REPEATTHISTHREEMORETIMES", "STARTWITHSEAOTTERPOKEMON",
    "TALKTOTHEGIRLATDREAMYARD", "EVOLVEWITHASUITABLESTONE",
];

const READ_LETTERS = [{a1z26: {column: "n", into: "l"}}, {read: {column: "l"}}];

module.exports = {
    async "the messages and the steps stay in view, beside one step's table"(sandbox) {
        const page = await sandbox.clockReport();
        assert.deepEqual(await page.texts("#messages .letters"), SOLUTION);
        assert.equal(await page.count("#messages .verdict"), 5);
        assert.deepEqual(await page.texts("#rail .rows"), Array(13).fill("24 rows"));
        await page.show("by-hours");
        assert.deepEqual(await page.texts("main > header h2, main > header .options > *"),
            ["05 by-hours", "sort", "by: H"]);
        await page.click(".grid td .cell");
        await page.press("Control+End");
        assert.equal(await page.count(".grid table"), 1);
        assert.ok(await page.canSee("#messages .linked"));
        assert.ok(await page.canSee("#rail [aria-current=true] .id"));
        assert.equal(await page.count(".sample"), 0);
    },

    async "Back returns to the step before, and to its tab"(sandbox) {
        sandbox.run("n\n1\n5\n", [{filter: {where: "n > 2"}}, ...READ_LETTERS]);
        const page = await sandbox.report();
        await page.show("filter", "dropped");
        await page.show("input");
        await page.call(() => history.back());
        await page.until("main h2, #tabs [aria-pressed=true]", ["01 filter", "Dropped (1)"]);
    },

    async "new and changed cells are marked, and no others"(sandbox) {
        sandbox.run("e,n\nH,1\nhelium,2\n", [{element: {column: "e"}}, READ_LETTERS[0]]);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts(".grid :is(.new, .changed)"), ["l", "A", "B"]);
        await page.show("element");
        assert.deepEqual(await page.texts(".grid :is(.new, .changed) > *"), ["helium", "He"]);
        await page.show("input");
        assert.equal(await page.count(".grid :is(.new, .changed)"), 0);
    },

    async "dropped rows and blanked cells come with their reasons"(sandbox) {
        sandbox.run("n,w\n1,keep\n99,keep\n3,lose\nx,keep\n", [
            {filter: {column: "w", match: "keep"}},
            {a1z26: {column: "n", into: "l"}, on_error: "blank"},
            {element: {column: "n"}, on_error: "drop"},
        ]);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("#rail .tag"), ["1 dropped", "2 blanked", "1 dropped"]);
        await page.show("element", "dropped");
        assert.match((await page.texts(".grid tbody .cell")).join(),
            /^4,.*not an element.*,x,keep/);
        await page.show("a1z26", "blanked");
        assert.deepEqual(await page.texts(".grid tbody th"), ["2", "4"]);
        await page.clickCell(2, 3);
        assert.match((await page.texts("#cell"))[0], /^reason: .*26/);
        await page.show("input");
        await page.clickCell(3, 1);
        assert.match((await page.texts(".stop .bad"))[0], /^_row 3 dropped: .*match/);
    },

    async "a failed run opens at its bad cell, and names no flag"(sandbox) {
        sandbox.run("n\n8\n99\n", [{read: {column: "n"}}, ...READ_LETTERS], {status: 2});
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("#top .tag"), ["Failed"]);
        const [failure] = await page.texts(".notice.bad");
        assert.match(failure, /failed at a1z26.*99/s);
        assert.doesNotMatch(failure, / --/);
        assert.deepEqual(await page.texts("#rail .id"), ["input", "read", "a1z26"]);
        assert.deepEqual(await page.texts("#messages .letters"), ["899"]);
        assert.deepEqual(await page.texts("td.wrong"), ["99"]);
    },

    async "a sample holds the bad cell, and the failure leads to it"(sandbox) {
        const rows = Array(200000).fill(`1,${"w".repeat(20)}`);
        rows[150000] = "99,w";
        sandbox.run(`n,w\n${rows.join("\n")}\n`, READ_LETTERS, {status: 2});
        const page = await sandbox.report();
        assert.match((await page.texts(".sample"))[0], /decant serve/);
        await page.type("#go", "1", "Enter");
        await page.click(".notice.bad button");
        await page.until("#rail h2", ["Path of _row 150001 in input"]);
        assert.ok(await page.canSee("td.wrong"));
        assert.deepEqual(await page.texts("tr.gap th"), ["150001"]);
    },

    async "a sample holds the rows that differ, and their paths"(sandbox) {
        const rows = Array.from({length: 150000}, (_, i) => `${i},1,${"w".repeat(20)}`);
        sandbox.run(`k,n,w\n${rows.join("\n")}\n`, READ_LETTERS);
        rows[99999] = "99999,26,x";
        sandbox.run(`k,n,w\n${rows.join("\n")}\n`, READ_LETTERS);
        const page = await sandbox.report(["job.yaml", "--against", "1"]);
        await page.click("#comparison");
        await page.clickCell(100000, 1);
        assert.deepEqual(await page.texts("[data-step=read] .stop p > *"),
            ["reads", "Z", "at 100,000"]);
        await page.click("[data-tab=table]");
        assert.deepEqual(await page.texts("td.differs"), ["26", "x"]);
    },

    async "an option of several lines is shown in lines"(sandbox) {
        sandbox.run("l\nAB\nCD\n", [{read: {column: "l", separator: "\n", expect: "AB\nCD"}}]);
        const page = await sandbox.report();
        assert.ok((await page.texts("main > header .fact")).includes("expect: \nAB\nCD"));
    },

    async "a check that failed is named, and marks its rows"(sandbox) {
        sandbox.run("n\n1\n5\n", [{assert: {that: "n < 3"}}], {status: 1});
        const page = await sandbox.report();
        assert.match((await page.texts("#notices"))[0], /failed at 01 assert: 1 failure. n < 3/);
        assert.deepEqual(await page.texts(".grid .breaks"), ["2", "5"]);
        await page.click("#notices button");
        assert.deepEqual(await page.texts(".grid .reason"), ["n < 3"]);
    },

    async "a doubt marks its cell, and a report says what would settle it"(sandbox) {
        sandbox.run("d\n3/4/21\n1/2/21\n", [{sort: {by: "d"}}], {status: 1});
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("#top .tag, .doubted"), ["In doubt", "3/4/21"]);
        assert.deepEqual(await page.texts("#notices button"), ["Show the cell"]);
        assert.match((await page.texts("#notices .hint"))[0], /format: dmy/);
    },

    async "a message that was not expected says what was"(sandbox) {
        sandbox.run("l\nN\nO\n", [{read: {column: "l", expect: "YES"}}], {status: 1});
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("#top .tag, #messages .bad code"),
            ["Not as expected", "YES"]);
    },

    async "a table edited after the run is shown as it is, with a warning"(sandbox) {
        sandbox.run("n\n1\n2\n", READ_LETTERS);
        sandbox.write("out/job/0001/01-a1z26.csv", '\uFEFF_row,n,l\r\n2,"2",Z\r\n');
        const page = await sandbox.report();
        await page.show("a1z26");
        assert.deepEqual(await page.texts(".grid td .cell"), ["2", "Z"]);
        assert.match((await page.texts("#notices"))[0], /edited after the run/);
    },

    async "a diff shows the rows, cells and letters that differ"(sandbox) {
        sandbox.run("k,n\na,3\nb,1\nc,20\nd,19\n", READ_LETTERS);
        sandbox.run("k,n\na,3\nb,21\nc,20\nd,19\ne,25\n", READ_LETTERS);
        const page = await sandbox.report(["job.yaml", "--against", "out/job/0001"]);
        assert.deepEqual(await page.texts("#comparison"), ["3 steps differ from run 0001"]);
        assert.deepEqual(await page.texts("#messages .differs"), ["U", "Y"]);
        await page.click("#comparison");
        assert.deepEqual(await page.texts(".changes .tag"), ["1 row added", "1 row changed"]);
        assert.deepEqual(await page.texts("td.new"), ["e", "25"]);
        await page.show("a1z26", "changes");
        assert.deepEqual(await page.texts("td.changed > *"), ["1", "21", "A", "U"]);
        await page.show("read", "changes");
        assert.deepEqual(await page.texts(".changes .letters"), ["CATS", "CUTSY"]);
        assert.deepEqual(await page.texts(".changes :is(del, ins)"), ["A", "U", "Y"]);

        const back = await sandbox.report(["job.yaml", "--run", "1", "--against", "2"]);
        await back.click("#comparison");
        assert.deepEqual(await back.texts("td.gone"), ["e", "25"]);
    },

    async "a diff shows options that changed, or that nothing did"(sandbox) {
        sandbox.run("a,b\n1,2\n2,1\n", [{sort: {by: "a"}}]);
        sandbox.run("a,b\n1,2\n2,1\n", [{sort: {by: "b"}}]);
        const page = await sandbox.report(["job.yaml", "--against", "1"]);
        await page.click("#comparison");
        assert.deepEqual(await page.texts(".changes :is(.tag, .fact)"),
            ["1 row moved", "by: a", "by: b"]);
        const same = await sandbox.report(["job.yaml", "--against", "2"]);
        assert.deepEqual(await same.texts("#comparison"), ["The same as run 0002"]);
    },

    async "only the cells on the screen are drawn, and scrolling reaches the rest"(sandbox) {
        const names = Array.from({length: 200}, (_, i) => `c${i}`);
        sandbox.run(`${names}\n${`${names.map(() => 7)}\n`.repeat(2000)}`,
            [{read: {column: "c0"}}]);
        const page = await sandbox.report();
        assert.ok(await page.count(".grid td") < 800);
        await page.call(() => document.querySelector(".grid").scrollTo(1e9, 1e9));
        await page.until(".grid tbody tr:last-child th, .grid thead th:last-child",
            ["c199", "2000"]);
        assert.ok(await page.canSee(".grid tbody tr:last-child td:last-child"));
        await page.click("#messages .linked", 2);
        await page.until("tr.lit th", ["3"]);
    },

    async "a very long message is whole, though only its start is linked"(sandbox) {
        sandbox.run(`l\n${"A\nB\n".repeat(1500)}`, [{read: {column: "l"}}]);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("#messages .letters"), ["AB".repeat(1500)]);
        assert.equal(await page.count("#messages .linked"), 2000);
        assert.match((await page.texts("#messages .remark"))[0], /first letters/);
    },
};
