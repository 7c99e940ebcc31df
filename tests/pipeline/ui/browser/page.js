// A tab, in either browser. Each gives it evaluate, mouse, key, reload and close.
"use strict";

const assert = require("assert").strict;
const {isDeepStrictEqual} = require("util");

const PATIENCE_MILLISECONDS = 120000;
const DOUBLE_CLICK_MILLISECONDS = 500;

/** `problems` gathers its errors, console messages, dialogs and requests to elsewhere. */
class Page {
    constructor() {
        this.problems = [];
    }

    /** Calls a function inside the page. */
    async call(action, ...values) {
        const result = `await (${action})(...${JSON.stringify(values)})`;
        const json = await this.evaluate(`(async () => JSON.stringify([${result}]))()`);
        const [value] = JSON.parse(json);
        return value === null ? undefined : value;
    }

    texts(selector) {
        return this.call((s) => {
            return [...document.querySelectorAll(s)].map((node) => node.textContent);
        }, selector);
    }

    async count(selector) {
        return (await this.texts(selector)).length;
    }

    /** Waits until the texts are these, or so many, or match a pattern when joined, or a test. */
    async until(selector, wanted) {
        const fits = wanted instanceof Function ? wanted : (texts) =>
            (wanted instanceof RegExp ? wanted.test(texts.join("\n")) :
                isDeepStrictEqual(typeof wanted === "number" ? texts.length : texts, wanted));
        const end = Date.now() + Number(process.env.PATIENCE || PATIENCE_MILLISECONDS);
        for (let texts; !fits(texts = await this.texts(selector));) {
            assert.ok(Date.now() < end, `${selector} is ${JSON.stringify(texts)}, not ${wanted}`);
            await new Promise((done) => setTimeout(done, 20));
        }
    }

    settle() {
        return this.call(() => new Promise((done) => {
            requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done)));
        }));
    }

    /** Clicks with the mouse, so that whatever covers the element is hit in its place. */
    async click(selector, index = 0, times = 1) {
        await this.settle();
        await this.until(selector, (texts) => texts.length > index);
        const point = await this.call((s, i) => {
            const element = document.querySelectorAll(s)[i];
            if (!element.closest(".grid")) element.scrollIntoView({block: "nearest"});
            const {x, y, width, height} = element.getClientRects()[0];
            return {x: Math.round(x + Math.min(width / 2, 30)), y: Math.round(y + height / 2)};
        }, selector, index);
        await this.mouse(point, times);
        await this.settle();
    }

    /** The same, for a button that would take a click so soon after another for a double one. */
    async push(selector, index = 0) {
        await this.until(`${selector}:enabled`, (texts) => texts.length > index);
        await new Promise((done) => setTimeout(done, DOUBLE_CLICK_MILLISECONDS));
        await this.click(`${selector}:enabled`, index);
    }

    /** Each key may have others held with it, as in "Control+z". */
    async press(...keys) {
        for (const names of keys.map((key) => key.split(/\+(?=.)/))) {
            await this.key(names.pop(), names);
        }
        await this.settle();
    }

    /** Turns to a step, by the list. */
    async show(id, tab = undefined) {
        await this.click(`#rail [data-step="${id}"] > a`);
        if (tab) await this.click(`#tabs [data-tab=${tab}]`);
    }

    /** Clicks a cell that is on the screen. Its column counts from `_row`, which is 0. */
    clickCell(number, column, times = 1) {
        return this.click(`.grid [data-row="${number}"] [aria-colindex="${column + 1}"]`, 0, times);
    }

    clickHeading(column) {
        return this.click(`.grid thead [aria-colindex="${column + 1}"]`);
    }

    /** Gives what has the focus a paste of this text. */
    async paste(text) {
        await this.call((t) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", t);
            document.activeElement.dispatchEvent(
                new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
        }, text);
        await this.settle();
    }

    value(selector) {
        return this.call((s) => document.querySelector(s).value, selector);
    }

    /** Types over what a field holds. */
    async type(selector, text, ...keys) {
        await this.until(selector, (texts) => texts.length > 0);
        await this.call((s, t) => {
            document.querySelector(s).focus();
            document.querySelector(s).select();
            document.execCommand(t ? "insertText" : "delete", false, t);
        }, selector, text);
        await this.press(...keys);
    }

    async choose(selector, value) {
        await this.until(`${selector} option[value="${value}"]`, (texts) => texts.length > 0);
        await this.call((s, v) => {
            document.querySelector(s).value = v;
            for (const name of ["input", "change"]) {
                document.querySelector(s).dispatchEvent(new Event(name, {bubbles: true}));
            }
        }, selector, value);
    }

    /** Whether the middle of an element is on the screen, with nothing over it. */
    canSee(selector) {
        return this.call((s) => {
            const {x, y, width, height} = document.querySelector(s).getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2);
            return document.querySelector(s).contains(top);
        }, selector);
    }
}

module.exports = {Page};
