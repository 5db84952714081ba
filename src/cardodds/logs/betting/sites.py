"""The hands of the text histories, each replayed in its site's dialect."""

import re

from cardodds.logs.betting.dialects import DIALECTS, OLD_WINNING, USUAL
from cardodds.logs.betting.hand import Hand
from cardodds.logs.betting.money import TOURNAMENT_CHIPS
from cardodds.logs.betting.settling import settle
from cardodds.logs.betting.text import dealt_hero, replay
from cardodds.logs.betting.translated import money_in_english
from cardodds.logs.ledger import Ledger
from cardodds.logs.readers import columns as col
from cardodds.logs.readers.records import FORMAT, HERO_NAME, RAW, Record, with_cards
from cardodds.logs.readers.translated import in_english

_HIDDEN_RAKE = (
    "Some {site} hands state no rake. Their winnings may be before it, so the net may be too high."
)
_DEALT_IN_ANY_LANGUAGE = re.compile(r"\n\*\*\* [^*\n]+ \*\*\*\n([^\n\[]*)\[")


def read_hand(record: Record, ledger: Ledger) -> Hand:
    site, text = record[FORMAT], record[RAW]
    dialect = OLD_WINNING if text.startswith("Game started") else DIALECTS.get(site, USUAL)
    is_translated = site == "pokerstars" and "\nSeat " not in text
    table = replay(money_in_english(text) if is_translated else text, dialect)
    if table.hero not in table.stacks or text.count("\nDealt to ") != 1:
        with_cards(record)  # The hero is in doubt, and the cards may tell.
    if col.HERO in record and record.get(HERO_NAME) is not None:
        table.hero = dialect.name_of(record[HERO_NAME])
    elif is_translated and record[col.GAME] == "stud":
        table.hero = dealt_hero(in_english(text))
    elif is_translated and (dealt := _DEALT_IN_ANY_LANGUAGE.search(text)):
        named = [name for name in table.stacks if f" {name} " in f" {dealt[1]}"]
        table.hero = max(named, key=len, default=None)
    if table.hero in table.stacks:
        table.sit(table.hero)
    if dialect.hides_rake and table.rake is None and table.unit != TOURNAMENT_CHIPS:
        ledger.note(_HIDDEN_RAKE.format(site=site))
    return settle(table, record, dialect.name_of)
