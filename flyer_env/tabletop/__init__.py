"""What the games on a table share: geometry, ground units and the picture from above."""
