// Seeded chance, so that a seed always draws the same pictures.

export class Chance {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** Mulberry32, by Tommy Ettinger. */
  between(least, most) {
    let bits = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return least + ((most - least) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
  }

  within = (reach) => this.between(-reach, reach);
  happens = (likelihood) => this.between(0, 1) < likelihood;
  below = (count) => Math.floor(this.between(0, count));
  oneOf = (options) => options[this.below(options.length)];
  several = (count, make) => Array.from({ length: count }, (_, i) => make(i));
}
