"""The `expert` bot: a small network, trained by self-play, that scores each legal move.

It knows a card only by what it does, so it plays cards that it has never seen.
"""
