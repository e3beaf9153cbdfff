"""Hexcrawler: a hexcrawl campaign simulator and solo-play engine.

Programs use `crawler.api`. Nothing is imported here, so that the command starts quickly.
"""

__version__ = "0.2.1"
