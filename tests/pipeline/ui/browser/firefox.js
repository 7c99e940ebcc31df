// Drives headless Firefox through WebDriver BiDi, on a port of the loopback address.
"use strict";

const {spawn} = require("child_process");
const {once} = require("events");
const fs = require("fs");
const WebSocket = require("ws");
const {Page} = require("./page");

const KEYS = {
    Tab: "\uE004", Enter: "\uE007", Escape: "\uE00C", End: "\uE010", ArrowRight: "\uE014",
    ArrowDown: "\uE015", ArrowUp: "\uE013", ArrowLeft: "\uE012", Delete: "\uE017", F2: "\uE032",
    Shift: "\uE008", Control: "\uE009", Alt: "\uE00A",
};

class Firefox {
    constructor(profile) {
        Object.assign(this, {waiting: new Map(), lastId: 0, pages: new Map()});
        fs.mkdirSync(profile);
        this.process = spawn(process.env.FIREFOX || "firefox-esr",
            ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
            {stdio: ["ignore", "ignore", "pipe"], env: {...process.env, HOME: profile}});
        this.ended = once(this.process, "exit");
        this.ready = this.connect();
    }

    async connect() {
        let said = "";
        const address = await new Promise((resolve, reject) => {
            this.process.stderr.on("data", (text) => {
                const found = /listening on (ws:\S+)\s/.exec(said += text);
                if (found) resolve(found[1]);
            });
            this.process.on("exit", () => {
                const error = new Error(`Firefox has ended: ${said}`);
                [{reject}, ...this.waiting.values()].forEach((call) => call.reject(error));
            });
        });
        this.socket = new WebSocket(`${address}/session`);
        this.socket.on("message", (text) => this.receive(JSON.parse(text)));
        await once(this.socket, "open");
        await this.send("session.new", {capabilities: {}});
        await this.send("session.subscribe", {events: ["log.entryAdded"]});
    }

    receive({id, result, error, message, params}) {
        const call = this.waiting.get(id);
        this.waiting.delete(id);
        if (!call) this.pages.get(params.source.context)?.problems.push(params.text);
        else if (error) call.reject(new Error(`${call.method}: ${message}`));
        else call.resolve(result);
    }

    send(method, params) {
        const id = ++this.lastId;
        this.socket.send(JSON.stringify({id, method, params}));
        return new Promise((resolve, reject) => this.waiting.set(id, {resolve, reject, method}));
    }

    async open(url, {width = 1280, height = 900} = {}) {
        await this.ready;
        const {context} = await this.send("browsingContext.create", {type: "tab"});
        const page = new FirefoxPage(this, context);
        this.pages.set(context, page);
        this.front = page;
        await page.send("browsingContext.setViewport", {viewport: {width, height}});
        await page.send("browsingContext.navigate", {url, wait: "complete"});
        return page;
    }

    async close() {
        await this.ready;
        this.send("browser.close", {}).catch(() => {}); // it may end before it answers
        await this.ended;
        this.socket.terminate();
    }
}

class FirefoxPage extends Page {
    constructor(browser, context) {
        super();
        Object.assign(this, {browser, context});
    }

    send(method, params = {}) {
        return this.browser.send(method, {context: this.context, ...params});
    }

    reload() {
        return this.send("browsingContext.reload", {wait: "complete"});
    }

    /** Firefox draws a tab that is behind another ever more seldom, so this comes forward. */
    async evaluate(expression) {
        if (this.browser.front !== this) await this.send("browsingContext.activate");
        this.browser.front = this;
        const {result, exceptionDetails} = await this.browser.send("script.evaluate",
            {expression, target: {context: this.context}, awaitPromise: true});
        if (exceptionDetails) throw new Error(exceptionDetails.text);
        return result.value;
    }

    async perform(type, actions) {
        await this.send("input.performActions", {actions: [{type, id: type, actions}]});
        await this.send("input.releaseActions"); // or two clicks would be a double one
    }

    mouse(point, times) {
        const click = [{type: "pointerDown", button: 0}, {type: "pointerUp", button: 0}];
        return this.perform("pointer",
            [{type: "pointerMove", ...point}, ...Array(times).fill(click).flat()]);
    }

    key(key, held) {
        const downs = [...held, key].map((name) => ({type: "keyDown", value: KEYS[name] || name}));
        return this.perform("key", [...downs, {type: "keyUp", value: KEYS[key] || key}]);
    }

    close() {
        return this.send("browsingContext.close");
    }
}

module.exports = {Firefox};
