/* The procedure, with a box to tick for each step. The ticks are always a state that the plan can
 * reach: a step can be ticked only when it is ready, and unticking one unticks what waits for it. */
/* global plan, byId, element, note, stepButton, plural, reachedFrom */
/* exported Checklist */

const MOST_NAMED = 8;

class Checklist {
  constructor() {
    this.done = new Set([0, ...Checklist.recall()]);
    const stages = [];
    for (const step of plan.realSteps) {
      stages[step.stage] = stages[step.stage] || element("ul");
      stages[step.stage].append(this.makeRow(step));
    }
    stages.forEach((rows, stage) => {
      const count = rows.children.length;
      const freedom = element("small", {}, count > 1 ? `: ${count} steps, in any order or side by side` : "");
      byId("stages").append(element("div", {}, element("h3", {}, `Stage ${stage}`, freedom), rows));
    });
    byId("only-ready").onchange = () => this.show();
    byId("untick").onclick = () => this.keep([0]);
    this.show();
  }

  /* Ticks outlive a reload, where the browser lets a page store anything. */
  static recall() {
    try {
      return JSON.parse(localStorage.getItem(plan.key)) || [];
    } catch (refused) {
      return [];
    }
  }

  keep(ids) {
    this.done = new Set(ids);
    this.show();
    try {
      localStorage.setItem(plan.key, JSON.stringify(ids));
    } catch (refused) {
      byId("status").append(" This browser will not keep the ticks.");
    }
  }

  makeRow(step) {
    step.tick = element("input", { type: "checkbox", onchange: () => this.toggle(step.id) });
    step.tick.setAttribute("aria-label", `Done: ${step.id}. ${step.text}`);
    step.state = element("span", { className: "state" });
    step.row = element("li", { id: `row${step.id}` }, step.tick, stepButton(step.id), step.state);
    if (step.waits) step.row.append(note(step.waits));
    for (const { goal } of step.gives) if (goal) step.row.append(note(`achieves ${goal}`));
    return step.row;
  }

  stateOf(step) {
    if (this.done.has(step.id)) return "done";
    return step.into.every((arrow) => this.done.has(arrow.from)) ? "ready" : "waiting";
  }

  toggle(id) {
    const state = this.stateOf(plan.steps[id]);
    if (state === "ready") {
      const hadFocus = document.activeElement === plan.steps[id].tick;
      this.keep([...this.done, id]);
      // Its row is now hidden, and would take the keyboard's place with it.
      const filter = byId("only-ready");
      if (hadFocus && filter.checked) (document.querySelector(".ready input") || filter).focus();
    }
    if (state === "done") {
      const later = reachedFrom(id, false);
      this.keep([...this.done].filter((each) => !later.has(each)));
    }
  }

  static showState(step, state) {
    if (step.state.textContent === state) return;
    step.state.textContent = state;
    step.tick.checked = state === "done";
    step.tick.disabled = state === "waiting";
    for (const shown of [step.row, step.shape]) {
      shown.classList.toggle("ready", state === "ready");
      shown.classList.toggle("done", state === "done");
    }
  }

  static summary(done, ready) {
    const total = plan.realSteps.length;
    if (total === 0) return "Nothing to do: the goal already holds.";
    if (done === total) return `${plural(total, "step")} done: the plan is complete.`;
    const more = ready.length > MOST_NAMED ? ` and ${ready.length - MOST_NAMED} more` : "";
    return `${done} of ${total} done. Ready now: ${ready.slice(0, MOST_NAMED).join(", ")}${more}.`;
  }

  show() {
    const ready = [];
    for (const step of plan.realSteps) {
      const state = this.stateOf(step);
      Checklist.showState(step, state);
      if (state === "ready") ready.push(step.id);
    }
    for (const stage of byId("stages").children) stage.classList.toggle("idle", !stage.querySelector(".ready"));
    byId("stages").classList.toggle("only-ready", byId("only-ready").checked);
    const done = this.done.size - 1;
    Object.assign(byId("progress"), { max: Math.max(plan.realSteps.length, 1), value: done });
    byId("untick").disabled = done === 0;
    byId("status").textContent = Checklist.summary(done, ready);
  }
}
