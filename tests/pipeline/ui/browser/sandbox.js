// A folder in which a test runs decant, and the pages and servers that it has opened there.
"use strict";

const assert = require("assert").strict;
const {spawn, spawnSync} = require("child_process");
const {once} = require("events");
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const {pathToFileURL} = require("url");

const DECANT = path.resolve(process.env.DECANT || "build/decant");
const PROJECT = path.join(__dirname, "../../../..");

const LETTERS_JOB =
    "# Kept as it is.\ninput: in.csv\nstages:\n  - a1z26: {column: n, into: l}\n  - read: l\n";

class Sandbox {
    constructor(browser, folder) {
        Object.assign(this, {browser, folder, pages: [], servers: []});
        fs.mkdirSync(folder);
    }

    write(name, contents) {
        fs.writeFileSync(path.join(this.folder, name), contents);
    }

    read(name) {
        return fs.readFileSync(path.join(this.folder, name), "utf8");
    }

    decant(words, expectedStatus = 0) {
        const {status, stdout, stderr} =
            spawnSync(DECANT, words, {cwd: this.folder, encoding: "utf8", maxBuffer: 1e8});
        assert.equal(status, expectedStatus, stderr);
        return stdout;
    }

    /** Runs a job over `csv`. JSON is YAML, so the steps are objects. */
    run(csv, stages, {status = 0, ...keys} = {}) {
        this.write("in.csv", csv);
        this.write("job.yaml", JSON.stringify({name: "job", input: "in.csv", stages, ...keys}));
        return this.decant(["run", "job.yaml"], status);
    }

    /** Lets `change` alter the record of the job's first run, as its sender could. */
    alterRecord(change) {
        const record = JSON.parse(this.read("out/job/0001/run.json"));
        change(record);
        this.write("out/job/0001/run.json", JSON.stringify(record));
    }

    async open(url, screen = {}) {
        const page = await this.browser.open(url, screen);
        this.pages.push(page);
        return page;
    }

    report(words = ["job.yaml"], screen = {}) {
        this.decant(["report", ...words, "-o", "report.html"]);
        return this.open(pathToFileURL(path.join(this.folder, "report.html")).href, screen);
    }

    /** Starts a server, and gives its address. */
    async serve(...words) {
        const server = spawn(DECANT, ["serve", ...words],
            {cwd: this.folder, stdio: ["ignore", "pipe", "pipe"]});
        const entry = {server, said: "", ended: once(server, "close")};
        this.servers.push(entry);
        server.stderr.on("data", (text) => entry.said += text);
        for await (const line of readline.createInterface(server.stdout)) {
            server.stdout.resume();
            return line;
        }
        throw new Error(`it printed no address: ${entry.said}`);
    }

    /** Serves a job over `csv`, and gives its page once that shows a run. */
    async live(csv, job, screen = {}) {
        this.write("in.csv", csv);
        this.write("job.yaml", job);
        this.address = await this.serve("job.yaml");
        const page = await this.open(this.address, screen);
        await page.until("#live-status", /^Run 1/);
        await page.until(".grid tbody tr", (rows) => rows.length > 0);
        return page;
    }

    /** Its message is CAT. */
    liveLetters(screen = {}) {
        return this.live("k,n\na,3\nb,1\nc,20\n", LETTERS_JOB, screen);
    }

    /** With a limit of "0" bytes, the server's every write to a file fails, as on a full disk. */
    limitFiles(bytes) {
        const words = ["--pid", String(this.servers[0].server.pid), `--fsize=${bytes}:unlimited`];
        assert.equal(spawnSync("prlimit", words).status, 0);
    }

    /** The lines of the job's corrections, without who made them and when. */
    corrections() {
        return this.read("job.fixes.csv").trim().split("\n").slice(1)
            .map((line) => line.replace(/(,[^,]*){3}$/, "").replace(/,+$/, ""));
    }

    /** The texts of all the copies that the server has kept. */
    copies() {
        const [own] = fs.readdirSync(path.join(this.folder, "out/.versions"));
        return fs.readdirSync(path.join(this.folder, "out/.versions", own))
            .map((name) => this.read(path.join("out/.versions", own, name)));
    }

    /** Copies a file of the project. */
    borrow(from, name) {
        fs.copyFileSync(path.join(PROJECT, from), path.join(this.folder, name));
    }

    async close() {
        for (const page of this.pages.splice(0)) await page.close();
        for (const entry of this.servers.splice(0)) {
            entry.server.kill();
            assert.deepEqual(await entry.ended, [0, null], entry.said);
            assert.doesNotMatch(entry.said, /Sanitizer|runtime error/);
        }
    }

    /** The report on the puzzle that comes with decant. */
    clockReport(screen = {}) {
        const job = path.join(PROJECT, "configs/game-and-watch.yaml");
        this.decant(["run", job]);
        return this.report([job], screen);
    }
}

module.exports = {LETTERS_JOB, PROJECT, Sandbox};
