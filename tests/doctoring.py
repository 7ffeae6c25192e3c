"""Ways to doctor a transcript in place, for testing whatever checks one."""

from referee import BASIC_ATTACKS, BLOCKS, CARDS, DODGES, EXERTIONS

JUNK = [None, True, 0, 1, -1, 1.5, 300, 10**30, "", "x", "thrust", "\x00", [], [[]], [None], {}]
JUNK += [["thrust"] * 400, {"for": "attack"}, {"thrust": 1}, float("nan"), float("inf")]


def slip(transcript, rng):
    """One small, well-formed change to a turn. The duel may or may not still be legal."""
    # Late turns are favoured, since no later turn gives a change to them away.
    turn = rng.choice(transcript["turns"][-rng.choice([1, 2, 2, 100]) :])
    deck = sorted(transcript["decks"][turn["fighter"]]["cards"])
    card = rng.choice(rng.choice([turn["hand"] or deck, deck]))
    attack = rng.choice(turn["attacks"] or [{"power": False, "hidden": False}])
    match rng.choice(["list", "list", "swap", "swap", "special", "flag", "attack", "exertion"]):
        case "list":
            _alter(turn[rng.choice(["hand", "defenses", "discarded", "drawn"])], card, rng)
        case "swap":
            _swap_for_its_like(turn, rng)
        case "special":
            turn["special"] = rng.choice([card, card, None])
        case "flag":
            flag = rng.choice(["power", "hidden"])
            attack[flag] = not attack[flag]
        case "attack":
            _alter(turn["attacks"], attack | {"card": card}, rng)
        case "exertion":
            _alter_exertion(turn, deck, rng)


def _alter(items, new, rng):
    """Add, drop or replace one item."""
    place = rng.randint(0, len(items))
    items[place : place + rng.randint(0, 1)] = [new] * rng.randint(0, 1)


def _swap_for_its_like(turn, rng):
    attacks = [card for card in turn["hand"] if card in BASIC_ATTACKS]
    defenses = [card for card in turn["hand"] if card in BLOCKS | DODGES]
    if turn["attacks"] and attacks and rng.random() < 0.5:
        rng.choice(turn["attacks"])["card"] = rng.choice(attacks)
    elif turn["defenses"] and defenses:
        turn["defenses"][-1] = rng.choice(defenses)


def _alter_exertion(turn, deck, rng):
    exerted = turn.get("exerted")
    purpose = rng.choice(sorted(EXERTIONS))
    if not exerted:
        turn["exerted"] = {"for": purpose, "cards": rng.sample(deck, 5), "played": None}
    elif rng.random() < 0.3:
        exerted["for"] = purpose
    elif rng.random() < 0.4:
        exerted["played"] = rng.choice([None, rng.choice(exerted["cards"])])
    else:
        played = turn["defenses"] + [attack["card"] for attack in turn["attacks"]]
        _alter(exerted["cards"], rng.choice(played or deck), rng)


def mangle(transcript, rng):
    """One change to the structure, at any depth: junk put in, or a part dropped or repeated."""
    holder, key = transcript, rng.choice([*transcript, "turns", "turns", "decks", "rules"])
    while isinstance(holder.get(key) if isinstance(holder, dict) else holder[key], dict | list):
        inner = holder[key]
        if not inner or rng.random() < 0.2:
            break
        holder, key = (
            inner,
            rng.choice(list(inner if isinstance(inner, dict) else range(len(inner)))),
        )
    chance = rng.random()
    if chance < 0.2:
        del holder[key]
    elif chance < 0.3 and isinstance(holder, list):
        holder.append(holder[key])
    elif chance < 0.3:
        holder[rng.choice(sorted(CARDS))] = rng.choice([0, 1, holder[key]])
    else:
        holder[key] = rng.choice(JUNK)
