"""Routes over what the party knows, and walking them."""
