/* Why a step is there: lights up what it needs and what depends on it, and lists the reasons. */
/* global plan, byId, element, list, note, stepButton, plural, reachedFrom */
/* exported showDetails, lightUp, premises */

/* With null, nothing is lit. */
function lightUp(id) {
  const earlier = id === null ? new Set() : reachedFrom(id, true);
  const later = id === null ? new Set() : reachedFrom(id, false);
  for (const step of plan.steps) {
    const { classList } = step.shape;
    classList.toggle("chosen", step.id === id);
    classList.toggle("needed", step.id !== id && earlier.has(step.id));
    classList.toggle("dependent", step.id !== id && later.has(step.id));
    classList.toggle("dim", id !== null && !earlier.has(step.id) && !later.has(step.id));
  }
  for (const { shape, from, to } of plan.arrows) {
    shape.classList.toggle("dim", id !== null && !earlier.has(to) && !later.has(from));
  }
}

function section(title, items, row) {
  return items.length ? [element("h3", {}, title), list(items, row)] : [];
}

const because = (id, reason) => [stepButton(id), element("span", { className: "note" }, reason)];

function band(className, title, reached) {
  const count = [...reached].filter((id) => plan.steps[id].real).length - 1;
  return element("h3", { className }, `${title}: ${plural(count, "step")} in all`);
}

const lines = (text) => element("p", { className: "lines" }, text);

function goalsSection() {
  const stated = plan.stated ? [element("h3", {}, "The problem asks for"), lines(plan.stated)] : [];
  const giver = ({ from }) => element("span", { className: "note" }, from ? stepButton(from) : "true from the start");
  return [...stated, ...section(plan.stated ? "Goals from which that follows" : "Goals, and what achieves each",
    plan.goals.map((index) => plan.links[index]), (link) => [link.goal, giver(link)])];
}

function startSection() {
  const users = new Map();
  for (const { fact, to } of plan.steps[0].gives) {
    if (!users.has(fact)) users.set(fact, []);
    users.get(fact).push(to === plan.finish ? "the goal" : `step ${to}`);
  }
  return section("What must be true at the start", [...users],
    ([fact, steps]) => [fact, element("span", { className: "note" }, `for ${steps.join(", ")}`)]);
}

const premises = () => [...goalsSection(), ...startSection()];

/* A link that runs along an arrow is that arrow's reason, so only the others are listed. */
function stepSections(step) {
  const direct = (arrow) => !arrow.implied && arrow.from > 0 && arrow.to < plan.finish;
  const [into, out] = [step.into.filter(direct), step.out.filter(direct)];
  const beside = new Set([...into.map(({ from }) => from), ...out.map(({ to }) => to)]);
  const needs = step.needs.filter(({ from }) => !beside.has(from));
  const gives = step.gives.filter(({ to }) => !beside.has(to));
  return [
    element("p", {}, element("code", {}, step.pddl)),
    element("h3", {}, "It serves"),
    lines(step.serves || "No goal, by the plan's links."),
    band("needed", "Before it", reachedFrom(step.id, true)),
    ...section("It waits for", into, (arrow) => because(arrow.from, arrow.why)),
    ...section("It relies on", needs, (link) => because(link.from, `for ${link.fact}`)),
    band("dependent", "After it", reachedFrom(step.id, false)),
    ...section("It holds up", out, (arrow) => because(arrow.to, `after ${step.id}, ${arrow.why}`)),
    ...section("It provides for", gives, (link) => because(link.to, link.goal || link.fact)),
    element("h3", {}, element("small", {}, "A faint step is free: it may come before or after this one.")),
  ];
}

function detailsOf(id) {
  if (id === null) {
    return [element("h2", {}, "The whole plan"), note("Choose a step to see why it is there."), ...premises()];
  }
  const step = plan.steps[id];
  if (step.real) return [element("h2", {}, `${id}. ${step.text}`), ...stepSections(step)];
  return [element("h2", {}, step.text), ...(id === 0 ? startSection() : goalsSection())];
}

function showDetails(id) {
  byId("details").replaceChildren(...detailsOf(id));
  byId("details").scrollTop = 0;
  lightUp(id);
}
