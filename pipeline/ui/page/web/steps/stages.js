// The stages, as their descriptors have them. The page knows none by name.
import {ask} from "../served/server.js";

/**
 * As catalogue.c writes them.
 * @typedef {object} Option
 * @property {string} name
 * @property {string} kind
 * @property {string} help
 * @property {boolean} [isRequired]
 * @property {boolean} [isMany]
 * @property {string} [fallback]
 * @property {string} [of]  The option that names the table whose columns it takes.
 * @property {string[]} [choices]
 * @property {Option[]} [fields]
 *
 * @typedef {object} Stage
 * @property {string} name
 * @property {string} family
 * @property {string} summary
 * @property {string} help
 * @property {string} columnOption  That a column goes into, if any.
 * @property {Option[]} options
 *
 * @typedef {{name: string, fit: "close" | "loose" | "none", cell?: string, result?: string}} Fit
 */

/** @type {{stages?: Promise<Stage[]>}} */
const asked = {};

export function allStages() {
    asked.stages = asked.stages || ask("stages").catch((problem) => {
        asked.stages = undefined;
        throw problem;
    });
    return asked.stages;
}
