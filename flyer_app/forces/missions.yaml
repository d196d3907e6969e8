# The games as the page offers them, each with its missions. A mission's `scenario` is what the game's setting of
# that name takes; without one, the game's own is played.
dogfight:
  title: Dogfight
  summary: Two flyers, three hidden picks and one exchange of fire. Start here.
tactics:
  title: Picks only
  summary: The Dogfight's three hidden picks. The range and the pivot are chosen perfectly for you.
aces-high:
  title: Aces High
  summary: One Ace against a Wing, over several Dogfights. Damage lasts from round to round.
  missions:
    usual: {title: Ace against Wing, summary: Choose the Ace and the Wing below.}
air-war:
  title: Air war
  summary: Death from the Skies in full, with Reserves, Dogfights and flight over a table.
  missions:
    usual:
      title: Battle on points
      summary: Destroy more points than you lose, and hold the objectives at the end.
    fighter-sweep:
      scenario: fighter-sweep
      title: Fighter Sweep
      summary: Flyers hunt each other among clouds, and come back when they are shot down. Each kill scores.
    tactical-strike:
      scenario: tactical-strike
      title: Tactical Strike
      summary: The Invader must destroy the Warden's five fortifications. Four is a win, and three a draw.
    lightning-assault:
      scenario: lightning-assault
      title: Lightning Assault
      summary: The Invader carries troops across the table. Each ground unit that ends in the Warden's zone scores.
    munitions-drop:
      scenario: munitions-drop
      title: Munitions Drop
      summary: Five carriers drop supplies to surrounded troops. Each drop that you hold at the end scores.
    crashing-thunder:
      scenario: crashing-thunder
      title: Crashing Thunder
      summary: The Invader storms the Warden's base, for its three objectives and its fortifications.
    sky:
      scenario: {table: false, blue: {flyers: [stormhawk, stormtalon]}, red: {flyers: [night-scythe]}}
      title: The sky alone
      summary: There is no table. Flyers in Reserve choose whether to fight Dogfights for Air Superiority.
    random: &random
      scenario: random
      title: Random battle
      summary: Forces of about equal points and their terrain, drawn by lot.
orders:
  title: Dogfight 40,000
  summary: Two air forces take turns to give each flyer an Order. There is no table, and nothing is hidden.
  missions:
    usual:
      title: Convoy raid
      summary: Two fighters meet an escorted bomber before it reaches their convoy. Destroy more than you lose.
    open-sky:
      scenario: {first: [dakkajet, dakkajet], second: [night-scythe, night-scythe]}
      title: Open sky
      summary: Flyers of the roster, over six turns. Destroy more points than you lose.
attack-run:
  title: Attack runs
  summary: Imperial Armour's rules. Aircraft flash across the table in the middle of the enemy's turn.
  missions:
    usual:
      title: Drop on the flak line
      summary: The air side must land its troops in the zone, and destroy more points than it loses.
    random: *random
altitude:
  title: Altitude
  summary: The Gemini flight rules. Aircraft, creatures and troops fight at three heights over a table.
  missions:
    usual:
      title: Raid on the watchtower
      summary: Destroy more points than you lose. Height and speed keep a flier safe.
    random: *random
