"""Screens and menus as plain data, for any front end to show."""
