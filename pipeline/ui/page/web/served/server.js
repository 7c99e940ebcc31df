// Asking `decant serve`, whose answers are in pipeline/ui/server/. A report never does.
import {learn} from "../run/run.js";
import {state, update} from "../store.js";

/** @typedef {Record<string, string | number>} Arguments */

const SERVER_GONE = {
    message: "decant serve does not answer",
    hint: "If it has ended, start it again and open its new address.",
};

/**
 * With a body it is a POST. It throws a Problem.
 * @param {string} name
 * @param {Arguments} values
 * @param {string} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(name, values = {}, body = undefined, signal = undefined) {
    const query = new URLSearchParams(Object.entries(values).map(([key, v]) => [key, String(v)]));
    const method = body === undefined ? "GET" : "POST";
    let response, text;
    try {
        response = await fetch(`${name}?${query}`, {method, body, signal});
        text = await response.text();
    } catch (error) {
        throw SERVER_GONE;
    }
    if (response.ok) return JSON.parse(text);
    const problem = text.startsWith("{") ? JSON.parse(text) : {message: text.trim()};
    throw {...problem, isConflict: response.status === 409};
}

/**
 * Asks about a step of a run, which learns any rows in the answer.
 * @param {string} name
 * @param {import("../run/run.js").Step} step
 * @param {Arguments} values
 */
export async function askAbout(name, {run, id}, values) {
    const columns = run.sample?.columns || 0;
    const answer = await ask(name, {run: run.number, step: id, columns, ...values});
    if (run.sample && answer.parts) {
        for (const part of answer.parts) learn(run, part);
        update({learnt: state.learnt + 1});
    }
    return answer;
}
