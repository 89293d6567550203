// Shows one slide, up to one step. `at` is the slide's place, or -1 for the list of items.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [slides, rows] = [all(".slide"), all("nav li")];
const ticks = rows.map((row) => row.querySelector("input"));
const items = slides.map((slide) => slide.dataset.item);
const untouched = document.documentElement.cloneNode(true);
const memory = `class view: ${document.title} ${items[0]}`;
const home = slides.length === 1 ? 0 : -1;
let [at, step] = [home, 0];

const lastStep = (slide) => Math.max(0, ...all("[data-step]", slide).map((piece) => +piece.dataset.step));
const chosen = () => [...slides.keys()].filter((place) => ticks[place].checked || place === at);
const ticksUnder = (tick) => all("li input", tick.closest("section, nav"));

// The largest type in which the whole slide fits, so that nothing moves as its steps appear.
function fit() {
  if (at < 0) return;
  const slide = slides[at];
  const [stage, content] = all(".stage, .content", slide);
  const unit = Math.min(innerHeight / 36, innerWidth / 24);
  slide.classList.remove("fitted");
  const least = 0.9 * unit;
  const isNarrow = (part) => part.scrollWidth <= part.clientWidth + 1;
  const fitsAt = (size) => {
    content.style.fontSize = `${size}px`;
    return content.offsetHeight <= stage.clientHeight && [content, ...content.children].every(isNarrow);
  };
  const largest = (layout) => {
    slide.dataset.layout = layout;
    let [low, high] = [0.5 * unit, (slide.matches(".sum") ? 4.4 : 2.7) * unit];
    while (high - low > 0.5) fitsAt((low + high) / 2) ? (low = (low + high) / 2) : (high = (low + high) / 2);
    return low;
  };
  // A later layout is harder to follow, so it has to gain something.
  let [layout, size] = ["plain", largest("plain")];
  for (const other of slide.matches(".sum") ? ["columns"] : ["beside", "columns"]) {
    const gained = size < 1.9 * unit ? largest(other) : 0;
    if (gained > 1.12 * size) [layout, size] = [other, gained];
  }
  slide.dataset.layout = size < least ? "scrolls" : layout;
  fitsAt(Math.max(size, least));
  slide.classList.add("fitted");
}

function show(place, wanted = 0) {
  const isNew = place !== at || place < 0 || slides[place].hidden;
  [at, step] = [place, place < 0 ? 0 : Math.min(wanted, lastStep(slides[place]))];
  document.body.classList.toggle("listing", at < 0);
  document.body.classList.remove("dark");
  if (isNew) slides.forEach((slide, each) => (slide.hidden = each !== at));
  if (at >= 0) reveal(slides[at], isNew);
  for (const tick of all("nav input:not(li *)")) {
    tick.checked = ticksUnder(tick).every((each) => each.checked);
    tick.indeterminate = !tick.checked && ticksUnder(tick).some((each) => each.checked);
  }
  for (const button of all(".start, [data-does=save]")) button.disabled = !chosen().length;
  const count = chosen().length;
  document.querySelector("output").value = at < 0 ? `${count} / ${slides.length}` : `${chosen().indexOf(at) + 1} / ${count}`;
  remember(at);
}

function reveal(slide, isNew) {
  for (const piece of all("[data-step]", slide)) {
    piece.classList.toggle("shown", +piece.dataset.step <= step);
    piece.classList.toggle("newest", +piece.dataset.step === step);
  }
  if (isNew) fit();
  if (slide.dataset.layout === "scrolls") (all(".newest", slide).at(-1) ?? slide.querySelector(".asked")).scrollIntoView({ block: "nearest" });
  const dots = Array.from({ length: lastStep(slide) + 1 }, (_, each) => (each <= step ? '<i class="done"></i>' : "<i></i>"));
  document.querySelector(".dots").innerHTML = dots.join("");
}

// A reload comes back to the same step. A browser may refuse the storage, which loses only that.
function remember(place) {
  const left = items.filter((_, each) => !ticks[each].checked);
  // Step questions may have arrived by then, and a finished slide stays finished.
  const isFinished = place >= 0 && step === lastStep(slides[place]);
  try {
    sessionStorage.setItem(memory, JSON.stringify({ item: items[place], step, isFinished, left }));
  } catch {}
}

function recall() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(memory));
    ticks.forEach((tick, each) => (tick.checked = !kept.left.includes(items[each])));
    if (items.includes(kept.item)) return [items.indexOf(kept.item), kept.isFinished ? Infinity : kept.step];
  } catch {}
  return [home];
}

const actions = {
  on: () => (at >= 0 && step < lastStep(slides[at]) ? show(at, step + 1) : actions.later()),
  back: () => (step > 0 ? show(at, step - 1) : actions.earlier(Infinity)),
  later() {
    const next = chosen().find((place) => place > at);
    next === undefined ? show(home, step) : show(next);
  },
  earlier(wanted) {
    const before = chosen().findLast((place) => place < at);
    before === undefined ? show(home) : show(before, wanted === Infinity ? wanted : 0);
  },
  start: () => actions.later(),
  restart: () => show(at),
  finish: () => show(at, Infinity),
  open: (button) => show(rows.indexOf(button.closest("li"))),
  contents: () => show(home),
  darken: () => document.body.classList.toggle("dark"),
  full() {
    // Inside the app, it is the app's window that fills the screen.
    const page = frameElement?.ownerDocument ?? document;
    page.fullscreenElement ? page.exitFullscreen() : page.documentElement.requestFullscreen?.();
  },
  leave: () => (at !== home ? show(home) : actions.close()),
  close() {
    remember(-1);
    frameElement?.dispatchEvent(new Event("leave"));
  },
  save() {
    const copy = untouched.cloneNode(true);
    for (const pieces of [all(".slide", copy), all("nav li", copy)]) {
      pieces.forEach((piece, place) => chosen().includes(place) || piece.remove());
    }
    all("nav section:not(:has(li))", copy).forEach((section) => section.remove());
    const file = new Blob(["<!DOCTYPE html>\n", copy.outerHTML], { type: "text/html" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${document.title}.html` }).click();
  },
};

// Clickers send the page keys or the arrows, a full stop or B to darken, and F5 to start.
const KEYS = {
  on: ["ArrowRight", "ArrowDown", "PageDown", " ", "Enter"],
  back: ["ArrowLeft", "ArrowUp", "PageUp", "Backspace"],
  restart: ["Home"],
  finish: ["End"],
  darken: ["b", "B", "."],
  full: ["f", "F", "F5"],
  leave: ["Escape"],
};

addEventListener("keydown", (event) => {
  const name = Object.keys(KEYS).find((each) => KEYS[each].includes(event.key));
  const pressesControl = [" ", "Enter"].includes(event.key) && event.target.matches("button, input");
  if (!name || pressesControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.repeat) return; // A key held a moment too long would give the answer away.
  if (document.body.matches(".dark")) return actions.darken();
  actions[(event.shiftKey && { on: "later", back: "earlier" }[name]) || name]();
});

addEventListener("click", (event) => {
  const button = event.target.closest("[data-does]");
  if (event.detail) document.activeElement.blur(); // Or the space bar would press it again.
  if (document.body.matches(".dark")) actions.darken();
  else if (button) actions[button.dataset.does](button);
  else if (event.target.closest("main") && getSelection().isCollapsed) actions[event.clientX < innerWidth / 5 ? "back" : "on"]();
});

addEventListener("change", ({ target }) => {
  if (!target.closest("li")) ticksUnder(target).forEach((tick) => (tick.checked = target.checked));
  show(at);
});
addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault()); // Quick taps select nothing.
addEventListener("resize", fit);

document.body.classList.toggle("embedded", Boolean(frameElement));
document.body.classList.toggle("alone", home === 0);
show(...recall());
