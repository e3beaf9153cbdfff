"""Ways to play a journey: a saved game, a log, autopilots and simulation."""
