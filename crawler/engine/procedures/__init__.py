"""The ways of rolling for travel."""
