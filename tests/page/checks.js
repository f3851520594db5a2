/* Uses a page as a person would, by clicks and keys. test_page.c appends this to the page, calls one
 * of the checks, and reads the verdict from the document that the browser dumps. */
/* exported run, checkAirCargo, checkAwkwardText */
"use strict";

const element = (selector) => document.querySelector(selector);
const idsOf = (selector) => [...document.querySelectorAll(selector)].map(({ id }) => id).sort().join(" ");
const onScreen = () => element("#s1").getBoundingClientRect();

function same(found, expected) {
  if (found !== expected) throw new Error(`found ${found}, expected ${expected}`);
}

function shows(selector, words) {
  const text = element(selector).textContent;
  if (!text.includes(words)) throw new Error(`${selector} has ${text}, without ${words}`);
}

function click(selector) {
  element(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

function press(key) {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function checkChecklist() {
  same(idsOf(".step.ready"), "s1 s2");
  same(element("#row3 input").disabled, true);
  click("#row1 input");
  click("#row3 input");
  same(idsOf(".step.ready"), "s2 s5");
  shows("#status", "2 of 6 done. Ready now: 2, 5.");
  same(localStorage.length, 1);
  click("#row1 input");
  same(idsOf(".step.done"), "");
}

function checkReasons() {
  click("#s3 path");
  same(element("#details").hidden, false);
  same(idsOf(".step.needed"), "s0 s1");
  same(idsOf(".step.dependent"), "s5 s7");
  same(idsOf(".step.dim"), "s2 s4 s6");
  shows("#details", "which needs \"P1 is at SFO\" before step 3 undoes it");
  click("#details [data-step='1']");
  same(idsOf(".step.chosen"), "s1");
}

function checkKeys() {
  press("Escape");
  same(idsOf(".dim"), "");
  press("n");
  press("n");
  press("x");
  same(idsOf(".step.done"), "s2");
  press("/");
  same(document.activeElement.id, "search");
}

function checkSearch() {
  element("#search").value = "UNLOAD c2";
  element("#search").dispatchEvent(new Event("input"));
  same(idsOf(".step.match"), "s6");
  element("#search-form").requestSubmit();
  shows("#details h2", "6. Unload C2");
  press("Escape");
}

function checkView() {
  const { x, width } = onScreen();
  press("ArrowRight");
  same(onScreen().x < x, true);
  click("#zoom-in");
  same(onScreen().width > width, true);
  const { y } = onScreen();
  for (const [type, clientY] of [["pointerdown", 300], ["pointermove", 250], ["pointerup", 250]]) {
    element("#picture").dispatchEvent(new PointerEvent(type, { clientY, bubbles: true }));
  }
  same(Math.round(y - onScreen().y), 50);
  press("0");
  same(Math.round(onScreen().width), Math.round(width));
  dispatchEvent(new Event("beforeprint"));
  same(element("#premises").open, true);
}

function checkReplay() {
  click("#replay-tab");
  same(idsOf(".step.future"), "s1 s2 s3 s4 s5 s6");
  click("#replay-next");
  shows("#repair", "Open precondition: Finish needs");
  same(document.querySelectorAll(".step.future").length, 5);
  let story = "";
  for (let i = 0; i < Number(element("#replay-at").max); i++) {
    click("#replay-next");
    story += element("#repair").textContent;
  }
  same(story.includes("Put step 3 after step 1 (promotion)."), true);
  same(idsOf(".future"), "");
  shows("#repair", "the plan is complete");
}

function checkAirCargo() {
  [checkChecklist, checkReasons, checkKeys, checkSearch, checkView, checkReplay].forEach((check) => check());
}

function checkAwkwardText() {
  const fact = "<b>&amp;\"é\"\\N</script>{{plan}}";
  const step = "Ärger<i>&nosuch;\\G\\l<!--日本語\\";
  same(document.title, "Plan for P<\"\\N> (domain D&é)");
  click("#s2 path");
  for (const place of ["#picture", "#stages", "#details"]) {
    for (const words of [fact, step, "B<&>\"\\é"]) shows(place, words);
  }
}

function run(check) {
  try {
    check();
    document.body.textContent = "All checks passed";
  } catch (failure) {
    document.body.textContent = failure.stack;
  }
}
