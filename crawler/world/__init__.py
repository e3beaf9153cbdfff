"""The map: what is drawn on it, how its land is remade, its graph, and how to make one."""
