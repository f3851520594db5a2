/* Pans and zooms the picture by a transform, which spares the browser from laying it out again. */
/* global plan, byId */
/* exported View */

const READABLE_SCALE = 1; // Pixels to a point.
const LEGIBLE_SCALE = 0.5;
const LARGEST_SCALE = 4;
const PICTURE_MARGIN = 18; // Points, as Graphviz pads it.
const PAPER = { width: 520, height: 580, leastScale: 0.22 };

class View {
  constructor() {
    this.frame = byId("picture");
    this.svg = this.frame.querySelector("svg");
    const { width, height } = this.svg.viewBox.baseVal;
    this.size = { width, height };
    this.svg.setAttribute("width", width);
    this.svg.setAttribute("height", height);
    this.pointers = new Map();
    this.headings = [...this.svg.querySelectorAll(".heading")];
    for (const heading of this.headings) heading.parentNode.append(heading); // On top.
    // Graphviz's own titles would hide the tooltips.
    for (const title of this.svg.querySelectorAll("title")) title.remove();
    this.fit();
    if (this.scale < LEGIBLE_SCALE) this.showBeginning();
    this.judgePaper();
    this.listen();
  }

  get fittingScale() {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(clientWidth / this.size.width, clientHeight / this.size.height, 1.5) || 1;
  }

  /* The middle of the view stays on the picture, so that the picture cannot be lost. */
  moveTo(x, y, scale) {
    this.x = Math.min(Math.max(x, 0), this.size.width);
    this.y = Math.min(Math.max(y, 0), this.size.height);
    this.scale = scale;
    this.svg.style.transform = `scale(${scale}) translate(${-this.x}px, ${-this.y}px)`;
    this.keepHeadingsInSight();
  }

  /* The lanes' headings slide along their lanes, and stop at the edge of the frame. */
  keepHeadingsInSight() {
    const { clientWidth, clientHeight } = this.frame;
    const edge = plan.sideways ? this.x - clientWidth / this.scale / 2 : this.y - clientHeight / this.scale / 2;
    const slide = `translate${plan.sideways ? "X" : "Y"}(${Math.max(edge - PICTURE_MARGIN, 0)}px)`;
    for (const heading of this.headings) heading.style.setProperty("--in-sight", slide);
  }

  /* As near to that point as leaves no room empty that the picture could fill. */
  moveNear(x, y, scale) {
    const near = (at, length, room) =>
      (length < room ? length / 2 : Math.min(Math.max(at, room / 2), length - room / 2));
    this.moveTo(near(x, this.size.width, this.frame.clientWidth / scale),
      near(y, this.size.height, this.frame.clientHeight / scale), scale);
  }

  fit() {
    this.moveTo(this.size.width / 2, this.size.height / 2, this.fittingScale);
  }

  /* As wide as the picture if that is legible, and as near its top left corner as shows step 1. */
  showBeginning() {
    const fitsAcross = Math.min(this.frame.clientWidth / this.size.width, READABLE_SCALE);
    this.moveNear(0, 0, fitsAcross >= LEGIBLE_SCALE ? fitsAcross : READABLE_SCALE);
    this.reveal(plan.steps[1].shape);
  }

  pan(right, down) {
    this.moveTo(this.x + right / this.scale, this.y + down / this.scale, this.scale);
  }

  /* From the middle of the frame to a point of the window. */
  offsetOf(clientX, clientY) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  /* What lies at `offset` stays there. */
  zoom(factor, offset = { x: 0, y: 0 }) {
    const scale = Math.min(Math.max(this.scale * factor, this.fittingScale / 2), LARGEST_SCALE);
    const shift = 1 / this.scale - 1 / scale;
    this.moveTo(this.x + offset.x * shift, this.y + offset.y * shift, scale);
  }

  /* Moves only if a shape is out of sight or too small to read. `other` is shown too if it fits. */
  reveal(shape, other = shape) {
    const [a, b, frame] = [shape, other, this.frame].map((each) => each.getBoundingClientRect());
    const [left, right] = [Math.min(a.left, b.left), Math.max(a.right, b.right)];
    const [top, bottom] = [Math.min(a.top, b.top), Math.max(a.bottom, b.bottom)];
    const heading = this.headings.length && this.headings[0].getBoundingClientRect();
    const covered = heading && (plan.sideways ? left < heading.right : top < heading.bottom);
    const inSight = left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
    if (inSight && !covered && this.scale >= LEGIBLE_SCALE) return;
    const fitting = 0.9 * this.scale * Math.min(frame.width / (right - left), frame.height / (bottom - top));
    if (other !== shape && fitting < LEGIBLE_SCALE) {
      this.reveal(shape);
      return;
    }
    const offset = this.offsetOf((left + right) / 2, (top + bottom) / 2);
    this.moveNear(this.x + offset.x / this.scale, this.y + offset.y / this.scale,
      Math.min(this.scale >= LEGIBLE_SCALE ? this.scale : READABLE_SCALE, fitting));
  }

  /* One pointer drags, and two pinch. */
  follow(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const [other] = [...this.pointers.values()].filter((pointer) => pointer !== last);
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.dragged && distance(last, event) < 4) return;
    this.dragged = true;
    this.pointers.set(event.pointerId, event);
    if (other) {
      this.zoom(distance(event, other) / distance(last, other), this.offsetOf(other.clientX, other.clientY));
    } else {
      this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
    }
  }

  turnWheel(event) {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      const turn = Math.min(Math.max(event.deltaY, -30), 30);
      this.zoom(Math.exp(-turn / 120), this.offsetOf(event.clientX, event.clientY));
    } else {
      this.pan(event.deltaX, event.deltaY);
    }
  }

  judgePaper() {
    const { width, height } = this.size;
    const scale = Math.min(PAPER.width / width, PAPER.height / height);
    this.frame.parentNode.classList.toggle("too-large", scale < PAPER.leastScale);
  }

  listen() {
    this.frame.addEventListener("pointerdown", (event) => {
      this.dragged = false;
      if (event.button === 0) this.pointers.set(event.pointerId, event);
    });
    this.frame.addEventListener("wheel", (event) => this.turnWheel(event), { passive: false });
    addEventListener("pointermove", (event) => this.follow(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    addEventListener("resize", () => this.moveNear(this.x, this.y, this.scale));
    byId("zoom-in").onclick = () => this.zoom(1.4);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.4);
    byId("zoom-fit").onclick = () => this.fit();
  }
}
