// Lays the class view over the app. It stands outside Streamlit's tree, so that no rerun disturbs a lesson.
const OPEN = "class view open";

export default function ({ data, setTriggerValue }) {
  if (document.querySelector("dialog.class-view")) return;
  const here = location.pathname;
  if (!data.document) {
    if (sessionStorage.getItem(OPEN) === here) setTriggerValue("wanted", true); // The page was reloaded.
    sessionStorage.removeItem(OPEN);
    return;
  }
  const dialog = Object.assign(document.createElement("dialog"), { className: "class-view" });
  const frame = Object.assign(document.createElement("iframe"), { srcdoc: data.document, title: data.title });
  const close = () => dialog.close();
  frame.addEventListener("load", () => frame.contentWindow.focus());
  frame.addEventListener("leave", close);
  addEventListener("popstate", close, { once: true });
  dialog.addEventListener("close", () => {
    sessionStorage.removeItem(OPEN);
    dialog.remove();
    if (document.fullscreenElement) document.exitFullscreen();
  });
  dialog.append(frame);
  document.body.append(dialog);
  dialog.showModal();
  sessionStorage.setItem(OPEN, here);
  setTriggerValue("shown", true);
  // A browser may refuse, and the view then fills the window.
  document.documentElement.requestFullscreen?.().catch(() => {});
}
