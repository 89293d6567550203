// A button that sends a file in pieces. `data` is "ID:OFFSET LABEL": the piece that the server wants next.
const PIECE = 3 * 1024 * 1024;

export default function ({ data, parentElement, setTriggerValue }) {
  const [, id, offset, words] = data.match(/^(\d+):(\w+) (.*)/);
  if (!parentElement.querySelector(".choose")) {
    parentElement.innerHTML = '<label class="choose"><span></span><input type="file"></label><progress hidden></progress>';
  }
  const [span, input, progress] = parentElement.querySelectorAll("span, input, progress");
  const send = (start) => {
    const [file] = input.files;
    const reader = new FileReader();
    Object.assign(progress, { hidden: false, max: file.size || 1, value: start });
    reader.onload = () => {
      const content = reader.result.split(",")[1] ?? "";
      setTriggerValue("piece", { id: input.dataset.id, start, size: file.size, content });
    };
    reader.readAsDataURL(file.slice(start, start + PIECE));
  };
  span.textContent = words;
  input.onchange = () => {
    input.dataset.id = Date.now();
    if (input.files.length) send(0);
  };
  if (id !== input.dataset.id || !input.files.length) return;
  if (offset !== "done") return send(Number(offset));
  progress.hidden = true;
  input.value = "";
}
