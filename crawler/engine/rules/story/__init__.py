"""What lasts from one scene to the next: people, clocks, and the player's own vows."""
