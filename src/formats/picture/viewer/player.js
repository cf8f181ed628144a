// Plays and scrubs a recording.
import { NumberReader, readReel } from './unpack.js';

/** @typedef {import("./unpack.js").Frame} Shot */

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** Seconds for which the last frame is held before the recording starts again. */
const endPause = 1.5;

export class Player {
  #slider = element('frame', HTMLInputElement);
  #button = element('play', HTMLButtonElement);
  #speed = element('speed', HTMLSelectElement);
  #blocks = document.querySelectorAll('script.reel');
  /** @type {Map<number, Promise<Shot[]>>} */
  #reels = new Map();
  #moments;
  #show;
  #index = -1;
  #seconds = 0;
  #request = 0;

  /**
   * @param {{ seconds: number, reel: number, frame: number }[]} moments
   * @param {(frame: Shot) => void} show
   */
  constructor(moments, show) {
    this.#moments = moments;
    this.#show = show;
    element('player', HTMLElement).hidden = element('log', HTMLElement).hidden = false;
    this.#slider.max = String(moments.length - 1);
    this.#slider.oninput = () => this.skip(this.#slider.valueAsNumber - this.#index);
    this.#button.onclick = () => this.toggle();
    this.skip(1);
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) this.toggle();
  }

  toggle() {
    if (this.#request) {
      this.skip(0);
      return;
    }
    this.#button.textContent = 'Pause';
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#seconds += (Math.min(now - before, 250) / 1000) * Number(this.#speed.value);
      before = now;
      if (this.#seconds > (this.#moments.at(-1)?.seconds ?? 0) + endPause) this.#seconds = 0;
      const next = this.#moments.findIndex((moment) => moment.seconds > this.#seconds);
      void this.#goTo(next < 0 ? this.#moments.length - 1 : Math.max(0, next - 1));
      this.#request = requestAnimationFrame(tick);
    };
    this.#request = requestAnimationFrame(tick);
  }

  /**
   * Pauses, so many frames on.
   * @param {number} frames
   */
  skip(frames) {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#button.textContent = 'Play';
    const index = Math.max(0, Math.min(this.#moments.length - 1, this.#index + frames));
    this.#seconds = this.#moments[index]?.seconds ?? 0;
    void this.#goTo(index);
  }

  /** @param {number} index */
  async #goTo(index) {
    const moment = this.#moments[index];
    if (!moment || index === this.#index) return;
    this.#slider.valueAsNumber = this.#index = index;
    for (const reel of this.#reels.keys()) if (Math.abs(reel - moment.reel) > 1) this.#reels.delete(reel);
    const reel = this.#reels.get(moment.reel) ?? NumberReader.of(this.#blocks[moment.reel]).then(readReel);
    this.#reels.set(moment.reel, reel);
    const frame = (await reel)[moment.frame];
    if (!frame || index !== this.#index) return;

    const time = `${moment.seconds.toFixed(2)} / ${(this.#moments.at(-1)?.seconds ?? 0).toFixed(2)} s`;
    element('clock', HTMLElement).textContent = this.#slider.ariaValueText = time;
    const log = element('log', HTMLElement);
    if (log.textContent !== frame.log.join('')) {
      log.replaceChildren(
        ...frame.log.map((line) => Object.assign(document.createElement('li'), { textContent: line })),
      );
      log.scrollTop = log.scrollHeight;
    }
    this.#show(frame);
  }
}
