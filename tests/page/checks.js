/* Uses a page as a person would, by clicks and keys. test_page.c appends this to the page, calls one
 * of the checks, and reads the verdict from the document that the browser dumps. */
/* exported run, checkAirCargo, checkLanes, checkAwkwardText */
"use strict";

const pick = (selector) => document.querySelector(selector);
const idsOf = (selector) => [...document.querySelectorAll(selector)].map(({ id }) => id).sort().join(" ");
const onScreen = () => pick("#s1").getBoundingClientRect();

function same(found, expected) {
  if (found !== expected) throw new Error(`found ${found}, expected ${expected}`);
}

function shows(selector, words) {
  const text = pick(selector).textContent;
  if (!text.includes(words)) throw new Error(`${selector} has ${text}, without ${words}`);
}

function click(selector) {
  pick(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

function press(key) {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function checkChecklist() {
  same(idsOf(".step.ready"), "s1 s2");
  same(pick("#row3 input").disabled, true);
  click("#row1 input");
  click("#row3 input");
  same(idsOf(".step.ready"), "s2 s5");
  shows("#status", "2 of 6 done. Ready now: 2, 5.");
  same(localStorage.length, 1);
  click("#row1 input");
  same(idsOf(".step.done"), "");
  shows("#row5", "after 3, which ensures \"P1 is at JFK\"\nachieves G1");
}

function checkOnlyReady() {
  const visible = () => [1, 2, 3, 4, 5, 6].filter((id) => pick(`#row${id}`).offsetParent).join(" ");
  click("#only-ready");
  same(visible(), "1 2");
  pick("#row1 input").focus();
  click("#row1 input");
  same(visible(), "2 3");
  same(document.activeElement, pick("#row2 input"));
  click("#untick");
  click("#only-ready");
  same(visible(), "1 2 3 4 5 6");
}

function checkReasons() {
  click("#s3 path");
  same(pick("#details").hidden, false);
  same(idsOf(".step.needed"), "s0 s1");
  same(idsOf(".step.dependent"), "s5 s7");
  same(idsOf(".step.dim"), "s2 s4 s6");
  shows("#details", "which needs \"P1 is at SFO\" before step 3 undoes it");
  shows("#details", "It servesG1 \"C1 is at JFK\"");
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
  pick("#search").value = "UNLOAD c2";
  pick("#search").dispatchEvent(new Event("input"));
  same(idsOf(".step.match"), "s6");
  pick("#search-form").requestSubmit();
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
    pick("#picture").dispatchEvent(new PointerEvent(type, { clientY, bubbles: true }));
  }
  same(Math.round(y - onScreen().y), 50);
  press("0");
  same(Math.round(onScreen().width), Math.round(width));
  dispatchEvent(new Event("beforeprint"));
  same(pick("#premises").open, true);
}

function checkReplay() {
  click("#replay-tab");
  same(idsOf(".step.future"), "s1 s2 s3 s4 s5 s6");
  click("#replay-next");
  shows("#repair", "Open precondition: Finish needs");
  same(document.querySelectorAll(".step.future").length, 5);
  let story = "";
  for (let i = 0; i < Number(pick("#replay-at").max); i++) {
    click("#replay-next");
    story += pick("#repair").textContent;
  }
  same(story.includes("Put step 3 after step 1 (promotion)."), true);
  same(idsOf(".future"), "");
  shows("#repair", "the plan is complete");
}

function checkAirCargo() {
  [checkChecklist, checkOnlyReady, checkReasons, checkKeys, checkSearch, checkView, checkReplay]
    .forEach((check) => check());
}

/* Far down a long picture, no room is empty and the lanes still have their headings. */
function checkLanes() {
  click("#stages > :last-child button");
  const [frame, picture, heading] =
    ["#picture", "#picture svg", ".heading"].map((selector) => pick(selector).getBoundingClientRect());
  same(picture.top < frame.top - 100, true);
  same(Math.abs(picture.bottom - frame.bottom) < 2, true);
  same(Math.abs(heading.top - frame.top) < 4, true);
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
