from crawler.base import hexes
from crawler.world.graph import MapGraph


def path(graph, end, barred=()):
    def cost(cell, to):
        return None if to in barred else 1

    return graph.cheapest_path(0, end, cost, lambda cell: hexes.distance(cell, end))


def test_it_is_a_true_graph_of_which_a_short_search_builds_little():
    endless = MapGraph(lambda cell: True)
    found = path(endless, 5)
    assert found == [0, 1, 2, 3, 4, 5]
    assert all(set(endless.graph[cell]) == set(hexes.neighbours(cell)) for cell in found)
    assert len(endless.graph) < 1000


def test_it_grows_until_the_way_round_is_found_whatever_was_searched_before():
    wall = {hexes.cell_at(2, r) for r in range(-60, 61)}
    fresh, used = MapGraph(lambda cell: True), MapGraph(lambda cell: True)
    path(used, hexes.cell_at(-40, 70))
    assert path(fresh, 5, wall) == path(used, 5, wall)
    assert len(path(fresh, 5, wall)) > 2 * 60


def test_there_may_be_no_way():
    assert path(MapGraph(lambda cell: True), 5, set(hexes.neighbours(0))) is None
