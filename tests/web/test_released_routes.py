import surface


def test_released_routes_keep_their_answers(server):
    missing = surface.released("routes")
    for _ in range(4):  # the deal is by chance, and one short duel may not show every key
        missing = missing and missing - set(surface.routes(server.url))
    assert missing == set()
