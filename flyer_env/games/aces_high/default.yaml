ace: stormhawk
wing: valkyrie
