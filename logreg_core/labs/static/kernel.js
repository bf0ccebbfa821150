// Asks Python to recompute after a drag: one request in flight, and the latest wish wins.

import { unpack } from "./scene.js";

const PATIENCE_MS = 1500;
const NO_KERNEL =
  "Dragging needs a running Python kernel, and none has answered. " +
  "Sliders, presets and Play work without one.";

export function connect(model, onScene, onNotice, signal) {
  let inFlight = null;
  let next = null;
  let timer;

  function sendNext() {
    if (inFlight || !next) return;
    inFlight = { ...next, id: Math.random() };
    next = null;
    timer = setTimeout(() => onNotice(NO_KERNEL), PATIENCE_MS);
    model.send(inFlight);
  }

  async function receive(reply, buffers) {
    if (reply.id !== inFlight?.id) return;
    clearTimeout(timer);
    const scene = reply.error ? null : (await unpack(buffers[0])).scene;
    const { unwanted } = inFlight;
    inFlight = null;
    sendNext();
    if (unwanted) return;
    onNotice(reply.error ?? "");
    if (scene) onScene(scene);
  }

  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    model.off("msg:custom", receive);
  });

  return {
    // `only` holds the controls of which one position is enough.
    request(handles, only) {
      next = { handles, only };
      if (!model.send) onNotice(NO_KERNEL);
      else sendNext();
    },
    cancel() {
      next = null;
      clearTimeout(timer);
      if (inFlight) inFlight.unwanted = true;
      onNotice("");
    },
  };
}
