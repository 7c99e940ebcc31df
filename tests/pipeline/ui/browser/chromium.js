// Drives headless Chromium through its DevTools protocol, over a pipe: JSON messages that end in
// NUL, written to descriptor 3 and read from descriptor 4.
"use strict";

const {spawn} = require("child_process");
const {EventEmitter, once} = require("events");
const {Page} = require("./page");

const FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--remote-debugging-pipe",
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

const KEY_CODES = {
    Tab: 9, Enter: 13, Escape: 27, End: 35, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39,
    ArrowDown: 40, Delete: 46, F2: 113,
};

const MODIFIERS = {Alt: 1, Control: 2, Shift: 8};

class Chromium extends EventEmitter {
    constructor(profile) {
        super();
        this.waiting = new Map();
        this.lastId = 0;
        this.process = spawn(process.env.CHROMIUM || "chromium",
            [...FLAGS, `--user-data-dir=${profile}`, "about:blank"],
            {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
        this.ended = once(this.process, "exit");
        this.process.on("exit", () => {
            this.waiting.forEach(({reject}) => reject(new Error("Chromium has ended")));
        });
        let rest = "";
        this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
            const messages = (rest + text).split("\0");
            rest = messages.pop();
            messages.forEach((message) => this.receive(JSON.parse(message)));
        });
    }

    receive({id, result, error, sessionId, method, params}) {
        const call = this.waiting.get(id);
        this.waiting.delete(id);
        if (!call) this.emit(`${sessionId} ${method}`, params);
        else if (error) call.reject(new Error(`${call.method}: ${error.message}`));
        else call.resolve(result);
    }

    send(method, params = {}, sessionId = undefined) {
        const id = ++this.lastId;
        this.process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
        return new Promise((resolve, reject) => this.waiting.set(id, {resolve, reject, method}));
    }

    async open(url, {width = 1280, height = 900, scheme = "light", scripts = true} = {}) {
        const {targetId} = await this.send("Target.createTarget", {url: "about:blank"});
        const {sessionId} = await this.send("Target.attachToTarget", {targetId, flatten: true});
        const page = new ChromiumPage(this, targetId, sessionId, url);
        for (const domain of ["Page", "Runtime", "Log", "Network"]) {
            await page.send(`${domain}.enable`);
        }
        await page.send("Emulation.setDeviceMetricsOverride",
            {width, height, deviceScaleFactor: 1, mobile: width < 600});
        await page.send("Emulation.setEmulatedMedia",
            {features: [{name: "prefers-color-scheme", value: scheme}]});
        await page.send("Emulation.setTouchEmulationEnabled", {enabled: width < 600});
        await page.send("Emulation.setFocusEmulationEnabled", {enabled: true});
        await page.send("Emulation.setScriptExecutionDisabled", {value: !scripts});
        await this.send("Browser.grantPermissions",
            {permissions: ["clipboardReadWrite", "clipboardSanitizedWrite"]});
        await page.load("Page.navigate", {url});
        return page;
    }

    async close() {
        this.send("Browser.close").catch(() => {}); // it may end before it answers
        await this.ended;
    }
}

class ChromiumPage extends Page {
    constructor(browser, targetId, sessionId, url) {
        super();
        Object.assign(this, {browser, targetId, sessionId});
        const watch = (event, describe) => browser.on(`${sessionId} ${event}`, (params) => {
            const problem = describe(params);
            if (problem) this.problems.push(problem);
        });
        watch("Runtime.exceptionThrown", (event) => event.exceptionDetails.exception.description);
        watch("Runtime.consoleAPICalled", ({type}) => `console.${type} was called`);
        watch("Log.entryAdded", ({entry: {level, text}}) => {
            const isRefusal = /status of (409|422)/.test(text); // which the page shows
            return level !== "verbose" && !isRefusal && text;
        });
        watch("Network.requestWillBeSent", ({request}) => {
            return !request.url.startsWith(url.split("#")[0]) &&
                !request.url.startsWith("data:") && `request: ${request.url}`;
        });
        watch("Page.javascriptDialogOpening", ({message, type}) => {
            this.send("Page.handleJavaScriptDialog", {accept: type === "beforeunload"});
            return `dialog: ${message || type}`;
        });
    }

    send(method, params) {
        return this.browser.send(method, params, this.sessionId);
    }

    async load(method, params) {
        const loaded = once(this.browser, `${this.sessionId} Page.loadEventFired`);
        await this.send(method, params);
        await loaded;
    }

    reload() {
        return this.load("Page.reload");
    }

    async evaluate(expression) {
        const {result, exceptionDetails} = await this.send("Runtime.evaluate",
            {expression, returnByValue: true, awaitPromise: true});
        if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
        return result.value;
    }

    async mouse(point, times) {
        await this.send("Page.bringToFront");
        for (let clickCount = 1; clickCount <= times; clickCount++) {
            for (const type of ["mousePressed", "mouseReleased"]) {
                await this.send("Input.dispatchMouseEvent",
                    {type, ...point, button: "left", clickCount});
            }
        }
    }

    async key(key, held) {
        const modifiers = held.reduce((sum, name) => sum + MODIFIERS[name], 0);
        const isTyped = key.length === 1 && !held.includes("Control");
        const text = key === "Enter" ? "\r" : isTyped ? key : undefined;
        for (const type of [text ? "keyDown" : "rawKeyDown", "keyUp"]) {
            await this.send("Input.dispatchKeyEvent",
                {type, key, text, modifiers, windowsVirtualKeyCode: KEY_CODES[key]});
        }
    }

    close() {
        return this.browser.send("Target.closeTarget", {targetId: this.targetId});
    }
}

module.exports = {Chromium};
