/* The plan's data, and the helpers that every part of the page uses. The page's scripts are joined
 * into one, in the order that the makefile lists them. Users' text only ever becomes a text node. */
/* exported plan, byId, element, list, note, stepButton, plural, reachedFrom */
"use strict";

const byId = (id) => document.getElementById(id);

/* Steps are 1..n; 0 is Start and `finish` is n + 1. */
const plan = JSON.parse(byId("plan").textContent);
plan.finish = plan.steps.length - 1;
plan.steps.forEach((step, id) => {
  const real = id > 0 && id < plan.finish;
  Object.assign(step, { id, real, shape: byId(`s${id}`), into: [], out: [], needs: [], gives: [] });
  step.shape.classList.add("step");
});
plan.realSteps = plan.steps.filter((step) => step.real);
plan.arrows.forEach((arrow, index) => {
  arrow.shape = byId(`a${index}`);
  plan.steps[arrow.from].out.push(arrow);
  plan.steps[arrow.to].into.push(arrow);
});
for (const link of plan.links) {
  plan.steps[link.from].gives.push(link);
  plan.steps[link.to].needs.push(link);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/* `row` gives the contents of an item's entry. */
function list(items, row) {
  const made = element("ul");
  for (const item of items) made.append(element("li", {}, ...row(item)));
  return made;
}

const note = (text) => element("p", { className: "note" }, text);

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/* Pressing it shows the step's reasons. */
function stepButton(id) {
  const step = plan.steps[id];
  const number = element("b", {}, step.real ? `${id}. ` : "");
  const button = element("button", { className: "step", type: "button" }, number, step.text);
  button.dataset.step = id;
  return button;
}

/* The steps that arrows lead to from `id`, with it, or backwards those that they come from. */
function reachedFrom(id, backwards) {
  const reached = new Set([id]);
  for (const each of reached) {
    const step = plan.steps[each];
    for (const arrow of backwards ? step.into : step.out) reached.add(backwards ? arrow.from : arrow.to);
  }
  return reached;
}
