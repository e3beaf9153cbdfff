"""Play in a terminal: the screen, its menus, and the line-by-line way."""
