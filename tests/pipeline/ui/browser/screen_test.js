// The page on other screens and settings, which only Chromium is asked to put on.
"use strict";

const assert = require("assert").strict;

const PHONE = {width: 390, height: 700};

/** Runs in the page: the least contrast of any text with its ground, as WCAG 2 measures it. */
function leastContrast() {
    const luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3)
        .map((c) => (c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4))
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
    const ground = (node) => {
        const colour = getComputedStyle(node).backgroundColor;
        return colour.startsWith("rgba") ? ground(node.parentElement) : colour;
    };
    const ratios = [...document.querySelectorAll("main *, aside *")]
        .filter((node) => [...node.childNodes].some((child) => child instanceof Text))
        .map((node) => [luminance(getComputedStyle(node).color), luminance(ground(node))])
        .map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05));
    return {ratio: Math.min(...ratios), isDark: luminance(ground(document.body)) < 0.5};
}

function styles(page, selector, name) {
    return page.call((s, n) => {
        return [...document.querySelectorAll(s)].map((node) => getComputedStyle(node)[n]);
    }, selector, name);
}

module.exports = {
    async "without script the messages still show"(sandbox) {
        const page = await sandbox.clockReport({scripts: false});
        assert.match((await page.texts("main .plain"))[0],
            /^ALPHABETISE(.+\n){4}EVOLVE.*STONE\n$/);
    },

    async "text can be read in light and in dark"(sandbox) {
        for (const scheme of ["light", "dark"]) {
            const page = await sandbox.clockReport({scheme});
            await page.click("#messages .linked");
            const {ratio, isDark} = await page.call(leastContrast);
            assert.equal(isDark, scheme === "dark");
            assert.ok(ratio >= 4.5, `${scheme}: a contrast of ${ratio}`);
        }
    },

    async "on a phone nothing is wider than the screen"(sandbox) {
        const long = "W".repeat(90);
        sandbox.run(`${long},n\n${long},1\n`,
            [{sort: {by: long}, id: long}, {element: {column: "n"}}, {read: {column: long}}]);
        const phone = {width: 360, height: 700};
        for (const isLong of [true, false]) {
            const page =
                await (isLong ? sandbox.report(["job.yaml"], phone) : sandbox.clockReport(phone));
            await page.click("#messages .linked");
            assert.ok(await page.count("#path li") > 3);
            assert.equal(await page.call(() => document.documentElement.scrollWidth), 360);
        }
    },

    async "on a phone the steps are listed, and the panel does not hide the choice"(sandbox) {
        const page = await sandbox.clockReport(PHONE);
        assert.ok(await page.canSee("nav li:nth-child(2) a"));
        assert.ok(parseFloat((await styles(page, "#messages .linked", "width"))[0]) >= 24);
        await page.call(() => {
            const row = document.querySelector("#step-0 tbody tr");
            scrollBy(0, row.getBoundingClientRect().top - 600);
            row.click();
        });
        await page.settle();
        assert.ok(await page.count("#path li") > 3);
        assert.ok(await page.canSee("#step-0 tr.lit th"));
    },

    async "filled and empty squares differ in both themes, lit or not"(sandbox) {
        sandbox.run("line\n#.\n.#\n", [{cells: {}}]);
        const brightness = (colour) => Number(colour.match(/\d+/g)[1]);
        for (const scheme of ["light", "dark"]) {
            const page = await sandbox.report(["job.yaml"], {scheme});
            await page.click("#step-0 tbody tr");
            assert.equal(await page.count(".grid .lit"), 2);
            const [card] = await styles(page, "#step-1", "backgroundColor");
            const [litFilled, litEmpty, , filled] =
                await styles(page, ".grid td", "backgroundColor");
            assert.ok(Math.abs(brightness(litFilled) - brightness(litEmpty)) > 128, scheme);
            assert.ok(Math.abs(brightness(filled) - brightness(card)) > 128, scheme);
        }
    },

    async "a wide grid fits a phone"(sandbox) {
        sandbox.run(`line\n${"#.".repeat(15)}\n`, [{cells: {}}]);
        const page = await sandbox.report(["job.yaml"], PHONE);
        assert.ok(await page.call(() => {
            const {scrollWidth, clientWidth} = document.querySelector(".grid .drawing");
            return scrollWidth <= clientWidth && clientWidth > 300;
        }));
    },

    async "a view is copied as decant would write it for a spreadsheet"(sandbox) {
        sandbox.run('n,w\n10,"a\tb"\n9,"say ""x"""\n8,"""q"""\n7,"two\nlines"\n' +
            "6,=1+1\n05,True\n4.50,May 5\n", []);
        const page = await sandbox.report();
        await page.click("thead th", 1);
        await page.click(".copy");
        await page.until(".status", ["Copied 7 rows."]);
        assert.equal(await page.call(() => navigator.clipboard.readText()),
            sandbox.decant(["pipe", "sort: n", "--input", "in.csv", "--to", "paste"]));
    },
};
