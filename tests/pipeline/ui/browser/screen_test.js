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
    const ratios = [...document.querySelectorAll("#page *")]
        .filter((node) => node.checkVisibility({visibilityProperty: true}) && !node.closest("svg"))
        .filter((node) => [...node.childNodes].some((child) => child instanceof Text))
        .map((node) => [luminance(getComputedStyle(node).color), luminance(ground(node))])
        .map((pair) => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05));
    return {ratio: Math.min(...ratios), isDark: luminance(ground(document.body)) < 0.5};
}

const brightness = (colour) => Number(colour.match(/\d+/g)[1]);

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
            assert.ok(await page.count(".stop") > 3);
            assert.equal(await page.call(() => document.querySelector("#page").scrollWidth), 360);
        }
    },

    async "on a phone the lit row is in view, and a table opens at a column's edge"(sandbox) {
        const page = await sandbox.clockReport(PHONE);
        assert.ok(await page.canSee("#rail [aria-current=true] .id"));
        assert.ok(parseFloat((await styles(page, "#messages .linked", "width"))[0]) >= 24);
        await page.show("a1z26");
        const [end, start] = await page.call(() => [
            document.querySelector(".grid thead th").getBoundingClientRect().right,
            document.querySelectorAll(".grid thead th")[1].getBoundingClientRect().left,
        ]);
        assert.ok(Math.abs(end - start) < 1.5, `${end} and ${start}`);
        assert.ok(await page.call(() => document.querySelector(".grid").scrollLeft) > 0);
        const last = await page.call(() => [...document.querySelectorAll(".grid tbody th")]
            .filter((th) => th.getBoundingClientRect().bottom <=
                document.querySelector(".grid").getBoundingClientRect().bottom).pop().textContent);
        await page.clickCell(last, 0);
        await page.settle();
        assert.equal(await page.count(".stop"), 13);
        assert.ok(await page.canSee("tr.lit th"));
    },

    async "on a phone all of the periodic table is in view"(sandbox) {
        sandbox.run("e\n10\n", [{element: {column: "e"}}]);
        const page = await sandbox.report(["job.yaml"], PHONE);
        await page.click("[data-tab=picture]");
        assert.ok(await page.canSee(".hit"));
    },

    async "filled and empty squares differ in both themes, lit or not"(sandbox) {
        sandbox.run("line\n#.\n.#\n", [{cells: {}}]);
        for (const scheme of ["light", "dark"]) {
            const page = await sandbox.report(["job.yaml"], {scheme});
            await page.show("input");
            await page.clickCell(1, 1);
            await page.show("cells");
            assert.equal(await page.count(".squares .lit"), 2);
            const [card] = await styles(page, "#work", "backgroundColor");
            const [litFilled, litEmpty, , filled] =
                await styles(page, ".squares td", "backgroundColor");
            assert.ok(Math.abs(brightness(litFilled) - brightness(litEmpty)) > 128, scheme);
            assert.ok(Math.abs(brightness(filled) - brightness(card)) > 128, scheme);
        }
    },

    async "a lit line of a drawing is not its own negative"(sandbox) {
        sandbox.run("line\n#.#\n###\n", [{draw: {}}]);
        const page = await sandbox.report(["job.yaml"], {scheme: "dark"});
        await page.click("#messages .linked");
        const [ink] = await styles(page, "#messages .lit", "color");
        const [ground] = await styles(page, "#messages .lit", "backgroundColor");
        assert.ok(brightness(ink) > brightness(ground) + 128);
    },

    async "a wide grid fits a phone"(sandbox) {
        sandbox.run(`line\n${"#.".repeat(15)}\n`, [{cells: {}}]);
        const page = await sandbox.report(["job.yaml"], PHONE);
        await page.click("[data-tab=picture]");
        assert.ok(await page.call(() => {
            const {scrollWidth, clientWidth} = document.querySelector(".squares .drawing");
            return scrollWidth <= clientWidth && clientWidth > 300;
        }));
    },
};
