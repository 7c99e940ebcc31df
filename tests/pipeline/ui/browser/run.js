// run.js [WORD]: runs the tests whose names hold WORD, with the program that $DECANT names.
// Each has a folder of its own, and fails if any page that it opened had a problem.
"use strict";

const assert = require("assert").strict;
const fs = require("fs");
const os = require("os");
const path = require("path");
const {Chromium} = require("./chromium");
const {Firefox} = require("./firefox");
const {Sandbox} = require("./sandbox");

const MAIN_SUITES = ["page", "path", "view", "picture", "cells"];
const SUITES = new Map([
    [Chromium, [...MAIN_SUITES, "screen", "safety", "served", "clipboard", "steps", "history"]],
    [Firefox, MAIN_SUITES],
]);

const MOST_SECONDS = 180;

/** So that a test that hangs is named, and the rest still run. */
function withDeadline(promise) {
    let timer;
    const deadline = new Promise((_, reject) => {
        timer = setTimeout(reject, MOST_SECONDS * 1000, new Error("it did not end"));
    });
    return Promise.race([promise, deadline]).finally(() => clearTimeout(timer));
}

async function passes(name, test, sandbox) {
    try {
        await withDeadline(test(sandbox));
        assert.deepEqual(sandbox.pages.flatMap((page) => page.problems), []);
        await sandbox.close();
        console.log(`ok    ${name}`);
        return true;
    } catch (error) {
        const problems = sandbox.pages.flatMap((page) => page.problems);
        console.log([`FAIL  ${name}`, error.stack, ...problems].join("\n"));
        await sandbox.close().catch(({message}) => console.log(message));
        return false;
    }
}

/** Gives a result for each test. */
async function runIn(Browser, suites) {
    const tests = suites.flatMap((suite) => Object.entries(require(`./${suite}_test`))
        .map(([name, test]) => [`${Browser.name} ${suite}: ${name}`, test]))
        .filter(([name]) => name.includes(process.argv[2] || ""));
    if (!tests.length) return [];
    const root = fs.mkdtempSync(path.join(os.tmpdir(), "decant-browser-"));
    const browser = new Browser(path.join(root, "profile"));
    const results = [];
    try {
        for (const [i, [name, test]] of tests.entries()) {
            const sandbox = new Sandbox(browser, path.join(root, String(i)));
            results.push(await passes(name, test, sandbox));
        }
    } finally {
        await browser.close();
        fs.rmSync(root, {recursive: true, force: true, maxRetries: 10});
    }
    return results;
}

async function main() {
    const results = [];
    for (const [Browser, suites] of SUITES) results.push(...await runIn(Browser, suites));
    const passed = results.filter(Boolean).length;
    console.log(`${passed} passed, ${results.length - passed} failed`);
    process.exitCode = passed > 0 && passed === results.length ? 0 : 1;
}

main();
