"""A match: rounds that open one after another, each with one scramble for all its entrants."""

import functools
import secrets
import uuid
from dataclasses import dataclass, field, replace

from ... import cube
from ..base.jsontext import Json
from . import terms
from .run import Run
from .terms import EXTRA_HARD, HOUR_MS, Caller, Category, Moment, Refusal, digest, new_token


@dataclass(frozen=True)
class Settings:
    league: str
    size: int
    entrant_count: int
    trial_count: int
    ranked: bool
    warmup: bool
    visibility: str
    limits: dict[str, int]
    difficulty: str | None = None

    @property
    def result_class(self) -> str:
        return "verified" if self.ranked else "community"

    @property
    def public(self) -> bool:
        return self.visibility == "public"


@dataclass
class Round:
    round_id: str
    seed: str
    execution_order: list[str]
    token_digests: dict[str, str]  # by participant; a token is struck off when used or expired
    expires_at: int | None = None  # when its tokens do; None until it opens
    run_ids: list[str] = field(default_factory=list)
    running: int = 0
    opened_steady: int | None = None

    @property
    def watchable(self) -> bool:
        """Nobody is left who could see the cube before their clock starts."""
        return not self.token_digests

    @property
    def over(self) -> bool:
        return self.watchable and not self.running


@dataclass
class Match:
    match_id: str
    owner: str
    created_at: int
    settings: Settings
    participants: list[str]
    rounds: list[Round]
    token_digest: str | None = None  # of the match token, which its creator holds
    anonymous: bool = False
    cancelled: bool = False
    event_hash: str | None = None  # that of its latest result

    @property
    def current(self) -> Round | None:
        """The open round, or None once the match is over."""
        return next((each for each in self.rounds if not each.over), None)

    @property
    def status(self) -> str:
        if not self.current:
            return "completed"
        return "active" if self.rounds[0].run_ids else "waiting"

    @property
    def entry_deadline(self) -> int | None:
        """When the open round stops waiting for entrants, if it waits for any."""
        current = self.current
        return current.expires_at if current and not current.watchable else None

    @property
    def counts_for_a_board(self) -> bool:
        return self.settings.public and not self.settings.warmup

    def round(self, round_id: str) -> Round:
        return next(each for each in self.rounds if each.round_id == round_id)

    def is_owned_by(self, caller: Caller, match_token: str | None) -> bool:
        """Strangers may share an anonymous owner's name, so then only the token proves it."""
        by_token = match_token is not None and digest(match_token) == self.token_digest
        return by_token or (caller.name == self.owner and not self.anonymous)

    def awaits(self, participant_token: str | None) -> bool:
        unspent = [kept for each in self.rounds for kept in each.token_digests.values()]
        return participant_token is not None and digest(participant_token) in unspent

    def shows_cubes(self, of: Round) -> bool:
        """Whether anyone but a run's own entrant may see its cube and its moves."""
        return of.over if self.settings.ranked else of.watchable

    def scramble(self, of: Round) -> str:
        return _scrambled(of.seed, self.settings.size, self.settings.difficulty)[0]

    def initial_state(self, of: Round) -> str:
        return _scrambled(of.seed, self.settings.size, self.settings.difficulty)[1]

    def start(self, caller: Caller, entry: Json, now: Moment) -> tuple[Run, str]:
        """Spend a participant token. Gives the run and its token."""
        settings, participant = self.settings, entry["participant_id"]
        if settings.ranked and caller.name != self.owner:
            raise Refusal(Category.UNAUTHORIZED, "Only its owner starts a ranked match's runs.")
        entered = next((each for each in self.rounds if each.round_id == entry["round_id"]), None)
        offered = digest(entry["participant_token"])
        if not entered or entered.token_digests.get(participant) != offered:
            raise Refusal(
                Category.UNAUTHORIZED,
                "The participant token is used, expired, or not for this participant and round.",
            )
        if entered is not self.current:
            raise Refusal(Category.UNAUTHORIZED, "This round opens when the one before is over.")
        token = new_token()
        run = Run(
            run_id=_new_id(),
            match_id=self.match_id,
            round_id=entered.round_id,
            participant_id=participant,
            submitter=caller.name,
            token_digest=digest(token),
            metadata=entry["metadata"],
            league=settings.league,
            size=settings.size,
            verification=settings.result_class,
            limits=dict(settings.limits),
            state=self.initial_state(entered),
            started_at=now.calendar,
            started_steady=now.steady,
            difficulty=settings.difficulty,
            anonymous=caller.anonymous,
            clock_offset=now.offset,
        )
        del entered.token_digests[participant]
        entered.run_ids.append(run.run_id)
        entered.running += 1
        return run, token

    def finish(self, run: Run, now: Moment) -> None:
        self.round(run.round_id).running -= 1
        self.open_next_round(now)

    def close_entry(self, late: Round, now: Moment) -> None:
        """Go on without those who did not come. If nobody came, the match is over."""
        waited = HOUR_MS if late.opened_steady is None else now.steady - late.opened_steady
        if 0 <= waited < HOUR_MS:  # the calendar has jumped, and the hour is not yet up
            late.expires_at = now.calendar + HOUR_MS - waited
            return
        for each in [late] if late.run_ids else self.rounds:
            each.token_digests.clear()
        self.open_next_round(now)

    def cancel(self) -> None:
        """Nobody else may start. Runs in play go on to their end, so this erases no loss."""
        for each in self.rounds:
            self.cancelled |= bool(each.token_digests)
            each.token_digests.clear()

    def open_next_round(self, now: Moment) -> None:
        if (current := self.current) and current.expires_at is None:
            current.expires_at, current.opened_steady = now.calendar + HOUR_MS, now.steady


def create(
    caller: Caller, settings: Settings, now: Moment
) -> tuple[Match, str, dict[str, dict[str, str]]]:
    """A new match, its token, and its participant tokens by round and participant."""
    if settings.ranked and not caller.trusted:
        raise Refusal(Category.UNAUTHORIZED, "Only a runner or an admin creates ranked matches.")
    if settings.difficulty == EXTRA_HARD:
        if (settings.league, settings.size) != ("live", 3):
            raise Refusal(Category.MALFORMED, f"{EXTRA_HARD} is only for a Live match of size 3.")
        settings = replace(settings, limits=dict(terms.EXTRA_HARD_LIMITS))
    participants = [_new_id() for _ in range(settings.entrant_count)]
    tokens = {
        _new_id(): {participant: new_token() for participant in participants}
        for _ in range(settings.trial_count)
    }
    rounds = [
        Round(
            round_id,
            seed=secrets.token_hex(32),
            execution_order=secrets.SystemRandom().sample(participants, len(participants)),
            token_digests={participant: digest(token) for participant, token in issued.items()},
        )
        for round_id, issued in tokens.items()
    ]
    match = Match(_new_id(), caller.name, now.calendar, settings, participants, rounds)
    match_token = new_token()
    match.token_digest, match.anonymous = digest(match_token), caller.anonymous
    match.open_next_round(now)
    return match, match_token, tokens


@functools.lru_cache(maxsize=1024)
def _scrambled(seed: str, size: int, difficulty: str | None) -> tuple[str, str]:
    """The moves, and the state that they make."""
    if difficulty == EXTRA_HARD:
        moves = terms.SUPERFLIP
    else:
        length = terms.SCRAMBLE_LENGTHS[difficulty] if difficulty else max(20, 10 * size)
        moves = cube.scramble(seed, size, length)
    return moves, cube.apply(cube.solved(size), moves)


def _new_id() -> str:
    return str(uuid.uuid4())
