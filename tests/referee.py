"""A slow, plain reading of docs/rules.md that accepts or rejects a transcript.

It shares no code with the engine, so that each checks the other. It knows the standard cards by
name, and no homebrew. Squares and damage figures come from the transcript's own rules.
"""

from collections import Counter
from dataclasses import dataclass

BASIC_ATTACKS = {
    "upper-left-attack",
    "upper-center-attack",
    "upper-right-attack",
    "middle-left-attack",
    "thrust",
    "middle-right-attack",
    "lower-left-attack",
    "lower-center-attack",
    "lower-right-attack",
}
BLOCKS = {
    "upper-left-block",
    "upper-right-block",
    "lower-left-block",
    "lower-right-block",
    "upper-center-block",
    "lower-center-block",
}
CORE = BASIC_ATTACKS | BLOCKS | {"head-shot"}
DODGES = {"duck", "jump", "sidestep-left", "sidestep-right", "back-away"}
MANEUVER_ATTACKS = {"high-slash", "low-slash", "lunge", "hammer-blow", "bind", "disarm"}
MANEUVERS = MANEUVER_ATTACKS | {"combination", "feint", "riposte", "brace"}
SKILL_CARDS = {
    "dirty-trick": ("subterfuge", 3),
    "read-the-blade": ("alertness", 3),
    "trip": ("subterfuge", 2),
    "pommel-strike": ("brawl", 2),
}
CARDS = CORE | DODGES | MANEUVERS | set(SKILL_CARDS)

SPECIAL_ATTACKS = MANEUVER_ATTACKS | {"trip", "pommel-strike"}
ATTACK_EVENTS = {"head-shot", "combination", "feint", "riposte", "dirty-trick"}
DEFENSE_EVENTS = {"brace", "read-the-blade"}
EXERTIONS = {"defense", "attack", "power-attack", "power-block"}
UPPER_ROW = {1, 2, 3}


class Foul(Exception):
    """The transcript breaks the rule that the message states."""


def require(condition, rule):
    if not condition:
        raise Foul(rule)


def judge(transcript):
    """Raise Foul unless this is a whole duel, played by the rules."""
    rules, turns = transcript["rules"], transcript["turns"]
    require(len(transcript["decks"]) == len(transcript["start"]) == 2, "a duel has two fighters")
    for deck in transcript["decks"]:
        judge_deck(deck, rules["minimum_deck"])
    require(min(transcript["start"]) >= 1, "a fighter starts with some Endurance")
    require(turns and turns[0]["fighter"] in (0, 1), "one of the fighters starts")

    fighters = list(map(Fighter, transcript["decks"], transcript["start"]))
    mover, result = turns[0]["fighter"], None
    for number, record in enumerate(turns, start=1):
        try:
            require(result is None, "no turn follows the end of the duel")
            require(record["fighter"] == mover, "the fighters take turns")
            ending = Turn(rules, fighters[mover], fighters[1 - mover], record).play()
            endurance = [fighter.endurance for fighter in fighters]
            require(record["endurance"] == endurance, f"Endurance comes to {endurance}")
        except Foul as foul:
            raise Foul(f"turn {number}: {foul}") from None
        mover = 1 - mover
        if ending:
            result = (mover, ending)
        elif number == rules["turn_limit"]:
            result = (None, "draw")
    require(result, "a duel is played to its end")
    require((transcript["winner"], transcript["ending"]) == result, f"the result is {result}")


def judge_deck(deck, minimum):
    sets, character = deck["sets"], deck["character"]
    skills = character["skills"]
    require(all(copies >= 0 for copies in deck["cards"].values()), "no count is negative")
    cards = +Counter(deck["cards"])

    def copies_of(group):
        return sum(cards[card] for card in group)

    attributes = [character[name] for name in ("strength", "agility", "stamina")]
    require(all(1 <= rating <= 10 for rating in attributes), "attributes run from 1 to 10")
    require(all(0 <= rating <= 10 for rating in skills.values()), "skills run from 0 to 10")
    require(set(cards) <= CARDS, "a deck holds standard cards")
    require(1 <= sets <= 50, "a deck has 1 to 50 sets")
    require(cards.total() >= minimum, f"a deck has at least {minimum} cards")
    require(all(cards[card] == sets for card in CORE), "a set has one of each core card")
    require(copies_of(DODGES) <= sets * skills.get("dodge", 0), "Dodge limits the dodges")
    require(copies_of(MANEUVERS) <= sets * skills.get("melee", 0), "Melee limits the maneuvers")
    for card, (skill, rank) in SKILL_CARDS.items():
        if cards[card]:
            require(skill in deck["allow"], f"{card} needs the table's approval")
            require(skills.get(skill, 0) >= rank, f"{card} needs {skill} {rank}")
            kin = [other for other, (needed, _) in SKILL_CARDS.items() if needed == skill]
            require(copies_of(kin) <= sets, "a skill adds one card a set")


def take(cards, source, name):
    """Remove the cards from a hand or pile, which must hold them all."""
    for card in cards:
        require(source[card] > 0, f"{card} is not in the {name}")
        source[card] -= 1


@dataclass
class Attack:
    card: str
    power: bool
    hidden: bool
    event: str | None


class Fighter:
    def __init__(self, deck, endurance):
        self.endurance = endurance
        self.pile = Counter(deck["cards"])  # its order is unknown, so any card may come next
        self.dealt = min(endurance, self.pile.total())
        self.hand = None  # until the fighter's first turn shows it
        self.discards = Counter()
        self.attacks = []  # waiting for the foe's defense
        self.table = []  # their cards, and their event
        self.lunged = False
        self.disarmed = False


class Turn:
    """One fighter's three steps, checked against the record of them."""

    def __init__(self, rules, me, foe, record):
        self.rules, self.me, self.foe, self.record = rules, me, foe, record
        self.incoming = foe.attacks
        self.special = record["special"]
        self.defenses = record["defenses"]
        self.blocks = [card for card in self.defenses if card in BLOCKS]
        self.dodges = [card for card in self.defenses if card in DODGES]
        event = self.special if self.special in ATTACK_EVENTS else None
        self.attacks = [
            Attack(a["card"], a["power"], a["hidden"], event) for a in record["attacks"]
        ]
        self.exerted = record.get("exerted")
        self.exerted_for = self.exerted["for"] if self.exerted else None
        self.may_attack = "back-away" not in self.defenses
        self.blocked_one = False

    def play(self):
        """Returns how the fighter lost, if they did."""
        self.show_hand()
        specials = SPECIAL_ATTACKS | ATTACK_EVENTS | DEFENSE_EVENTS
        require(self.special is None or self.special in specials, "that card is not a special")
        require(not self.exerted or self.exerted_for in EXERTIONS, "nobody exerts for that")
        self.defend()
        for attack in self.incoming:
            if ending := self.settle(attack):
                self.stop_short()
                return ending
        self.foe.discards.update(self.foe.table)
        self.attack()
        self.draw()
        return "exhaustion" if self.me.endurance == 0 else None

    def show_hand(self):
        me, hand = self.me, self.record["hand"]
        if me.hand is None:
            require(len(hand) == me.dealt, f"the deal is {me.dealt} cards")
            take(hand, me.pile, "deck")
            me.hand = Counter(hand)
        require(Counter(hand) == me.hand, "a hand is as its last turn left it")

    def squares(self, card):
        return set(self.rules["cards"][card]["squares"])

    def stops(self, defense, attack):
        if defense in BLOCKS and attack.event == "dirty-trick":
            return False
        return self.squares(attack.card) <= self.squares(defense)

    def hurt(self, damage):
        self.me.endurance = max(0, self.me.endurance - damage)

    def exert(self):
        """Turn the cards over. One that is found and played passes through the hand."""
        me, cards, found = self.me, self.exerted["cards"], self.exerted["played"]
        require(self.rules["exertion_cards"] > 0, "these rules have no exertion")
        require(len(cards) == self.rules["exertion_cards"], "an exertion turns a set number")
        take(cards, me.pile, "draw pile")
        me.discards.update(cards)
        if found is not None:
            require(self.exerted_for in ("defense", "attack"), "only a search finds a card")
            require(found in cards, "a found card is among those turned over")
            take([found], me.discards, "discard pile")
            me.hand[found] += 1

    def first_found(self, played):
        """Of the cards played face up after a search, the first that it turned over is its find."""
        return next((card for card in played if card in self.exerted["cards"]), None)

    # 1. Defend

    def defend(self):
        me = self.me
        require(set(self.defenses) <= BLOCKS | DODGES, "a defense is a block or a dodge")
        require(len(self.defenses) <= len(self.incoming), "one defense for each attack")
        require(not (self.dodges and me.lunged), "no dodge on the turn after a Lunge")
        require(not (self.blocks and me.disarmed), "no block on the turn after being disarmed")
        guessing = any(attack.hidden for attack in self.incoming)
        if self.special == "read-the-blade":
            require(guessing, "Read the Blade needs a hidden attack")
            guessing = False
        if self.special == "brace":
            require(self.blocks, "Brace needs a block")
        for defense in self.defenses:
            useful = any(self.stops(defense, attack) for attack in self.incoming)
            require(guessing or useful, "a defense covers one of the face-up attacks")
        if self.exerted_for == "defense":
            self.search_for_defense()
        if self.exerted_for == "power-block":
            require(self.blocks, "a Power Block needs a block")
            require(any(a.power for a in self.incoming), "a Power Block needs a Power Attack")
            self.exert()
        played = self.defenses + ([self.special] if self.special in DEFENSE_EVENTS else [])
        take(played, me.hand, "hand")
        me.discards.update(played)
        me.lunged = me.disarmed = False

    def search_for_defense(self):
        require(self.incoming, "a search for a defense needs an attack to meet")
        self.exert()
        # The record does not say how many defenses came before the search.
        finds = [self.first_found(self.defenses[before:]) for before in range(len(self.incoming))]
        require(self.exerted["played"] in finds, "the found defense is the one played")

    def settle(self, attack):
        """Returns how the fighter lost, if this attack ends the duel."""
        if any(self.stops(dodge, attack) for dodge in self.dodges):
            return None
        if any(self.stops(block, attack) for block in self.blocks):
            self.block(attack)
        else:
            self.take_hit(attack)
            if attack.event == "head-shot":
                return "head-shot"
        return "damage" if self.me.endurance == 0 else None

    def block(self, attack):
        self.blocked_one = True
        if self.special == "brace":
            return
        if attack.card in SPECIAL_ATTACKS:
            self.hurt(self.rules["cards"][attack.card]["blocked_damage"])
        elif attack.power and self.exerted_for != "power-block":
            self.hurt(self.rules["power_blocked_damage"])
        if attack.card == "bind":
            self.may_attack = False

    def take_hit(self, attack):
        if attack.card in SPECIAL_ATTACKS:
            self.hurt(self.rules["cards"][attack.card]["damage"])
        else:
            self.hurt(self.rules["power_damage" if attack.power else "hit_damage"])
        if attack.card == "thrust":
            self.hurt(self.rules["thrust_bonus"])
        if attack.event:
            self.hurt(self.rules["cards"][attack.event]["bonus_damage"])
        if attack.card in ("disarm", "trip"):
            self.may_attack = False
        if attack.card == "disarm":
            self.me.disarmed = True

    def stop_short(self):
        rule = "a fighter who has lost does nothing more"
        require(not self.attacks and self.special in {None, *DEFENSE_EVENTS}, rule)
        require(self.exerted_for not in ("attack", "power-attack"), rule)
        require(not any(self.record[key] for key in ("discarded", "drawn", "exhausted")), rule)

    # 2. Attack

    def attack(self):
        me, cards = self.me, [attack.card for attack in self.attacks]
        if self.attacks or self.exerted_for == "attack":
            require(self.may_attack, "the fighter may not attack this turn")
        self.check_attack_cards(cards)
        self.check_closed_area(cards)
        self.check_hiding()
        self.check_power()
        if self.exerted_for == "attack":
            self.exert()
            face_up = [a.card for a in self.attacks if a.card in BASIC_ATTACKS and not a.hidden]
            found = self.first_found(face_up)
            require(self.exerted["played"] == found, "the found attack is the one played face up")
        me.attacks = self.attacks
        me.table = cards + ([self.special] if self.special in ATTACK_EVENTS else [])
        take(me.table, me.hand, "hand")
        me.lunged = "lunge" in cards

    def check_attack_cards(self, cards):
        if self.special in SPECIAL_ATTACKS:
            require(cards == [self.special], "a special attack is the turn's one attack")
            return
        require(set(cards) <= BASIC_ATTACKS, "an attack is a basic one, or the turn's special")
        if self.special == "combination":
            require(len(cards) == 2, "Combination needs two attacks")
        elif self.special in ATTACK_EVENTS:
            require(len(cards) == 1, "the event goes with one attack")
        else:
            require(len(cards) <= 1, "one attack a turn")
        if self.special == "head-shot":
            require(self.squares(cards[0]) <= UPPER_ROW, "Head Shot needs the upper row")
        if self.special == "riposte":
            require(self.blocked_one, "Riposte needs a blocked attack")

    def check_closed_area(self, cards):
        if self.special in ("riposte", "pommel-strike"):
            return
        for card in cards:
            for block in self.blocks:
                require(not self.squares(card) & self.squares(block), "a block closes its area")

    def check_hiding(self):
        earned = any(attack.power for attack in self.incoming)
        for position, attack in enumerate(self.attacks):
            if self.special == "feint":
                require(attack.hidden, "a Feint's attack is hidden")
            elif self.special == "dirty-trick":
                require(not attack.hidden, "a Dirty Trick's attack is face up")
            elif attack.hidden:
                require(earned, "only the foe's Power Attack lets an attack be hidden")
                require(position == 0, "only the first attack may be hidden")

    def check_power(self):
        declared = sum(attack.power for attack in self.attacks)
        if self.special in SPECIAL_ATTACKS:
            require(not declared, "a special attack is never a Power Attack")
        if self.special == "head-shot" and self.rules["head_shot_is_power"]:
            require(declared, "Head Shot's attack is a Power Attack under these rules")
            declared = 0
        if self.exerted_for == "power-attack":
            require(declared == 1, "an exertion pays for one Power Attack")
            self.exert()
        elif self.rules["exertion_cards"]:
            require(not declared, "a Power Attack takes an exertion")

    # 3. Draw

    def draw(self):
        me = self.me
        self.to_discard = list(self.record["discarded"])
        self.to_draw = list(self.record["drawn"])
        idle = not (self.defenses or self.attacks or self.special)
        if idle and me.hand.total():
            self.discard_one()
        self.fill_hand()
        exhausted = me.hand.total() < me.endurance
        require(self.record["exhausted"] == exhausted, "exhaustion is drawing from an empty pile")
        if exhausted:
            self.hurt(self.rules["exhaustion_damage"])
            if me.endurance:
                me.pile, me.discards = me.discards, Counter()
                self.fill_hand()
        require(not self.to_discard, "too many cards are discarded")
        require(not self.to_draw, "too many cards are drawn")

    def fill_hand(self):
        """Bring the hand to the fighter's Endurance, as far as the pile allows."""
        me = self.me
        while me.hand.total() > me.endurance:
            self.discard_one()
        while me.hand.total() < me.endurance and me.pile.total():
            require(self.to_draw, "too few cards are drawn")
            card = self.to_draw.pop(0)
            take([card], me.pile, "draw pile")
            me.hand[card] += 1

    def discard_one(self):
        require(self.to_discard, "too few cards are discarded")
        card = self.to_discard.pop(0)
        take([card], self.me.hand, "hand")
        self.me.discards[card] += 1
