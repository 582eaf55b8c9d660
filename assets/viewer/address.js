// The page's address names a game, a view and a moment: `#game=NAME&view=red&at=120`.
// A game and its pictures are in the page, or else in files beside it.

const page = document.querySelector("main");
const pageTitle = document.title;
const embedded = JSON.parse(document.getElementById("pictures").textContent);
let watching = null;
let scrolled = null; // where the page stood when a link led from it to a game

// As a script, since a page that is opened from a folder may not fetch.
function storyboardOf(name) {
  const inPage = document.getElementById(`game-${name}`);
  if (inPage) return inPage.textContent;
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `games/${name}.js`, onerror: reject });
    script.onload = () => resolve(script.dataset.storyboard);
    document.head.append(script);
  });
}

function unpacked(storyboard) {
  const bytes = Uint8Array.from(atob(storyboard), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// One that will not load is left out, and the game is shown without it.
async function picturesOf(names) {
  const load = async (name) => {
    const image = new Image();
    image.src = name in embedded ? `data:image/webp;base64,${embedded[name]}` : `art/${name}.webp`;
    return [name, await image.decode().then(() => image, () => null)];
  };
  return new Map(await Promise.all(names.map(load)));
}

function leave() {
  watching?.host.remove();
  watching = null;
  page.hidden = false;
  document.title = pageTitle;
  if (scrolled !== null) scrollTo(0, scrolled);
}

async function enter(name) {
  const host = document.createElement("div");
  const mine = (watching = { name, host });
  const fight = await unpacked(await storyboardOf(name));
  const pictures = await picturesOf(fight.pictures);
  if (watching !== mine) return; // the address has changed meanwhile
  const root = host.attachShadow({ mode: "open" });
  root.append(document.getElementById("viewer").content.cloneNode(true));
  if (page.dataset.back) Object.assign(root.getElementById("back"), { href: page.dataset.back, hidden: false });
  // The page that led here is as the reader left it, with its filters and its place.
  root.getElementById("back").onclick = (event) => {
    if (scrolled === null && (page.dataset.back === "#" || history.length === 1)) return;
    event.preventDefault();
    history.back();
  };
  page.hidden = true;
  document.body.append(host);
  document.title = `${fight.title} · Gloam`;
  const remember = ({ view, position }) =>
    history.replaceState(null, "", `#${new URLSearchParams({ game: name, view: view.id, at: position })}`);
  mine.viewer = new Viewer(root, fight, pictures, remember);
}

async function follow() {
  const address = new URLSearchParams(location.hash.slice(1));
  const name = address.get("game") ?? page.dataset.game;
  if (name !== watching?.name) {
    if (watching) leave();
    if (!name) return;
    try {
      if (!/^[\w-]+$/.test(name)) throw new Error("no game is named so");
      await enter(name);
    } catch {
      leave();
      page.prepend(make("p", { class: "fail", role: "alert" }, "This page cannot show that game."));
    }
  }
  const viewer = watching?.viewer;
  if (!viewer) return;
  viewer.playback = viewer.playbacks.find(({ view }) => view.id === address.get("view")) ?? viewer.playbacks[0];
  viewer.playing = !address.has("at") && !matchMedia("(prefers-reduced-motion)").matches;
  viewer.seek(Math.floor(address.get("at")) || 0);
}

history.scrollRestoration = "manual";
page.addEventListener("click", ({ target }) => target.closest("a.watch") && (scrolled = scrollY));
addEventListener("hashchange", follow);
addEventListener("keydown", (event) => {
  const target = event.composedPath()[0];
  // Space still presses a button, and the arrows still scroll a panel, that the keyboard has reached.
  const isTaken = event.key === " " ? "button, summary" : /Up|Down/.test(event.key) && ".panel";
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTaken && target.matches(`:is(${isTaken})`) && target === tabbedTo) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (watching?.viewer?.press(key)) event.preventDefault();
});
let tabbedTo = null;
addEventListener("keyup", (event) => event.key === "Tab" && (tabbedTo = event.composedPath()[0]));

let lastFrame = 0;
requestAnimationFrame(function frame(now) {
  watching?.viewer?.update(Math.min(0.25, (now - lastFrame) / 1000));
  lastFrame = now;
  requestAnimationFrame(frame);
});
follow();
