"""What a wargamer wants to know of a solved Dogfight. The terminal and the pages both tell it from here."""
