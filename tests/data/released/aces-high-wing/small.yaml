ace: stormhawk
wing: dakkajet
count: 1
rounds: 2
