"""Moving, resting, time, weather and the land."""
