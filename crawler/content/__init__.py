"""The shapes of the data in tables/: creatures, goods, scenes and house numbers."""
