"""What the key's entries do in play."""
