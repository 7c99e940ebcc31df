// What can be done to the step that is shown.
import {actionButton, button, span} from "../dom.js";
import {tableStepOf} from "../run/run.js";
import {changeStep} from "../served/job.js";
import {state, update} from "../store.js";

/** @param {import("../views/names.js").Listed} listed */
export function stepButtons({step, written}) {
    if (!written) return undefined;
    const {id, number, stage, entry, line} = written;
    const edit = () =>
        update({pane: entry ? {kind: "form", action: "change", step: id, stage, entry} :
        {kind: "editor", line}});
    /** @type {(label: string, action: "up" | "down" | "remove", title: string) => any} */
    const act = (label, action, title) => actionButton(label, () => changeStep(action, id),
        {id: `step-${action}`, title, "aria-label": title});
    const [up, down] = [act("↑", "up", "Move the step up"), act("↓", "down", "Move the step down")];
    up.disabled = number < 2;
    down.disabled = state.job?.steps?.slice(-1)[0] === written;
    return span("buttons",
        button("Add step", () => update({pane: {kind: "finder", after: id}}),
            {id: "add-step", class: "button main", title: "After this one"}),
        step && tableStepOf(step) && button("Suggest",
            () => update({pane: {kind: "suggestions", step}}),
            {id: "suggest", title: "Look for a message in this table"}),
        button("Change", edit, {id: "change-step"}),
        number > 0 && [up, down, act("Remove", "remove", "Remove the step")]);
}
