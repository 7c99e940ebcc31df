// The page as `decant serve` gives it.
"use strict";

const assert = require("assert").strict;

const JOB =
    "# Kept as it is.\ninput: in.csv\nstages:\n  - a1z26: {column: n, into: l}\n  - read: l\n";

async function serveLetters(sandbox, screen = {}) {
    sandbox.write("in.csv", "k,n\na,3\nb,1\nc,20\n");
    sandbox.write("job.yaml", JOB);
    const address = await sandbox.serve("job.yaml");
    const page = await sandbox.open(address, screen);
    await page.until("#messages .letters", ["CAT"]);
    return [page, address];
}

async function openEditor(page) {
    await page.until("#editor h2", ["job.yaml"]);
    await page.click("#edit-job");
}

async function save(page, text) {
    await page.type("#job-text", text);
    await page.click("#editor header .main");
}

const editorText = (page) => page.call(() => document.querySelector("#job-text").value);

/** Too large for a page to hold. Row n has the key 7n mod 200,003. */
async function serveLarge(sandbox) {
    const rows = Array.from({length: 200000}, (_, i) => {
        return `${((i + 1) * 7) % 200003},${(i % 26) + 1},${i === 187653 ? "Needle" : "hay"}\n`;
    });
    sandbox.write("in.csv", `key,n,w\n${rows.join("")}`);
    sandbox.write("job.yaml", "input: in.csv\nstages:\n  - a1z26: {column: n, into: l}\n" +
        "  - sort: key\n  - read: l\n  - filter: {where: n > 1}\n");
    const page = await sandbox.open(await sandbox.serve("job.yaml"));
    await page.until("#step-4 .note .pager span", ["Page 1 of 77"]);
    return page;
}

module.exports = {
    async "correcting clock 6 mends the last message, and can be undone"(sandbox) {
        sandbox.borrow("configs/game-and-watch.yaml", "job.yaml");
        sandbox.borrow("samples/game-and-watch/clocks-as-printed.csv", "in.csv");
        sandbox.write("job.yaml", sandbox.read("job.yaml").replace(/\S*clocks\.csv/, "in.csv"));
        const page = await sandbox.open(await sandbox.serve("job.yaml"));
        const last = "#messages .message:last-child .letters";
        await page.until(last, ["EVOLVEWITHASUITABLEITONE"]);

        await page.click("#step-0 tr[data-row='6'] td:last-child", 0, 2);
        await page.type("dialog textarea", "-32.37728");
        await page.type("dialog input", "a misprint", "Enter");
        await page.until(last, ["EVOLVEWITHASUITABLESTONE"]);
        await page.until("#messages .differs", ["S"]);
        await page.until("#corrections li", 1);
        assert.deepEqual(await page.texts("#step-0 td.fixed > *"), ["-32.37754", "-32.37728"]);
        assert.ok(await page.canSee("#step-0 td.fixed"), "the page kept its place");
        assert.deepEqual(sandbox.read("job.fixes.csv").split("\n")[1].split(",").slice(0, 8),
            ["input", "change", "clock=6; hour=2; ampm=AM; angle=-32.37754", "angle", "-32.37754",
                "-32.37728", "", "a misprint"]);
        assert.match(sandbox.decant(["run", "job.yaml"]), /SUITABLESTONE/);

        await page.until("#corrections .fact",
            /clock=6; hour=2; .*\nangle: -32.37754 → -32.37728\n.a misprint/);
        await page.click("#corrections button");
        await page.until(last, ["EVOLVEWITHASUITABLEITONE"]);
        await page.until("#corrections li", 0);
    },

    async "a bad cell is corrected by keyboard, from the failed run"(sandbox) {
        const [page] = await serveLetters(sandbox);
        sandbox.write("in.csv", "k,n\na,3\nb,115\nc,20\n");
        await page.until("td.wrong", ["115"]);
        await page.click("main .notice button");
        await page.press("e");
        await page.type("dialog textarea", "15", "Enter");
        await page.until("#messages .letters", ["COT"]);
        await page.until("#step-0 tr:focus-within th", ["2"]);
    },

    async "beside the editor, a double click corrects the row that it began on"(sandbox) {
        sandbox.borrow("configs/game-and-watch.yaml", "job.yaml");
        sandbox.borrow("samples/game-and-watch/clocks.csv", "in.csv");
        const page = await sandbox.open(await sandbox.serve("job.yaml", "--input", "in.csv"));
        await page.until("#step-0 tbody tr", 24);
        await openEditor(page);
        await page.click("#step-0 tr[data-row='14'] td", 1, 2);
        assert.deepEqual(await page.texts("dialog h2, dialog :checked"),
            ["Correct _row 14 of input", "hour"]);
    },

    async "a correction keeps a cell's line breaks, and waits for the job to be saved"(sandbox) {
        const [page] = await serveLetters(sandbox);
        sandbox.write("in.csv", 'k,n\n"a\r\nb",2\n');
        await page.until("#diff .letters", ["CAT", "B"]);
        await page.click("#step-0 td", 0, 2);
        await page.press("Enter");
        await page.until("dialog .status", /has that value already/);
        await page.press("Escape");
        await openEditor(page);
        await page.type("#job-text", `${JOB}# More.\n`);
        await page.click("#step-0 td", 1, 2);
        await page.type("dialog textarea", "3", "Enter");
        await page.until("dialog .status", /not saved/);
        assert.equal(sandbox.read("job.yaml"), JOB);
    },

    async "the job is edited into a mistake and out of it"(sandbox) {
        const [page] = await serveLetters(sandbox);
        await openEditor(page);
        await save(page, JOB.replace("read: l", "read: nothing"));
        await page.until("#editor .gutter .wrong", ["5"]);
        assert.match((await page.texts("#editor .mistakes"))[0], /^Line 5.*nothing/);
        await page.until("#live-status", ["The job did not run. This is run 1"]);
        assert.deepEqual(await page.texts("#messages .letters"), ["CAT"]);
        await page.click("#editor .mistakes button");
        await page.until("#editor .help", /^read/);

        await save(page, JOB.replace("read: l", "read: k"));
        await page.until("#messages .letters", ["abc"]);
        await page.until("#editor .notice, #editor .wrong", 0);
        assert.equal(sandbox.read("job.yaml"), JOB.replace("read: l", "read: k"));
    },

    async "the editor follows the file, and keeps its line breaks"(sandbox) {
        const [page] = await serveLetters(sandbox);
        await openEditor(page);
        const windows = (text) => `\uFEFF${text.replace(/\n/g, "\r\n")}`;
        sandbox.write("job.yaml", windows(`${JOB}  - read: k\n`));
        await page.until("#editor .gutter div", 7);
        await save(page, JOB);
        await page.until("#messages .letters", ["CAT"]);
        await page.until("#editor h2", ["job.yaml"]);
        assert.equal(sandbox.read("job.yaml"), windows(JOB));
    },

    async "of saves from two tabs, neither is lost"(sandbox) {
        const [first, address] = await serveLetters(sandbox);
        await openEditor(first);
        await first.type("#job-text", `${JOB}  - read: n\n`);
        const second = await sandbox.open(address);
        await openEditor(second);
        await save(second, `${JOB}  - read: k\n`);
        await second.until("#messages .letters", ["CAT", "abc"]);

        await first.click("#editor header .main");
        await first.until("#editor .other", [`${JOB}  - read: k\n`]);
        assert.equal(sandbox.read("job.yaml"), `${JOB}  - read: k\n`);
        assert.equal(await editorText(first), `${JOB}  - read: n\n`);
        const copies = (await first.texts("#editor .status"))[0].match(/out\/\S+?\.yaml/g);
        await first.click("#editor .status button");
        await first.until("#messages .letters", ["CAT", "3120"]);
        assert.deepEqual(copies.map((copy) => sandbox.read(copy).slice(-2)), ["k\n", "n\n"]);
    },

    async "any two runs can be compared"(sandbox) {
        const [page] = await serveLetters(sandbox);
        for (const [n, word] of [[15, "COT"], [21, "CUT"]]) {
            sandbox.write("in.csv", `k,n\na,3\nb,${n}\nc,20\n`);
            await page.until("#messages .letters", [word]);
        }
        await page.until("#diff .letters", ["COT", "CUT"]);
        await page.choose("#against", "1");
        await page.until("#diff .letters", ["CAT", "CUT"]);
        await page.choose("#which-run", "2");
        await page.until("#diff .letters", ["CAT", "COT"]);
        await page.until("#live-status", ["Run 3: complete. This is run 2"]);
        sandbox.decant(["clean", "job.yaml", "--keep", "1"]);
        await page.until("#messages .letters, #diff", ["CUT"]);
    },

    async "a job that gets another name is followed to its own first run"(sandbox) {
        const [page] = await serveLetters(sandbox);
        sandbox.write("job.yaml", `name: other\n${JOB.replace("read: l", "read: k")}`);
        await page.until("h1, #messages .letters", ["other", "abc"]);
    },

    async "a filter is an expression, and a view becomes steps"(sandbox) {
        const [page] = await serveLetters(sandbox);
        await page.type("#step-0 .filter", "m > 2", "Enter");
        await page.until("#step-0 .status", /no column.*"m"/);
        await page.type("#step-0 .filter", "n > 2", "Enter");
        await page.until("#step-0 tbody th", ["1", "3"]);
        await page.click("#step-0 thead th", 2);
        await page.click("#step-0 thead th", 2);
        await page.until("#step-0 tbody th", ["3", "1"]);
        assert.equal(sandbox.read("job.yaml"), JOB);
        await page.click("#step-0 .keep");
        await page.until("#step-4 tbody th", ["3", "1"]);
        assert.equal(sandbox.read("job.yaml").replace(JOB, ""),
            "  - filter: {where: 'n > 2'}\n    from: input\n  - sort: {by: n, order: desc}\n");
    },

    async "a table with no job gets one, and a suggestion becomes its steps"(sandbox) {
        sandbox.borrow("samples/game-and-watch/digits.csv", "digits.csv");
        const page = await sandbox.open(await sandbox.serve("digits.csv"));
        await page.until("#step-0 tbody tr", 24);
        await page.click(".suggest");
        await page.until(".suggestions li:first-child code", ["ALPHABETISE CLOCKS AND THEN"]);
        await page.click(".suggestions button");
        await page.until("#messages .letters", ["ALPHABETISECLOCKSANDTHEN"]);
        assert.match(sandbox.decant(["run", "digits.yaml"]), /ALPHABETISECLOCKSANDTHEN/);
    },

    async "a row deep in a large table is found, followed and come back to"(sandbox) {
        const page = await serveLarge(sandbox);
        assert.equal(await page.count(".sample, .gap"), 0);
        await page.type("#step-0 .find", "needle", "Enter");
        await page.until("#step-0 tr.found > *", ["187654", "113560", "12", "Needle"]);
        await page.click("#step-0 tr.found");
        // Of the keys below 113,560, only 0 is missing.
        const stops = ["place: 187,654 → 113,560", "reads", "L", "at 113,560"];
        await page.until("#path :is(li:nth-child(3), li:nth-child(4)) p > *", stops);
        await page.until("#step-2 tr.lit th", ["187654"]);
        await page.reload();
        await page.until("#path :is(li:nth-child(3), li:nth-child(4)) p > *", stops);
        await page.until("#step-0 tr.lit th", ["187654"]);

        await page.type("#step-4 .note .go", "199993", "Enter");
        await page.until("#step-4 .note tr.found td",
            ["n > 1 is not true", "199933", "1", "hay", "A"]);
    },

    async "a large table is sorted, filtered and copied whole"(sandbox) {
        const page = await serveLarge(sandbox);
        await page.type("#step-1 .filter", "key > 199995 and l != 'A'", "Enter");
        // No row has the key 199,996.
        await page.until("#step-1 .status", ["6 rows kept."]);
        await page.click("#step-1 thead th", 1);
        await page.click("#step-1 thead th", 1);
        await page.until("#step-1 tbody td:nth-child(2)", /^200002\n200001\n(.*\n){3}199997$/);
        await page.click("#step-1 .copy");
        await page.until("#step-1 .status", ["Copied 6 rows."]);
        assert.match(await page.call(() => navigator.clipboard.readText()),
            /^key\tn\tw\tl\n200002\t/);
    },

    async "markup in a served page stays text"(sandbox) {
        const markup = "<img class=intruder src=x onerror=alert(1)>";
        const [page] = await serveLetters(sandbox, {width: 390, height: 700});
        await page.click("#step-0 td", 0, 2);
        await page.type("dialog textarea", markup);
        await page.type("dialog input", markup, "Enter");
        await page.until("#step-0 td.fixed .cell", [markup]);
        await page.until("#diff h2, #corrections h2", 2);
        await page.until("#editor .gutter div", 7);
        await openEditor(page);
        await save(page, `${await editorText(page)}  - "${markup}": {}\n`);
        await page.until("#editor .mistakes", /<img class=intruder/);
        assert.equal(await page.count(".intruder"), 0);
        assert.equal(await page.call(() => document.documentElement.scrollWidth), 390);
    },
};
