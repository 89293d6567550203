// Streamlit sends a field's text only when she leaves it. This sends it whenever she pauses.
const PAUSE = 300;

export default function ({ data, setStateValue }) {
  const names = data.split(" ");
  let timer;
  const send = () => {
    const fields = names.map((name) => [name, document.querySelector(`.st-key-${name} :is(input, textarea)`)]);
    setStateValue("typed", Object.fromEntries(fields.filter(([, f]) => f).map(([name, f]) => [name, f.value.toWellFormed?.() ?? f.value])));
  };
  const onInput = (event) => {
    if (!names.some((name) => event.target.closest(`.st-key-${name}`))) return;
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE);
  };
  // A button acts on the text itself, and may put other text in the field.
  const onPress = (event) => {
    if (event.target.closest("button, a")) clearTimeout(timer);
  };
  // A file can be dropped while she is still in the field, which would then refuse the server's text.
  const onFile = (event) => {
    if (event.target.closest(".stFileUploader")) document.activeElement.blur();
  };
  onInput({ target: document.activeElement }); // She may have started before this script came.
  const listening = new AbortController();
  for (const [name, listener] of Object.entries({ input: onInput, click: onPress, drop: onFile, change: onFile })) {
    document.addEventListener(name, listener, { capture: true, signal: listening.signal });
  }
  return () => listening.abort();
}
