"""The party: its health, its checks and what it carries."""
