// Choosing a game, a side and an opponent, or a saved game to go on with.

import { el, fill } from "../dom.js";
import { ask } from "../sync.js";

/**
 * @typedef {{id: string, title: string, briefing: string, seats: string[], teaches: boolean}} Scenario
 * @typedef {{title: string, opponents: string[], scenarios: Scenario[]}} Game
 */

async function open(what, text) {
  const answer = await ask(what, text);
  if (answer) location.assign(answer.address);
}

/** @param {Game[]} games */
function newGame(games) {
  const [game, scenario, seat, opponent] = [0, 1, 2, 3].map(() => el("select"));
  const field = (name, list) => el("label", { class: "stack" }, name, list);
  const offer = (list, choices) => fill(list, choices.map(([value, text]) => el("option", { value }, text)));
  const briefing = el("p", { class: "quiet" });
  const side = field("Your side", seat);

  function showScenario() {
    const chosen = games[game.selectedIndex].scenarios[scenario.selectedIndex];
    briefing.textContent = chosen.briefing;
    offer(seat, chosen.seats.map((name) => [name, name]));
  }

  function showGame() {
    const { scenarios, opponents } = games[game.selectedIndex];
    offer(scenario, scenarios.map(({ id, title, teaches }) => [id, teaches ? `${title} (tutorial)` : title]));
    offer(opponent, [...opponents.map((name) => [name, `The computer: ${name}`]), ["", "A friend at this screen"]]);
    side.hidden = false;
    showScenario();
  }

  offer(game, games.map(({ title }) => [title, title]));
  game.selectedIndex = Math.max(0, games.findIndex(({ scenarios }) => scenarios[0].teaches));
  game.onchange = showGame;
  scenario.onchange = showScenario;
  opponent.onchange = () => side.toggleAttribute("hidden", !opponent.value);
  showGame();
  const wanted = () => JSON.stringify({ scenario: scenario.value, seat: seat.value, opponent: opponent.value });
  return [
    el("h2", {}, "A new game"),
    field("Game", game),
    field("Scenario", scenario),
    briefing,
    field("Opponent", opponent),
    side,
    el("button", { class: "primary", click: () => open("begin", wanted()) }, "Start"),
  ];
}

function savedGames(saves) {
  const button = ({ name, about }) =>
    el("button", { class: "saved", click: () => open("resume", name) }, name, el("span", { class: "quiet" }, about));
  return saves.length ? [el("h2", {}, "Go on with a saved game"), ...saves.map(button)] : [];
}

let form;

/** It is built once, so that a refusal leaves the choices as they were.
 * @param {import("../state.js").Frame} frame */
export function chooser({ games, saves, notice }) {
  form ??= el("div", { id: "chooser", class: "stack" }, ...newGame(games), ...savedGames(saves));
  return [el("h1", {}, "Choose a game"), form, el("p", { class: "quiet" }, notice)];
}
