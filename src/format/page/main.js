/* Ties the parts together: the tabs, the chosen step, the search and the keys. */
/* global plan, byId, View, Checklist, Replay, showDetails, lightUp, premises */

const TABS = ["checklist", "details", "replay"];
const PAN_PIXELS = 80;

const view = new View();
const checklist = new Checklist();
const replay = new Replay(view);
let chosen = null;
let matches = [];

function openTab(name) {
  for (const each of TABS) {
    byId(each).hidden = each !== name;
    byId(`${each}-tab`).setAttribute("aria-selected", each === name);
    byId(`${each}-tab`).tabIndex = each === name ? 0 : -1;
  }
  view.svg.classList.toggle("checklist", name === "checklist");
  replay.leave();
  lightUp(null);
  if (name === "details") showDetails(chosen);
  if (name === "replay") replay.show();
}

function choose(id) {
  chosen = id;
  openTab(id === null ? "checklist" : "details");
  if (id !== null && plan.steps[id].real) view.reveal(plan.steps[id].shape);
}

/* A number finds that step; words find the steps that have them all. */
function search() {
  const query = byId("search").value.trim().toLowerCase();
  const words = query.split(/\s+/);
  const hasWords = (step) => words.every((word) => `${step.text} ${step.pddl}`.toLowerCase().includes(word));
  matches = query ? plan.realSteps.filter((step) => String(step.id) === query) : [];
  if (query && !matches.length) matches = plan.realSteps.filter(hasWords);
  const found = new Set(matches);
  for (const step of plan.realSteps) {
    for (const shown of [step.shape, step.row]) shown.classList.toggle("match", found.has(step));
  }
  byId("matches").value = query ? `${matches.length} found` : "";
  if (!matches.length) return;
  view.reveal(matches[0].shape);
  matches[0].row.scrollIntoView({ block: "nearest" });
}

function chooseNextMatch(event) {
  event.preventDefault();
  if (!matches.length) return;
  const next = (matches.findIndex((step) => step.id === chosen) + 1) % matches.length;
  choose(matches[next].id);
  byId("matches").value = `${next + 1} of ${matches.length}`;
}

function clear() {
  byId("search").value = "";
  search();
  choose(null);
  view.frame.focus();
}

function tickChosen() {
  if (chosen === null || !plan.steps[chosen].real) return;
  checklist.toggle(chosen);
  openTab("checklist");
  plan.steps[chosen].row.scrollIntoView({ block: "nearest" });
}

function turnTab(event) {
  const turn = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
  if (!turn) return;
  const name = TABS[(TABS.findIndex((each) => !byId(each).hidden) + turn) % TABS.length];
  openTab(name);
  byId(`${name}-tab`).focus();
}

const PAGE_KEYS = {
  "/": () => byId("search").focus(),
  "+": () => view.zoom(1.4),
  "=": () => view.zoom(1.4),
  "-": () => view.zoom(1 / 1.4),
  0: () => view.fit(),
  n: () => choose(Math.min(chosen + 1, plan.finish)),
  p: () => choose(Math.max(chosen - 1, 0)),
  x: tickChosen,
  escape: clear,
};

const PICTURE_KEYS = {
  arrowleft: () => view.pan(-PAN_PIXELS, 0),
  arrowright: () => view.pan(PAN_PIXELS, 0),
  arrowup: () => view.pan(0, -PAN_PIXELS),
  arrowdown: () => view.pan(0, PAN_PIXELS),
};

function pressKey(event) {
  const key = event.key.toLowerCase();
  const typing = event.target === byId("search") && key !== "escape";
  const action = PAGE_KEYS[key] || (event.target === view.frame && PICTURE_KEYS[key]);
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function clickPicture(event) {
  const shape = event.target.closest(".step");
  if (view.dragged) return;
  if (shape) choose(Number(shape.id.slice(1)));
  else if (!byId("details").hidden) choose(null);
}

/* The button is about to be hidden or replaced, so the focus moves to what it opens. */
function clickPanel(event) {
  const button = event.target.closest("button.step");
  if (!button) return;
  choose(Number(button.dataset.step));
  byId("details").focus();
}

for (const name of TABS) byId(`${name}-tab`).onclick = () => openTab(name);
byId("premises").append(...premises());
addEventListener("beforeprint", () => (byId("premises").open = true));
byId("tabs").onkeydown = turnTab;
byId("search").oninput = search;
byId("search-form").onsubmit = chooseNextMatch;
byId("print").onclick = () => print();
view.frame.onclick = clickPicture;
document.querySelector("aside").onclick = clickPanel;
document.onkeydown = pressKey;
openTab("checklist");
