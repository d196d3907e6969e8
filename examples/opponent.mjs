// An opponent that plays from an exported policy, with no Python and no packages.
//
//   flyer export nash stormhawk valkyrie --out nash.json
//   echo '{"seat": "defender", "state": {"phase": "interception"}}' | node opponent.mjs nash.json
//
// Each line in is a seat and a public state. Each line out is {"action", "policy"}, or {"error"}.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const FORMAT_VERSION = 1;

// JSON with its fields sorted, so that their order does not matter.
function key(seat, state) {
  const isRecord = (value) => value?.constructor === Object;
  const sorted = (record) => Object.fromEntries(Object.keys(record).sort().map((name) => [name, record[name]]));
  return JSON.stringify([seat, state], (_, value) => (isRecord(value) ? sorted(value) : value));
}

function load(path) {
  const table = JSON.parse(readFileSync(path, "utf8"));
  if (table.format_version !== FORMAT_VERSION) {
    throw new Error(`${path} is not a policy table of format version ${FORMAT_VERSION}`);
  }
  return new Map(table.decisions.map(({ seat, state, policy }) => [key(seat, state), policy]));
}

// Always draw. An opponent that takes the likeliest action is easy to beat.
function draw(policy) {
  const possible = Object.entries(policy).filter(([, chance]) => chance > 0);
  let left = Math.random();
  for (const [action, chance] of possible) {
    left -= chance;
    if (left < 0) return action;
  }
  return possible.at(-1)[0];
}

function answer(policies, line) {
  try {
    const { seat, state } = JSON.parse(line);
    const policy = policies.get(key(seat, state));
    return policy ? { action: draw(policy), policy } : { error: "that seat has no decision in that state" };
  } catch (error) {
    return { error: error.message };
  }
}

async function main(path) {
  if (!path) throw new Error("usage: node opponent.mjs POLICY.json");
  const policies = load(path);
  for await (const line of createInterface({ input: process.stdin })) {
    if (line.trim()) console.log(JSON.stringify(answer(policies, line)));
  }
}

main(process.argv[2]).catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
