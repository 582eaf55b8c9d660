// A viewpoint's steps, laid over one another up to a position.

const runningSums = (gaps, sum = 0) => gaps.map((gap) => (sum += gap));

class Playback {
  constructor(fight, view) {
    this.parts = fight.parts;
    this.view = view;
    [this.width, this.height] = view.size;
    this.length = view.steps.length - 1;
    this.truth = runningSums(view.truth);
    this.logged = view.steps.flatMap((step, position) => (step.log ?? []).map((part) => ({ position, part })));
    this.rewind();
  }

  rewind() {
    const { tiles, cells } = this.parts[this.view.ground];
    this.ground = cells.map((tile) => tiles[tile]);
    this.light = new Int8Array(cells.length);
    this.figures = new Map();
    this.reasons = [];
    this.position = -1;
    // The positions of the last changes, so that the board knows when to paint again.
    this.groundSince = this.lightSince = 0;
    this.step();
  }

  step() {
    const step = this.view.steps[++this.position];
    for (const [id, x, y, health, body] of step.figures ?? []) {
      this.figures.set(id, { id, x, y, health, body: this.parts[body] });
    }
    for (const [gaps, levels] of step.light ?? []) {
      for (let n = 0, cell = 0; n < gaps.length; n++) this.light[(cell += gaps[n])] = levels[n];
      this.lightSince = this.position;
    }
    for (const [x, y, tile] of step.ground ?? []) {
      this.ground[y * this.width + x] = tile;
      this.groundSince = this.position;
    }
    for (const key of ["sky", "order", "lamps", "markers", "goals", "reasons"]) {
      if (key in step) this[key] = this.parts[step[key]];
    }
    this.active = step.active ?? this.active;
    return step;
  }

  seek(position) {
    position = Math.max(0, Math.min(position, this.length));
    if (position < this.position) this.rewind();
    while (this.position < position) this.step();
  }

  get atEnd() {
    return this.position === this.length;
  }

  // The next position, forward or back, at which there is something to see or read.
  stopAfter(direction) {
    let position = this.position + direction;
    const isQuiet = (step) => !("log" in step || "cue" in step);
    while (position > 0 && position < this.length && isQuiet(this.view.steps[position])) {
      position += direction;
    }
    return Math.max(0, Math.min(position, this.length));
  }

  roundAfter(direction) {
    const stops = [0, ...this.view.rounds.map(([position]) => position), this.length];
    const ahead = stops.filter((stop) => (stop - this.position) * direction > 0);
    return ahead.at(direction > 0 ? 0 : -1) ?? this.position;
  }

  // Its first position that has witnessed all that it did before a position of the whole truth.
  positionAt(truth) {
    return this.truth.indexOf(this.truth.findLast((position) => position <= truth));
  }

  // Those on the board, with whoever should be on top last.
  standing() {
    const rank = ({ body }) => 2 * !body.ghost + body.standing;
    const present = [...this.figures.values()].filter(({ body }) => body.present);
    return present.sort((a, b) => rank(a) - rank(b) || a.y - b.y || a.x - b.x);
  }

  levelAt(x, y) {
    return this.light[y * this.width + x];
  }
}
