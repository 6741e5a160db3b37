"""Rôti as a `Game`. Its views are built from its state here, and nowhere else."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import TypeAdapter

from boteco.core.models import Json
from boteco.games.game import Choice, Game, Party, PrivateView, SecretOptions
from boteco.games.roti import rules
from boteco.games.roti.deck import Deck
from boteco.games.roti.moves import Draw, Leave, Move, Options, StepIn, StepOut
from boteco.games.roti.state import State
from boteco.games.roti.views import Public
from boteco.games.table_moves import Sit


def _public_view(state: State) -> Public:
    return Public(
        phase="over" if state.is_over else "draw",
        turn=state.turn,
        winners=(),
        deck_name=state.options.loaded_deck.name,
        alcohol_free=state.options.alcohol_free,
        card=state.card,
        drawn=len(state.drawn),
        cards_left=state.cards_left(),
        in_force=state.in_force_without_roles_of(state.absent),
        lapsed=state.lapsed,
    )


def _choices(public: Public, private: PrivateView) -> list[Choice[Draw]]:
    """Once the deck has run out, anyone may start it again."""
    return [Choice(Draw())] if private.seat in public.turn or not public.turn else []


def _public_options(options: Options) -> Json:
    return {
        "deck": options.deck if isinstance(options.deck, str) else {"info": options.deck.info},
        "length": options.length,
        "alcohol_free": options.alcohol_free,
    }


def _redact_unseen(options: Options, states: Iterable[State]) -> Options:
    if isinstance(options.deck, str):
        return options
    drawn = {index for state in states for index in state.drawn[-1:]}
    cards = (
        card if index in drawn else card.redacted() for index, card in enumerate(options.deck.cards)
    )
    return options.replace(deck=replace(options.deck, cards=tuple(cards)))


def _redact_all(options: Options) -> Options:
    if isinstance(options.deck, str):
        return options
    cards = tuple(card.redacted() for card in options.deck.cards)
    return options.replace(deck=Deck("?", "", cards))


GAME: Game[Options, State, Move] = Game(
    name="roti",
    players=rules.PLAYERS,
    options_type=Options,
    state_type=TypeAdapter(State),
    move_type=TypeAdapter(Move),
    start=rules.start,
    apply=rules.apply,
    turn=lambda state: state.turn,
    public_type=Public,
    private_type=PrivateView,
    public_view=_public_view,
    private_view=lambda _, seat: PrivateView(seat=seat, cards=()),
    choices=_choices,
    players_needed=lambda options: min(
        card.players for card in options.loaded_deck.cards if card.count
    ),
    party=Party(
        seat_moves=(Sit, Leave, StepOut, StepIn),
        sit=lambda name: Sit(name=name),
        leave=Leave(),
        step_out=StepOut(),
        step_in=StepIn(),
        names=lambda state: state.names,
        absent=lambda state: state.absent,
    ),
    secrets=SecretOptions(
        names=("deck",),
        public_options=_public_options,
        redact_unseen=_redact_unseen,
        redact_all=_redact_all,
    ),
)
