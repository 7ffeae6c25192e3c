"""The deckbuilder's fixes name flags and keys of a file. The page has dots and buttons instead."""

import re

_PAGES_WORDS = (
    (r" \(`swordmaster new`[^)]*\)", ""),
    (r"(give|settle it with) --[a-z]+( [\w=-]*N\b|, --agility and --stamina)", "click the dots"),
    (r"--name sets another", "type another if you like"),
    (r"use --[a-z]+ (?:[\w-]+=)?(\d+)", r"click dot \1"),
    (r"--[a-z]+ (?:[\w-]+=)?(\d+) counts", r"clicking dot \1 counts"),
    (r'add "[^"]*" to allow \([^)]*\)', "tick it under Skill cards"),
    (r"another set(?= would help|\))", "refilling the deck"),
)


def reworded(message: str) -> str:
    for commands_words, pages_words in _PAGES_WORDS:
        message = re.sub(commands_words, pages_words, message)
    return message
