"""Many journeys, played by an autopilot on the one engine, and summed."""
