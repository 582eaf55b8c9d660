// The list of a site's games. The address holds its filters, so that other pages can link to them.

const form = document.querySelector("form");
const rows = [...document.querySelectorAll("tbody tr")];

function fits({ first, second, winner, scenario, forfeit }, wanted) {
  const seatings = [[first, second], [second, first]];
  const seated = seatings.some(([one, other]) => [one, ""].includes(wanted.agent) && [other, ""].includes(wanted.against));
  // With no agent chosen, the result is that of whoever is not the opponent.
  const won = wanted.agent ? winner === wanted.agent : winner !== wanted.against;
  const lost = wanted.agent ? !won : !wanted.against || !won;
  const results = { "": true, won: winner && won, lost: winner && lost, drawn: !winner, forfeit };
  return seated && results[wanted.result] && [scenario, ""].includes(wanted.scenario);
}

function filter() {
  const wanted = Object.fromEntries(new FormData(form));
  for (const row of rows) row.hidden = !fits(row.dataset, wanted);
  form.querySelector("output").textContent = rows.filter((row) => !row.hidden).length;
  return wanted;
}

function follow() {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const select of form.querySelectorAll("select")) {
    select.value = address.get(select.name) ?? "";
    if (select.selectedIndex < 0) select.value = "";
  }
  filter();
}

form.onchange = () => {
  const chosen = Object.entries(filter()).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
};
addEventListener("hashchange", follow);
follow();
