"""What the 3rd- and 4th-edition games on a table share: units, their fire, and the state of a battle."""
