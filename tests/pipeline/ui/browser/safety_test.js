// Text from a run stays text. run.js also fails a test for any request, dialog or error.
"use strict";

const assert = require("assert").strict;

const MARKUP = [
    "</script><script>window.wasRun=1</script>",
    "<!--<script>",
    "<img class=intruder src=missing.png onerror=window.wasRun=1>",
    "\"'><b class=intruder>",
    "</title></noscript></pre></style><i class=intruder>",
    "&lt;&amp;\\u003c\\",
    "{{script}} {{nonce}} ${1}",
    "__proto__",
];

const quoted = (text) => `"${text.replace(/"/g, '""')}"`;
const csvOf = (rows) => rows.map((row) => `${row.map(quoted).join(",")}\n`).join("");

async function assertInert(page) {
    assert.equal(await page.count(".intruder"), 0);
    assert.equal(await page.count("script"), 2);
    assert.equal(await page.call(() => window.wasRun), undefined);
}

module.exports = {
    async "markup in cells, names, options and messages stays text"(sandbox) {
        const all = MARKUP.join("");
        const steps = [
            {sort: {by: {column: MARKUP[0], as: "length"}}},
            {read: {column: MARKUP[0], separator: MARKUP[2], expect: all}, from: "input"},
            {element: {column: MARKUP[0]}, on_error: "blank"},
            {cells: {}, from: "input"},
        ];
        sandbox.run(csvOf([MARKUP, MARKUP]), steps, {status: 1});
        sandbox.run(csvOf([MARKUP, ...MARKUP.map((text) => MARKUP.map(() => text))]), steps,
            {status: 1});
        const page = await sandbox.report(["job.yaml", "--against", "1"], {width: 4000});
        for (const [id, tab] of [["input", "changes"], ["element", "blanked"], ["input"]]) {
            await page.show(id, tab);
            await assertInert(page);
        }
        await page.click("#messages .linked", 2);
        const cut = MARKUP.map((text) => (text.length > 40 ? `${text.slice(0, 39)}…` : text));
        assert.deepEqual(await page.texts(".grid thead th"), ["_row", ...cut]);
        assert.deepEqual(await page.texts(".grid td[aria-colindex='2']"), cut);
        assert.deepEqual(await page.texts("#cell .text"), [MARKUP[2]]);
        assert.deepEqual(await page.texts("#messages .letters"), [MARKUP.join(MARKUP[2])]);
        assert.deepEqual(await page.texts("#messages code"), [all]);
        await assertInert(page);
        await assertInert(await sandbox.report(["job.yaml"], {scripts: false}));
    },

    async "markup in a run's record stays text"(sandbox) {
        const all = MARKUP.join("");
        sandbox.run("n\n1\n", [{sort: {by: "n"}}]);
        sandbox.alterRecord((record) => {
            for (const key of ["name", "started", "version", "after", "failed_step", "failure"]) {
                record[key] = all;
            }
            record.status = "failed";
            Object.assign(record.steps[1],
                {id: all, stage: all, picture: "constructor", inputs: [all],
                    diagnostics: [{level: "warning", message: all}]});
        });
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("h1, .notice pre, .notice.warn"), [all, all, all]);
        assert.equal(await page.call(() => document.title), `${all} · decant`);
        await assertInert(page);
        await assertInert(await sandbox.report(["job.yaml"], {scripts: false}));
    },

    async "controls and direction marks are spelt out"(sandbox) {
        sandbox.run("w\na\u001Bb\nc\u202Ed\n", []);
        const page = await sandbox.report();
        assert.deepEqual(await page.texts("td .cell"), ["a\\u001Bb", "c\\u202Ed"]);
    },

    async "an attached drawing is only an image"(sandbox) {
        sandbox.run("n\n1\n", []);
        sandbox.write("out/job/0001/00-input.svg", `
            <svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" class="intruder">
            <script>window.wasRun = 1</script><image href="missing.png"/></svg>`.trim());
        sandbox.alterRecord(({steps}) => steps[0].files.push({role: "svg", name: "00-input.svg"}));
        const page = await sandbox.report();
        await page.until(".attached img", 1);
        assert.equal(await page.call(async () => {
            const image = document.querySelector(".attached img");
            await image.decode();
            return image.naturalWidth;
        }), 40);
        await assertInert(page);
    },

    async "the policy would stop markup and requests that got through"(sandbox) {
        sandbox.run("n\n1\n", []);
        const page = await sandbox.report();
        const stopped = await page.call(() => new Promise((done) => {
            const directives = [];
            document.addEventListener("securitypolicyviolation", ({effectiveDirective}) => {
                if (directives.push(effectiveDirective) === 2) done(directives.sort());
            });
            new Image().src = "missing.png";
            try {
                new DOMParser().parseFromString("<b>", "text/html");
                done(["markup was parsed"]);
            } catch (error) {
                // Refused, as it should be.
            }
        }));
        assert.deepEqual(stopped, ["img-src", "require-trusted-types-for"]);
        assert.ok(page.problems.splice(0).length > 0, "the tests would not have noticed");
    },
};
