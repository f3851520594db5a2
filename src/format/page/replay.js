/* Replays the repairs that built the plan, on the finished picture: what is yet to come is faint. */
/* global plan, byId, element, list, note, stepButton */
/* exported Replay */

const REPAIR_MILLISECONDS = 900;
const MOST_OPEN_SHOWN = 12;

const nameOf = (id) => (plan.steps[id].real ? `step ${id}` : plan.steps[id].text);

/* For each kind of repair: the two steps that it orders, and what it did. */
const REPAIRS = {
  add: ({ from, to }) => ({ from, to, deed: `Add ${nameOf(from)} to provide it.` }),
  link: ({ from, to }) =>
    ({ from, to, deed: `Link it from ${nameOf(from)}, which is already in the plan.` }),
  promote: ({ to }, threat) =>
    ({ from: to, to: threat, deed: `Put ${nameOf(threat)} after ${nameOf(to)} (promotion).` }),
  demote: ({ from }, threat) =>
    ({ from: threat, to: from, deed: `Put ${nameOf(threat)} before ${nameOf(from)} (demotion).` }),
  confront: ({ to }, threat) =>
    ({ from: threat, to, deed: `Keep that effect of ${nameOf(threat)} from firing (confrontation).` }),
};

function describeRepair([kind, index, threat]) {
  const link = plan.links[index];
  const flaw = threat === undefined
    ? `Open precondition: ${nameOf(link.to)} needs ${link.fact}.`
    : `Threat: ${nameOf(threat)} could undo ${link.fact} between ${nameOf(link.from)} and ${nameOf(link.to)}.`;
  return { kind, link, flaw, closes: threat === undefined, ...REPAIRS[kind](link, threat) };
}

class Replay {
  constructor(view) {
    this.view = view;
    this.repairs = plan.repairs.map(describeRepair);
    this.timeEverything();
    this.slider = Object.assign(byId("replay-at"), { max: this.repairs.length });
    this.pointer = document.createElementNS(view.svg.namespaceURI, "path");
    this.pointer.id = "pointer";
    plan.steps[0].shape.parentNode.append(this.pointer);
    this.slider.oninput = () => this.show();
    byId("replay-back").onclick = () => this.move(-1);
    byId("replay-next").onclick = () => this.move(1);
    byId("replay-play").onclick = () => this.play(!this.timer);
  }

  /* Notes how many repairs it takes until each step, link and arrow is there. */
  timeEverything() {
    const last = this.repairs.length;
    const ordered = new Map();
    for (const step of plan.steps) step.since = step.real ? last : 0;
    this.repairs.forEach(({ kind, link, closes, from, to }, index) => {
      if (closes) link.since = index + 1;
      if (kind === "add") plan.steps[from].since = index + 1;
      if (kind !== "confront" && !ordered.has(`${from} ${to}`)) ordered.set(`${from} ${to}`, index + 1);
    });
    for (const arrow of plan.arrows) {
      const bothThere = Math.max(plan.steps[arrow.from].since, plan.steps[arrow.to].since);
      const atEnd = arrow.from === 0 || arrow.to === plan.finish;
      arrow.since = ordered.get(`${arrow.from} ${arrow.to}`) || (atEnd ? bothThere : last);
    }
  }

  get made() {
    return this.slider.valueAsNumber;
  }

  move(repairs) {
    this.slider.value = this.made + repairs;
    if (this.made === this.repairs.length) this.play(false);
    this.show();
  }

  play(on) {
    clearInterval(this.timer);
    if (on && this.made === this.repairs.length) this.slider.value = 0;
    this.timer = on ? setInterval(() => this.move(1), REPAIR_MILLISECONDS) : null;
    byId("replay-play").textContent = on ? "Pause" : "Play";
    if (on) this.move(1);
  }

  /* Traces the repair's arrow. An ordering that others imply has none, and gets a dotted line. */
  point(repair) {
    const arrow = plan.steps[repair.from].out.find(({ to }) => to === repair.to);
    const [from, to] = [repair.from, repair.to].map((id) => {
      const { x, y, width, height } = plan.steps[id].shape.getBBox();
      return `${x + width / 2},${y + height / 2}`;
    });
    this.pointer.setAttribute("d", arrow ? arrow.shape.querySelector("path").getAttribute("d") : `M${from}L${to}`);
    this.pointer.setAttribute("stroke-dasharray", arrow ? "none" : "1 7");
    this.pointer.setAttribute("stroke-opacity", 0.55);
  }

  draw(made, repair) {
    for (const { shape, since } of [...plan.steps, ...plan.arrows]) shape.classList.toggle("future", since > made);
    for (const { shape, id } of plan.steps) {
      shape.classList.toggle("chosen", Boolean(repair) && (id === repair.from || id === repair.to));
    }
    this.pointer.removeAttribute("d");
    if (repair) this.point(repair);
  }

  openNeeds() {
    const open = plan.links.filter((link) => link.since > this.made && plan.steps[link.to].since <= this.made);
    if (this.made === this.repairs.length) return [element("h3", {}, "No flaw is left: the plan is complete.")];
    return [element("h3", {}, `Still to be provided: ${open.length}`),
      list(open.slice(0, MOST_OPEN_SHOWN),
        (link) => [link.fact, element("span", { className: "note" }, `for ${nameOf(link.to)}`)])];
  }

  words(repair) {
    if (!this.repairs.length) return [element("p", {}, "This plan has no record of repairs.")];
    if (!repair) {
      return [element("h2", {}, "Start and Finish"),
        element("p", {}, "The plan begins with no steps. Each repair provides a fact that something needs, " +
          "or keeps one step from undoing the work of another."),
        note("These are the repairs that the plan kept, without the search's dead ends."), ...this.openNeeds()];
    }
    return [element("h2", {}, `Repair ${this.made} of ${this.repairs.length}`),
      element("p", {}, repair.flaw), element("p", {}, element("b", {}, repair.deed)),
      list([repair.from, repair.to], (id) => [stepButton(id)]), ...this.openNeeds()];
  }

  show() {
    const repair = this.repairs[this.made - 1];
    this.draw(this.made, repair);
    byId("repair").replaceChildren(...this.words(repair));
    const touched = repair ? [repair.from, repair.to].map((id) => plan.steps[id]).filter(({ real }) => real) : [];
    if (touched.length) this.view.reveal(...touched.map(({ shape }) => shape));
  }

  leave() {
    this.play(false);
    this.draw(Infinity, null);
  }
}
