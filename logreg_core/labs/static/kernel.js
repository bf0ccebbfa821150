// Asks Python to recompute after a drag: one request in flight, and the latest wish wins.

import { unpack } from "./scene.js";

const PATIENCE_MS = 1500;
const NO_KERNEL =
  "Dragging needs a running Python kernel, and none has answered. " +
  "Sliders, presets and Play work without one.";

export function connect(model, onScene, onNotice, signal) {
  let awaited = null;
  let next = null;
  let timer;

  function sendNext() {
    if (awaited !== null || !next) return;
    const id = Math.random();
    try {
      model.send({ ...next, id });
    } catch {
      return onNotice(NO_KERNEL); // it has been shut down, or this is a saved page
    }
    [awaited, next] = [id, null];
    timer = setTimeout(() => onNotice(NO_KERNEL), PATIENCE_MS);
  }

  async function receive(reply, buffers) {
    if (reply.id !== awaited) return;
    const scene = reply.error ? null : (await unpack(buffers[0])).scene;
    if (reply.id !== awaited) return; // cancelled meanwhile
    clearTimeout(timer);
    awaited = null;
    onNotice(reply.error ?? "");
    if (scene) onScene(scene);
    sendNext();
  }

  function cancel() {
    awaited = next = null;
    clearTimeout(timer);
    onNotice("");
  }

  model.on("msg:custom", receive);
  signal.addEventListener("abort", () => {
    cancel();
    model.off("msg:custom", receive);
  });

  // `only` holds the controls of which one position is enough.
  function request(handles, only) {
    next = { handles, only };
    sendNext();
  }
  return { request, cancel };
}
