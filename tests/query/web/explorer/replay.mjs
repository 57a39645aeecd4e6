// Reads games as JSON, and prints each one's legal moves at every position, and its measured line.

import { readFileSync } from "node:fs";
import { readPosition } from "./rules/position.js";
import { Rules } from "./rules/rules.js";

function replay(game) {
  const [rules, start] = [new Rules(game.puzzle, game.metric, game.notation), readPosition(game.start)];
  const moves = rules.read(start, game.keys);
  const positions = moves.map(({ before }) =>
    Object.fromEntries(rules.legalMoves(before).map((m) => [m.key, [m.name, m.after.text]])),
  );
  // Python counts two shifts of one line as two moves, as the page does in a list that it reads.
  const played = moves.reduce((last, { steps }) => rules.extended(start, last, steps), []);
  const line = game.puzzle === "square" ? rules.readLine(start, game.keys) : played;
  return { positions, measured: rules.measured(start, line).map(({ name }) => name) };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf-8")).map(replay)));
