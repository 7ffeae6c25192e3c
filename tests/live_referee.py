"""A plain reading of docs/rules.md that lists the legal actions at every step of a duel.

It shares no code with the engine. It knows a card only by its kind, numbers and effects, so it
follows homebrew too. Chance is the engine's: the referee is told each card that leaves a pile.
"""

from collections import Counter, deque
from dataclasses import dataclass, field

UPPER_ROW = {1, 2, 3}


class Over(Exception):
    """Its arguments are the winner and the ending."""


@dataclass
class Attack:
    card: object
    event: object
    power: bool
    hidden: bool

    def has(self, effect):
        return has(self.card, effect) or has(self.event, effect)

    def __str__(self):
        return f"play {self.card.id}" + " power" * self.power + " hidden" * self.hidden


@dataclass
class Fighter:
    seat: int
    deck: dict
    endurance: int
    pile: Counter
    hand: Counter = field(default_factory=Counter)
    discards: Counter = field(default_factory=Counter)
    attacks: list = field(default_factory=list)
    next_turn: set = field(default_factory=set)


def has(card, effect):
    return card is not None and effect in card.effects


def take(card, source):
    assert source[card] > 0, f"{card} is not there"
    source[card] -= 1


class Referee:
    def __init__(self, rules, cards, decks, start):
        self.rules, self.cards = rules, cards
        self.fighters = [Fighter(n, decks[n], start[n], Counter(decks[n])) for n in (0, 1)]
        self.luck = (deque(), deque())

    def duel(self, mover):
        """Yields whose decision it is and their legal actions, and is sent the one taken."""
        for fighter in self.fighters:
            self.draw_up(fighter)
        for _ in range(self.rules.turn_limit):
            yield from Turn(self, self.fighters[mover], self.fighters[1 - mover]).play()
            mover = 1 - mover
        raise Over(None, "draw")

    def top_card(self, fighter):
        card = self.luck[fighter.seat].popleft()
        take(card, fighter.pile)
        return card

    def draw_up(self, fighter):
        while fighter.hand.total() < fighter.endurance and fighter.pile.total():
            fighter.hand[self.top_card(fighter)] += 1


class Turn:
    def __init__(self, referee, me, foe):
        self.referee, self.rules, self.cards = referee, referee.rules, referee.cards
        self.me, self.foe = me, foe
        self.conditions, me.next_turn = me.next_turn, set()
        self.defenses, self.found = [], set()
        self.special = None
        self.played = self.blocked = self.exerted = self.power_block = False

    def play(self):
        if self.foe.attacks:
            yield from self.defend()
            self.settle_attacks()
        if "no-attack" not in self.conditions:
            yield from self.attack()
        yield from self.draw()

    def choose(self, choices):
        """`choices` gives what each legal action means."""
        return choices[(yield self.me.seat, set(choices))]

    def held(self, *kinds):
        return [self.cards[key] for key in +self.me.hand if self.cards[key].kind in kinds]

    def at_hand(self, *kinds):
        return self.held(*kinds) + [self.cards[key] for key in self.found]

    def play_card(self, card, hidden=False):
        self.played = True
        if card.id in self.found and not hidden:
            take(card.id, self.me.discards)
            self.found = set()
        else:
            take(card.id, self.me.hand)

    def hurt(self, damage, ending="damage"):
        self.me.endurance = max(0, self.me.endurance - damage)
        if not self.me.endurance:
            raise Over(self.foe.seat, ending)

    def may_exert(self):
        return not self.exerted and 0 < self.rules.exertion_cards <= self.me.pile.total()

    def exert(self, *kinds):
        self.exerted = True
        turned = [self.referee.top_card(self.me) for _ in range(self.rules.exertion_cards)]
        self.me.discards.update(turned)
        self.found = {key for key in turned if self.cards[key].kind in kinds}

    @property
    def blocks(self):
        return [card for card in self.defenses if card.kind == "block"]

    # 1. Defend

    def defend(self):
        while self.has_room() or self.could_brace() or self.may_power_block():
            choice = yield from self.choose(self.ways_to_defend())
            if choice == "pass":
                return
            if choice == "exert":
                self.exert("block", "dodge")
            elif choice == "power-block":
                self.exert()
                self.power_block = True
            else:
                self.play_defense(choice)

    def play_defense(self, card):
        self.play_card(card)
        if card.kind == "event":
            self.special = card
        else:
            self.defenses.append(card)
        if has(card, "reveal"):
            for attack in self.foe.attacks:
                attack.hidden = False
        if has(card, "no-attack-this-turn"):
            self.conditions.add("no-attack")

    def has_room(self):
        return len(self.defenses) < len(self.foe.attacks)

    def could_brace(self):
        """By the open deck list, so that being asked tells nothing of the hand."""
        listed = any(has(self.cards[key], "absorb") for key, n in self.me.deck.items() if n)
        return listed and self.blocks and not self.special

    def may_power_block(self):
        return self.may_exert() and self.blocks and any(a.power for a in self.foe.attacks)

    def ways_to_defend(self):
        guessing = any(attack.hidden for attack in self.foe.attacks)
        cards = [
            card
            for card in self.at_hand("block", "dodge")
            if self.has_room()
            and f"no-{card.kind}" not in self.conditions
            and (guessing or any(self.stops(card, attack) for attack in self.foe.attacks))
        ]
        for card in () if self.special else self.held("event"):
            reads = has(card, "reveal") and guessing and not self.defenses
            if reads or (has(card, "absorb") and self.blocks):
                cards.append(card)
        words = ["pass"]
        words += ["exert"] if self.has_room() and self.may_exert() else []
        words += ["power-block"] if self.may_power_block() else []
        return {f"play {card.id}": card for card in cards} | {word: word for word in words}

    def stops(self, defense, attack):
        if defense.kind == "block" and attack.has("unblockable"):
            return False
        return set(attack.card.squares) <= set(defense.squares)

    def settle_attacks(self):
        for attack in self.foe.attacks:
            if attack.has("no-dodge-next-turn"):
                self.foe.next_turn.add("no-dodge")
            stoppers = {card.kind for card in self.defenses if self.stops(card, attack)}
            if not stoppers:
                self.take_hit(attack)
            elif "dodge" not in stoppers:
                self.block(attack)
        theirs = [self.foe.attacks[0].event, *(attack.card for attack in self.foe.attacks)]
        self.foe.discards.update(card.id for card in theirs if card)
        self.me.discards.update(card.id for card in (*self.defenses, self.special) if card)
        self.foe.attacks, self.found = [], set()

    def block(self, attack):
        self.blocked = True
        if has(self.special, "absorb"):
            return
        if attack.has("blocked-stops-attack"):
            self.conditions.add("no-attack")
        if attack.card.kind == "special-attack":
            self.hurt(attack.card.blocked_damage)
        elif attack.power and not self.power_block:
            self.hurt(self.rules.power_blocked_damage)

    def take_hit(self, attack):
        damage = self.rules.power_damage if attack.power else self.rules.hit_damage
        damage = attack.card.damage if attack.card.kind == "special-attack" else damage
        damage += self.rules.thrust_bonus if attack.has("thrust-bonus") else 0
        damage += attack.event.bonus_damage if attack.event else 0
        if attack.has("hit-wins"):
            self.me.endurance = max(0, self.me.endurance - damage)
            raise Over(self.foe.seat, "head-shot")
        self.hurt(damage)
        if attack.has("hit-stops-attack"):
            self.conditions.add("no-attack")
        if attack.has("hit-stops-next-block"):
            self.me.next_turn.add("no-block")

    # 2. Attack

    def attack(self):
        choice = "exert"
        while choice == "exert":
            choice = yield from self.choose(self.ways_to_begin())
            if choice == "exert":
                self.exert("attack")
        if isinstance(choice, Attack):
            self.play_attack(choice)
        elif choice != "pass":
            self.play_card(choice)
            self.special = choice
            for _ in range(self.attacks_owed(choice)):
                self.play_attack((yield from self.choose(self.ways_to_attack(choice))))

    def ways_to_begin(self):
        events = {f"play {card.id}": card for card in self.held("event") if self.may_lead(card)}
        words = ["pass", "exert"] if self.may_exert() else ["pass"]
        return self.ways_to_attack(None) | events | {word: word for word in words}

    def attacks_owed(self, event):
        return 2 if has(event, "two-attacks") else 1

    def may_lead(self, event):
        if has(event, "absorb") or has(event, "reveal") or not self.may_play_special(event):
            return False
        fitting = [a.card.id for a in self.ways_to_attack(event).values()]
        found = not has(event, "hidden") and bool(self.found & set(fitting))
        return sum(self.me.hand[key] for key in set(fitting)) + found >= self.attacks_owed(event)

    def may_play_special(self, card):
        return not self.special and (self.blocked or not has(card, "after-block"))

    def ways_to_attack(self, event):
        specials = [] if event else filter(self.may_play_special, self.held("special-attack"))
        attacks = [
            Attack(card, event, power, hidden)
            for card in (*self.at_hand("attack"), *specials)
            for power in (False, True)
            for hidden in (False, True)
        ]
        tests = (self.may_aim, self.may_lie_so, self.may_be_so_strong)
        return {str(attack): attack for attack in attacks if all(test(attack) for test in tests)}

    def may_aim(self, attack):
        squares = set(attack.card.squares)
        if attack.has("upper-row") and not squares <= UPPER_ROW:
            return False
        closed = any(squares & set(block.squares) for block in self.blocks)
        return attack.has("into-blocked-area") or not closed

    def may_lie_so(self, attack):
        if not attack.hidden:
            return not attack.has("hidden")
        earned = "may-hide" in self.conditions and not self.me.attacks
        unseen = self.me.hand[attack.card.id] > 0
        return unseen and not attack.has("unblockable") and (earned or attack.has("hidden"))

    def always_power(self, attack):
        return self.rules.head_shot_is_power and has(attack.event, "hit-wins")

    def may_be_so_strong(self, attack):
        if self.always_power(attack):
            return attack.power
        affordable = not self.rules.exertion_cards or self.may_exert()
        return not attack.power or (attack.card.kind == "attack" and affordable)

    def play_attack(self, attack):
        self.play_card(attack.card, attack.hidden)
        self.me.attacks.append(attack)
        if attack.power:
            self.foe.next_turn.add("may-hide")
            if self.rules.exertion_cards and not self.always_power(attack):
                self.exert()

    # 3. Draw

    def draw(self):
        me = self.me
        if not self.played and me.hand.total():
            yield from self.discard()
        self.referee.draw_up(me)
        if me.hand.total() < me.endurance:
            self.hurt(self.rules.exhaustion_damage, "exhaustion")
            me.pile, me.discards = me.discards, Counter()
            self.referee.draw_up(me)
        while me.hand.total() > me.endurance:
            yield from self.discard()

    def discard(self):
        card = yield from self.choose({f"discard {key}": key for key in +self.me.hand})
        take(card, self.me.hand)
        self.me.discards[card] += 1
