// A small bot, with no dependencies. The messages are in docs/protocol.md.
// Try it: gloam tournament "cmd:node examples/my_bot.js" random greedy

let seed, walkable, waypoint, choosing;

const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
const same = (a, b) => a && b && a[0] === b[0] && a[1] === b[1];
const around = ([x, y]) => [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]];

// The number of steps from each cell to the nearest goal, through doors.
function stepsTo(goals, rows) {
  const steps = new Map(goals.map((cell) => [`${cell}`, 0]));
  const queue = [...goals];
  for (const cell of queue) {
    for (const next of around(cell)) {
      if (walkable.has(rows[next[1]]?.[next[0]]) && !steps.has(`${next}`)) {
        steps.set(`${next}`, steps.get(`${cell}`) + 1);
        queue.push(next);
      }
    }
  }
  return (cell) => steps.get(`${cell}`) ?? Infinity;
}

// It yields a question and is given the reply's value.
function* choose(view) {
  const legal = view.legal_actions, rows = view.board.rows;
  if (view.decision.type !== "turn") return 0; // decline every offer
  const actor = view.creatures.find((c) => c.id === view.decision.actor);
  const enemies = view.creatures
    .filter((c) => c.allegiance.serves !== view.side && c.health.state === "conscious")
    .sort((a, b) => a.health.current - b.health.current);

  // Strike the weakest enemy in reach as hard as it can, with nothing that could hit a friend.
  const attacks = actor.profile.abilities
    .filter((a) => !a.area && !a.trigger && a.effects?.some((e) => e.type === "damage"))
    .map((a) => a.name);
  for (const enemy of enemies) {
    const reasons = [];
    for (const action of legal.filter((a) => attacks.includes(a.ability) && same(a.at, enemy.at))) {
      const [odds] = yield { type: "ask", about: "odds", action };
      reasons.push({ action, score: odds?.expected_damage ?? 0, note: "expected damage" });
    }
    reasons.sort((a, b) => b.score - a.score);
    if (reasons.length) return { action: reasons[0].action, reasons };
  }

  // Head for an enemy, or else for somewhere at random, opening doors on the way.
  for (let tries = 0; tries < 20 && !enemies.length; tries++) {
    const left = waypoint ? stepsTo([waypoint], rows)(actor.at) : 0;
    if (left > 3 && left < Infinity) break;
    waypoint = [random(rows[0].length), random(rows.length)];
  }
  const steps = stepsTo(enemies.length ? enemies.map((e) => e.at) : [waypoint], rows);
  const closer = (cell) => cell && steps(cell) < steps(actor.at);
  const door = legal.find(
    (a) => a.ability === "operate" && closer(a.at) && rows[a.at[1]][a.at[0]] === "+",
  );
  const moves = legal.filter((a) => closer(a.to)).sort((a, b) => steps(a.to) - steps(b.to));
  return door ?? moves[0] ?? 0; // the first legal action ends the turn
}

const send = (answer) => console.log(JSON.stringify(answer));

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") {
    seed = 1 + (message.seed % 2147483646);
    send({ type: "ready", version: 1 });
  } else if (message.type === "decide") {
    const tiles = message.view.rulebook?.tiles; // only the first view has the rulebook
    const open = (tile) => tile.walk !== 0 || tile.symbol === "+";
    if (tiles) walkable = new Set(tiles.filter(open).map((tile) => tile.symbol));
    choosing = choose(message.view);
    send(choosing.next().value);
  } else if (message.type === "reply") {
    if (message.error) throw new Error(message.error);
    send(choosing.next(message.value).value);
  }
});
