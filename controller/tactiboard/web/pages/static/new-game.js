// Shows only the fields that the chosen game and number of players use.

const form = document.getElementById("new-game");

function fit() {
  const chosen = new FormData(form);
  const game = chosen.get("game");
  const players = Number(chosen.get(`${game}-players`));
  for (const group of form.querySelectorAll("[data-game]")) {
    const noChoice = group.querySelectorAll("[type=radio]").length === 1;
    group.hidden = group.dataset.game !== game || noChoice;
  }
  for (const group of form.querySelectorAll("[data-seat]")) {
    group.hidden = Number(group.dataset.seat) > players;
  }
  // The seat that was to start may have left the game.
  if (Number(chosen.get(`${game}-first`)) > players) form.elements[`${game}-first`].value = 1;
}

form.addEventListener("change", fit);
addEventListener("pageshow", fit);
fit();
