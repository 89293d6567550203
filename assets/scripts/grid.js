// A class's answers as a table of text fields. What she types is sent again until the server says that it is saved.
const PAUSE = 250, RETRY = 2000;

function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

const newId = () => Math.random().toString(36).slice(2, 14);

// Excel quotes a copied cell that holds a line break.
function pastedRows(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r/g, "").replace(/\n$/, "").matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy)) {
    rows.at(-1).push(quoted === undefined ? plain : quoted.replaceAll('""', '"').replaceAll("\n", "；"));
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

class Grid {
  unsaved = new Map(); // field -> the count of edits when it last changed
  edits = 0;
  session = newId();

  constructor(parent, columns) {
    this.columns = columns;
    this.body = make("tbody");
    this.hint = make("p", { className: "quiet grid-hint" });
    const headings = columns.map(({ name, hint }) => make("th", { title: hint }, name));
    const table = make("table", { className: "typing-grid" }, make("thead", {}, make("tr", {}, ...headings)), this.body);
    this.root = make("div", {}, this.hint, make("div", { className: "framed" }, table));
    parent.append(this.root);
    this.body.oninput = (event) => this.changed(event.target);
    this.body.onkeydown = (event) => this.move(event);
    this.body.onpaste = (event) => this.paste(event);
    this.body.addEventListener("focusout", () => this.flush());
    this.body.addEventListener("focusin", ({ target }) => {
      const { name, hint } = this.columns[target.parentNode.cellIndex];
      this.hint.textContent = hint ? `${name}　${hint}` : this.help;
    });
  }

  addRow(id = newId()) {
    const fields = this.columns.map(({ name }) => make("input", { ariaLabel: `${name} ${this.body.rows.length + 1}`, autocomplete: "off" }));
    const row = make("tr", {}, ...fields.map((field) => make("td", {}, field)));
    row.dataset.id = id;
    this.body.append(row);
    return row;
  }

  field(row, column) {
    return this.body.rows[row]?.cells[column]?.firstChild;
  }

  show({ rows, saved, hint }) {
    this.help = hint;
    this.hint.textContent ||= hint;
    const [session, count] = (saved || "").split(" ");
    for (const [field, at] of this.unsaved) if (session === this.session && at <= count) this.unsaved.delete(field);
    const drawn = new Map([...this.body.rows].map((row) => [row.dataset.id, row]));
    for (const { id, texts, marks } of rows) {
      const row = drawn.get(id) || this.addRow(id);
      this.columns.forEach(({ uid }, at) => {
        const field = row.cells[at].firstChild;
        if (this.unsaved.has(field)) return;
        if (field !== document.activeElement) field.value = (texts[uid] || "").replaceAll("\n", "；");
        field.className = field.value && marks[uid] ? `mark ${marks[uid]}` : "";
      });
    }
    this.keepEmptyRow();
  }

  keepEmptyRow() {
    const last = this.body.lastChild;
    if (!last || [...last.querySelectorAll("input")].some((field) => field.value)) this.addRow();
  }

  changed(field) {
    this.unsaved.set(field, ++this.edits);
    field.className = "";
    this.keepEmptyRow();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), PAUSE);
  }

  flush() {
    clearTimeout(this.timer);
    if (!this.unsaved.size || !this.root.isConnected) return;
    this.timer = setTimeout(() => this.flush(), RETRY);
    const cells = {};
    for (const field of this.unsaved.keys()) {
      (cells[field.closest("tr").dataset.id] ??= {})[this.columns[field.parentNode.cellIndex].uid] = field.value;
    }
    // Streamlit reports only a value that has changed, so each attempt has a ticket of its own.
    this.send("edits", { ticket: `${this.session} ${++this.edits}`, cells });
  }

  move(event) {
    // While a Chinese input method is open, these keys are its own.
    if (event.isComposing || event.keyCode === 229) return;
    const field = event.target, width = this.columns.length;
    const at = field.closest("tr").sectionRowIndex * width + field.parentNode.cellIndex;
    const step = {
      Enter: event.shiftKey ? -1 : 1,
      ArrowUp: -width,
      ArrowDown: width,
      ArrowLeft: field.selectionStart === 0 && -1,
      ArrowRight: field.selectionEnd === field.value.length && 1,
    }[event.key];
    const next = step && this.field(Math.floor((at + step) / width), (at + step) % width);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  paste(event) {
    const rows = pastedRows(event.clipboardData.getData("text"));
    if (rows.length === 1 && rows[0].length === 1) return;
    event.preventDefault();
    const top = event.target.closest("tr").sectionRowIndex, left = event.target.parentNode.cellIndex;
    if (rows[0].every((text, at) => text === this.columns[left + at]?.name || (!left && !at))) rows[0].length > 1 && rows.shift();
    rows.forEach((texts, down) => {
      if (!this.field(top + down, 0)) this.addRow();
      texts.forEach((text, across) => {
        const field = this.field(top + down, left + across);
        if (!field) return;
        field.value = text;
        this.changed(field);
      });
    });
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const layout = JSON.stringify(data.columns);
  if (parentElement.grid?.layout !== layout || !parentElement.contains(parentElement.grid.root)) {
    parentElement.grid?.flush();
    parentElement.grid?.root.remove();
    parentElement.grid = Object.assign(new Grid(parentElement, data.columns), { layout });
  }
  parentElement.grid.send = setStateValue;
  parentElement.grid.show(data);
}
