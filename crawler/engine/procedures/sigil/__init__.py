"""The travel rules of Sigil."""
