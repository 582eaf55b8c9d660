// All that is words: the turn order, the card, the log, the charts. Text is only ever added as text.

const LOG_LINES = Math.ceil(Math.max(screen.height, innerHeight) / 14); // more than fit

function make(tag, { ink, style, ...attributes }, ...children) {
  const isDrawing = tag === "svg" || tag === "path";
  const node = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.style.cssText = `${style ?? ""};${ink ? `--ink: ${rgb(ink)}` : ""}`;
  node.append(...children.filter((child) => child !== undefined));
  return node;
}

const percent = (part, whole) => `${(100 * part) / Math.max(1, whole)}%`;
const meter = (figure) => make("i", { class: "meter", style: `--share: ${percent(shareOf(figure), 1)}` });

// A name that is cut short keeps its number.
function named(name, kind = "") {
  const [, words, number] = name.match(/^(.*?)( \d+)?$/s);
  const parts = [make("span", { class: "cut" }, words), make("span", { style: "white-space: pre" }, number)];
  return make("span", { class: kind, style: "display: flex; min-width: 0" }, ...parts);
}

// Lines of steps, which are faint while the health is only remembered.
function chart(lines, most, length) {
  const paths = lines.flatMap(([ink, readings]) => {
    const parts = { now: "", old: "" };
    readings.forEach(([start, health, isCurrent], n) => {
      const [from, to] = [readings[n - 1]?.[1] ?? health, health].map((y) => most - Math.min(y, most));
      parts[isCurrent ? "now" : "old"] += `M${start} ${from}V${to}H${readings[n + 1]?.[0] ?? length}`;
    });
    return Object.entries(parts).map(([age, d]) => make("path", { ink, d, class: age }));
  });
  const viewBox = `0 0 ${Math.max(1, length)} ${Math.max(1, most)}`;
  return make("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": true }, ...paths);
}

class Panels {
  constructor(root, pictures) {
    this.root = root;
    this.pictures = pictures;
    this.shown = {};
    this.chips = new Map();
    this.part("log").onscroll = () => this.showEarlier();
    this.open("log");
  }

  part(id) {
    return this.root.getElementById(id);
  }

  open(panel) {
    this.panel = panel;
    for (const tab of this.part("tabs").children) {
      const id = tab.getAttribute("aria-controls");
      tab.ariaPressed = id === panel;
      this.part(id).hidden = id !== panel;
    }
    this.log = null;
  }

  // Only if what it is made from has changed, so that an open line stays open. The focus is kept.
  fill(id, inputs, children) {
    const before = this.shown[id];
    if (before?.length === inputs.length && inputs.every((input, n) => input === before[n])) return;
    const focused = this.part(id).contains(this.root.activeElement) && this.root.activeElement.dataset.figure;
    this.shown[id] = inputs;
    this.part(id).replaceChildren(...children());
    if (focused) this.part(id).querySelector(`[data-figure="${focused}"]`)?.focus();
  }

  image(picture, size, kind = "") {
    return make("img", { src: this.pictures.get(picture)?.src ?? "data:,", width: size, alt: "", class: kind });
  }

  line({ words, color, size, bold, right, icon, gap, more }) {
    const style = `font-size: ${size}px; font-weight: ${bold ? 600 : 400}; margin-top: ${gap ?? 0}px`;
    const parts = [icon && this.image(icon, 20), make("span", {}, words), right && make("span", {}, right)];
    const line = make(more ? "summary" : "div", { class: "line", ink: color, style }, ...parts);
    return more ? make("details", {}, line, ...[more].flat().map((words) => make("p", {}, words))) : line;
  }

  show(playback, carded) {
    const { sky, goals, reasons, position, length } = playback;
    const sheet = (lines) => () => lines.map((line) => this.line(line));
    this.part("when").textContent = sky.when;
    this.part("sky").textContent = sky.sky;
    this.showOrder(playback);
    this.fill("strip", [goals], () => goals.strip.map((goal) => this.goal(goal)));
    this.fill("goals", [goals], sheet(goals.sheet));
    this.fill("reasons", [reasons], sheet(reasons));
    this.fill("card", [carded?.body, carded?.health], () => (carded ? this.card(carded) : []));
    this.fill("marks", [playback, this.part("marks").clientWidth], () => this.marks(playback));
    for (const id of ["timeline", "health"]) this.part(id).style.setProperty("--share", percent(position, length));
    const slider = this.part("timeline").lastElementChild;
    Object.assign(slider, { max: length, value: position, ariaValueText: sky.when });
    if (this.panel === "log") this.showLog(playback);
    if (this.panel === "health") this.showHealth(playback);
  }

  showOrder({ order, figures, active }) {
    const standing = order.map((id) => figures.get(id)).filter((figure) => figure?.body.standing);
    const chips = standing.map((figure) => this.chip(figure));
    chips.forEach((chip, n) => chip.classList.toggle("active", standing[n].id === active));
    this.fill("order", chips, () => chips);
    const [strip, acting] = [this.part("order"), this.part("order").querySelector(".active")];
    if (acting && this.followed !== active) strip.scrollLeft = acting.offsetLeft - strip.clientWidth / 3;
    this.followed = active;
  }

  // They are kept, as a crowd has many.
  chip(figure) {
    const { name, side, color, portrait, emblem } = figure.body;
    const key = [figure.id, name, side, portrait, emblem].join();
    if (!this.chips.has(key)) {
      const keys = { ink: color, "data-figure": figure.id, "aria-label": `${name}, ${side}` };
      const parts = [this.image(portrait, 32), named(name), this.image(emblem, 11, "emblem")];
      this.chips.set(key, make("button", keys, ...parts, meter(figure)));
    }
    this.chips.get(key).lastChild.style.setProperty("--share", percent(shareOf(figure), 1));
    return this.chips.get(key);
  }

  goal({ words, sides }) {
    const progress = (side) => [this.image(side.emblem, 11, "emblem"), make("b", { ink: side.color }, side.words)];
    return make("p", {}, ...sides.flatMap(progress), make("span", {}, words));
  }

  card(figure) {
    const { name, side, color, portrait, emblem, most, card } = figure.body;
    const facts = [
      make("span", { class: "inked cut" }, this.image(emblem, 11, "emblem"), ` ${side}`),
      make("span", { class: "health" }, `${figure.health} / ${most}`),
      meter(figure),
    ];
    const head = [this.image(portrait, 56, "portrait"), make("b", { class: "cut" }, name), ...(side ? facts : [])];
    return [make("div", { class: "head", ink: color }, ...head), ...card.map((line) => this.line(line))];
  }

  marks({ view, length }) {
    const at = (position) => `left: ${percent(position, length)}`;
    const most = view.totals.flatMap(([, readings]) => readings).reduce((high, [, health]) => Math.max(high, health), 1);
    const pitch = (24 * length) / this.part("marks").clientWidth;
    let last = -Infinity;
    const labelled = view.rounds.filter(([position]) => position - last >= pitch && (last = position) >= 0);
    return [
      chart(view.totals.map(([side, readings]) => [side.color, readings]), most, length),
      ...labelled.map(([position, round]) => make("span", { class: "round", style: at(position) }, `${round}`)),
      ...view.falls.map(([position, { color, words }]) => make("i", { class: "fall", ink: color, style: at(position), title: words })),
    ];
  }

  showHealth({ view, figures, position, length }) {
    const met = view.health.filter(([, readings]) => readings[0][0] <= position);
    met.sort(([a], [b]) => figures.get(a).body.side.localeCompare(figures.get(b).body.side));
    const now = met.map(([, readings]) => readings.findLast(([start]) => start <= position));
    const row = ([id, readings], n) => {
      const { name, color, portrait, most } = figures.get(id).body;
      const line = make("span", { class: "chart" }, chart([[color, readings]], most, length));
      const parts = [this.image(portrait, 26), named(name, "inked"), line];
      return make("button", { ink: color, "data-figure": id }, ...parts, make("b", {}, `${now[n][1]}${now[n][2] ? "" : "?"}`));
    };
    this.fill("health", now, () => met.map(row));
  }

  // Only the latest lines are in the page, so that a seek costs the same in a fight of any length.
  showLog(playback) {
    const [panel, log] = [this.part("log"), this.log];
    const end = playback.logged.findLastIndex(({ position }) => position <= playback.position) + 1;
    const goesOn = log?.playback === playback && end >= log.end && end - log.end < LOG_LINES;
    if (goesOn && end === log.end) return;
    const follows = !goesOn || panel.scrollHeight - panel.scrollTop - panel.clientHeight < 40;
    const first = goesOn ? log.first : Math.max(0, end - LOG_LINES);
    this.log = { playback, first, end };
    if (goesOn) panel.append(...this.logLines(log.end, end));
    else panel.replaceChildren(...this.logLines(first, end));
    if (!follows) return;
    for (; panel.childElementCount > LOG_LINES; this.log.first++) panel.firstChild.remove();
    panel.scrollTop = panel.scrollHeight;
  }

  showEarlier() {
    const [panel, log] = [this.part("log"), this.log];
    if (!log?.first || panel.scrollTop > 100) return;
    const [below, first] = [panel.scrollHeight - panel.scrollTop, Math.max(0, log.first - LOG_LINES)];
    panel.prepend(...this.logLines(first, log.first));
    panel.scrollTop = panel.scrollHeight - below;
    log.first = first;
  }

  logLines(first, end) {
    const { logged, parts } = this.log.playback;
    const line = ([style, words, ...sums]) => this.line({ ...parts[style], words, more: sums.length ? sums : null });
    return logged.slice(first, end).map(({ part }) => line(parts[part]));
  }
}
