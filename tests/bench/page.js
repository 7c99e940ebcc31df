// page.js: times the page in headless Chromium, saved and served, with the program that $DECANT
// names. The run has 40 steps of 500 rows by 30 columns. A time is from the click to the frame
// after the one that shows its result.
"use strict";

const fs = require("fs");
const os = require("os");
const path = require("path");
const {Chromium} = require("../pipeline/ui/browser/chromium");
const {Sandbox} = require("../pipeline/ui/browser/sandbox");

const [STEPS, ROWS, COLUMNS, REPEATS] = [40, 500, 30, 20];

/** Runs in the page. Gives milliseconds. */
async function timeClick(selector, index, sign, wanted) {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const node = document.querySelectorAll(selector)[index];
    const start = performance.now();
    node.dispatchEvent(new MouseEvent(node.closest(".grid") ? "mousedown" : "click",
        {bubbles: true, cancelable: true, detail: 1}));
    const isThere = () => document.querySelector(sign).textContent.includes(wanted) &&
        document.querySelector("tr.lit") && document.querySelector(".size").textContent;
    do await frame(); while (!isThere());
    return performance.now() - start;
}

function show(what, times) {
    const [median, most] = [times.length >> 1, times.length - 1]
        .map((at) => (times.sort((a, b) => a - b)[at] / 1000).toFixed(3).padStart(8));
    console.log(`${what.padEnd(26)} decant   ${median} s, at most ${most.trim()} s`);
}

async function measure(page, name) {
    const [lights, steps] = [[], []];
    for (let i = 1; i <= REPEATS; i++) {
        const number = (await page.texts(".grid tbody th"))[i % 10];
        lights.push(await page.call(timeClick, ".grid tbody th", i % 10, "#rail h2",
            ` ${number} `));
        const step = 2 * ((i * 7) % (STEPS / 2)) + 1;
        steps.push(await page.call(timeClick, "#rail li > a", step, "#cell",
            `c${(step - 1) % COLUMNS}: `));
    }
    show(`${name}: light a row`, lights);
    show(`${name}: choose a step`, steps);
    console.log(`${`${name}: elements`.padEnd(26)} decant   ${await page.count("*")}`);
}

async function main() {
    const root = fs.mkdtempSync(path.join(os.tmpdir(), "decant-page-"));
    const browser = new Chromium(path.join(root, "profile"));
    const sandbox = new Sandbox(browser, path.join(root, "work"));
    const line = (cell) => `${Array.from({length: COLUMNS}, (_, at) => cell(at))}\n`;
    const rows = Array.from({length: ROWS}, (_, i) => line((at) => (i * (at + 3) * 37) % 997));
    const steps = Array.from({length: STEPS}, (_, i) => {
        const name = `c${i % COLUMNS}`;
        return i % 2 ? `- sort: ${name}\n` : `- compute: {${name}: ${name} + 1}\n`;
    });
    try {
        const served = await sandbox.live(line((at) => `c${at}`) + rows.join(""),
            `input: in.csv\nstages:\n${steps.join("")}`);
        await measure(served, "served");
        await measure(await sandbox.report(), "report");
    } finally {
        await sandbox.close();
        await browser.close();
        fs.rmSync(root, {recursive: true, force: true, maxRetries: 10});
    }
}

main();
