"""From nothing to a pick, without torch."""

import flyer_env

agent = flyer_env.load_agent("nash", attacker="stormhawk", defender="valkyrie")
print(agent.act({"phase": "interception"}, "attacker"))
