"""What carries over from one step or rest to the next."""


def test_a_move_says_whether_the_party_has_been_there_before(start):
    assert [move["again"] for move in start().pace(3).of("move")] == [False, True, True]


def test_true_quiet_adds_its_vitality_to_a_short_rest_too(start):
    game = start(still=True)
    game.do("referee vitality 5")
    game.do("move E", Still_Watch=1)
    game.do("rest 1", Still_Watch=3)
    assert game.party.vitality == 6


def test_a_still_watch_at_a_settlement_counts_once_in_the_run(start):
    game = start("plains", "0303/2 settlement\n", still=True)
    assert game.do("move E").one("danger")["result"] == "still"
    assert game.do("move W", Still_Watch=3).one("still")["total"] == 3 + 1
