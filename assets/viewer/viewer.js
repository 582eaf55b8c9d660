// One game, with its controls.

const SPEEDS = [1, 2, 4, 8, 16, 0.5];

class Viewer {
  // `remember` is told of each place at which it comes to rest.
  constructor(root, fight, pictures, remember) {
    this.root = root;
    this.remember = remember;
    this.playbacks = fight.views.map((view) => new Playback(fight, view));
    this.playback = this.playbacks[0];
    this.panels = new Panels(root, pictures);
    this.canvas = root.querySelector("canvas");
    this.board = new Board(this.canvas, fight, pictures);
    Object.assign(this, { speed: 1, wait: 0, playing: false });
    for (const id of ["title", "credits", "text"]) this.panels.part(id).textContent = fight[id];
    const button = ({ name }, n) => make("button", { "data-key": n + 1, class: "cut" }, name);
    this.panels.part("views").append(...fight.views.map(button));
    this.listen();
    this.resize();
    // The first seek loads fonts and compiles code, which is better done before the reader's.
    this.seek(this.playback.length >> 1);
    this.draw();
    this.acting = this.board.camera.goal = undefined;
  }

  listen() {
    const { root, canvas } = this;
    root.addEventListener("click", ({ target }) => {
      const { key, figure } = target.closest("button")?.dataset ?? {};
      if (key) this.press(key);
      if (figure) this.choose(this.playback.figures.get(+figure));
    });
    root.querySelector("input").oninput = ({ target }) => this.seek(+target.value);
    root.querySelector("input").onchange = () => this.rest();
    new ResizeObserver(() => canvas.isConnected && this.resize()).observe(canvas);
    watchGestures(canvas, this.board.camera, (x, y) => {
      this.choose(this.playback.standing().findLast((figure) => figure.x === x && figure.y === y));
    });
  }

  resize() {
    const { canvas } = this;
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.max(1, n * devicePixelRatio));
    this.board.camera.frame();
    this.show();
    this.draw();
  }

  // Whether the key is one of its own. A button is a key that can be clicked.
  press(key) {
    const { playback, board: { camera } } = this;
    const tab = [...this.panels.part("tabs").children].find((button) => button.dataset.key === key);
    const actions = {
      " ": () => this.play(!this.playing),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      ArrowUp: () => this.seek(playback.roundAfter(-1)),
      ArrowDown: () => this.seek(playback.roundAfter(1)),
      Home: () => this.seek(0),
      End: () => this.seek(playback.length),
      f: () => (this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length]),
      l: () => this.share(),
      z: () => camera.frame(true),
      "+": () => camera.zoom(1.25),
      "=": () => camera.zoom(1.25),
      "-": () => camera.zoom(0.8),
    };
    if (tab) this.panels.open(tab.getAttribute("aria-controls"));
    else if (key in actions) actions[key]();
    else if (this.playbacks[key - 1]) this.lookFrom(this.playbacks[key - 1]);
    else return false;
    this.show();
    this.rest();
    return true;
  }

  play(playing) {
    if (playing && this.playback.atEnd) this.seek(0);
    this.playing = playing;
  }

  step(direction) {
    const stop = this.playback.stopAfter(direction);
    const isAhead = stop > this.playback.position;
    this.playing = false;
    this.seek(stop - isAhead);
    if (isAhead) this.advance();
  }

  advance() {
    const { cue } = this.playback.step();
    const [seconds, focus, ...effects] = this.playback.parts[cue] ?? [0];
    this.wait += seconds;
    this.board.start(effects);
    if (focus) this.board.camera.follow(focus);
  }

  seek(position) {
    const { playback, board } = this;
    playback.seek(position);
    [board.effects, this.wait] = [[], 0];
    const figure = playback.figures.get(playback.active) ?? playback.standing().at(-1);
    if (figure) board.camera.follow([figure.x, figure.y]);
    this.show();
  }

  // Viewpoints witness different events, so the true moment is kept until it moves on.
  lookFrom(next) {
    const { playback: old, arrival } = this;
    if (next === old) return;
    const hasStayed = arrival?.playback === old && arrival.position === old.position;
    const truth = hasStayed ? arrival.truth : old.atEnd ? Infinity : old.truth[old.position];
    this.playback = next;
    this.seek(truth === Infinity ? next.length : next.positionAt(truth));
    this.arrival = { playback: next, position: next.position, truth };
  }

  choose(figure) {
    this.chosen = figure?.id === this.chosen ? undefined : figure?.id;
    if (figure) this.board.camera.follow([figure.x, figure.y]);
    this.show();
  }

  rest() {
    if (!this.playing) this.remember(this.playback);
  }

  async share() {
    const button = this.panels.part("link");
    this.playing = false;
    this.rest();
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Copied";
    } catch {
      button.textContent = "In address"; // a page that is served without TLS has no clipboard
    }
    setTimeout(() => (button.textContent = "Link"), 2000);
  }

  update(seconds) {
    const { playback } = this;
    const before = playback.position;
    this.board.update(seconds, this.speed);
    this.wait -= seconds * this.speed;
    while (this.playing && this.wait <= 0 && !playback.atEnd) this.advance();
    this.wait = Math.max(0, this.wait);
    if (this.playing && playback.atEnd) this.press(" ");
    else if (playback.position !== before) this.show();
    this.draw();
  }

  show() {
    const { playback, panels } = this;
    this.acting = playback.figures.has(playback.active) ? playback.active : this.acting;
    panels.show(playback, playback.figures.get(this.chosen) ?? playback.figures.get(this.acting));
    panels.part("card").classList.toggle("chosen", playback.figures.has(this.chosen));
    panels.part("play").textContent = this.playing ? "Pause" : "Play";
    panels.part("speed").textContent = `${this.speed}×`;
    [...panels.part("views").children].forEach((button, n) => (button.ariaPressed = this.playbacks[n] === playback));
  }

  draw() {
    const { playback, board } = this;
    const tidings = board.effects.findLast((effect) => effect.kind === "Tidings");
    const words = playback.atEnd ? playback.view.ending : (tidings?.words ?? "");
    const banner = this.panels.part("banner");
    if (banner.textContent !== words) Object.assign(banner, { textContent: words, hidden: !words });
    board.draw(playback, this.chosen);
  }
}

// A drag pans, a wheel or a pinch zooms, and `tap` is given the cell of a click.
function watchGestures(canvas, camera, tap) {
  const pointers = new Map();
  const place = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
  const gap = ([x, y], [i, j]) => Math.hypot(x - i, y - j);
  let dragged = 0;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    dragged = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, place(event));
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), place(event)];
    if (!from) return;
    const other = [...pointers.values()].find((at) => at !== from);
    if (other) camera.zoom(Math.max(1, gap(to, other)) / Math.max(1, gap(from, other)), other);
    else camera.pan(to[0] - from[0], to[1] - from[1]);
    dragged += gap(from, to);
    pointers.set(event.pointerId, to);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (dragged < 8 * devicePixelRatio) tap(...camera.cellAt(...place(event)).map(Math.floor));
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, place(event));
  };
}
