"""One entrant's attempt at one cube."""

from dataclasses import dataclass, field

from ... import cube
from ..base.jsontext import Json
from . import notation
from .terms import EXTRA_HARD, HOUR_MS, LIMITS, Caller, Category, Moment, Refusal, digest

_KEPT_OF_A_WORD = 16  # characters: enough to show a mistake, too few to hold a token
_CLOCK_JUMP_MS = 60_000


@dataclass
class Call:
    number: int
    tool: str
    elapsed_ms: int
    accepted_moves: list[str] = field(default_factory=list)
    rejected_moves: list[str] = field(default_factory=list)
    error: str | None = None
    duration_ms: int = 0  # from its arrival until it was judged


@dataclass
class Run:
    run_id: str
    match_id: str
    round_id: str
    participant_id: str
    submitter: str
    token_digest: str
    metadata: Json
    league: str
    size: int
    verification: str
    limits: dict[str, int]
    state: str
    started_at: int
    started_steady: int
    failure: str | None = None  # "solved" too; None while the run is active
    elapsed_ms: int = 0  # at the last call, or at the end
    move_count: int = 0
    tool_call_count: int = 1  # starting is call one
    previous_accepted_moves: list[str] = field(default_factory=list)
    usage: Json = field(default_factory=dict)  # the highest totals reported
    usage_of_last_call: Json = field(default_factory=dict)
    difficulty: str | None = None
    anonymous: bool = False
    held_up: bool = False  # the arena has kept one of its calls waiting
    clock_offset: int | None = None  # at its last call

    @property
    def voided(self) -> bool:
        """It was ended by a fault that is not the entrant's, and so is no attempt."""
        return self.failure in (Category.DISCONNECTED, Category.INTERNAL)

    @property
    def deadline(self) -> int:
        """On the steady clock."""
        return self.started_steady + self.limits["time_ms"]

    def elapsed(self, now: Moment) -> int:
        return self.elapsed_ms if self.failure else now.steady - self.started_steady

    def opens_to(self, caller: Caller, token: str, now: Moment) -> bool:
        lifetime = self.limits["time_ms"] + HOUR_MS
        # Either clock will do: the calendar may jump, and the steady one restarts with the machine.
        fresh = (
            now.calendar < self.started_at + lifetime
            or 0 <= now.steady - self.started_steady < lifetime
        )
        theirs = caller.anonymous if self.anonymous else caller.name == self.submitter
        return fresh and theirs and digest(token) == self.token_digest

    def count_call(self, tool: str, arrived: Moment) -> Call:
        self.elapsed_ms = max(self.elapsed_ms, self.elapsed(arrived))
        self.clock_offset = arrived.offset
        self.usage_of_last_call = {}
        self.tool_call_count += 1
        if self.tool_call_count > self.limits["tool_calls"]:
            self.failure = Category.CALL_LIMIT
        return Call(self.tool_call_count, tool, self.elapsed_ms)

    def require_active(self) -> None:
        if self.failure:
            raise Refusal(self.failure, f"The run is over: {self.failure}.")

    def refuse(self, call: Call, refusal: Refusal) -> Refusal:
        """Record a refused call. A Sprint has one submission, and a refused one is it."""
        call.error = refusal.category
        if (self.league, call.tool) == ("sprint", "submit_solution") and not self.failure:
            self.failure = refusal.category
            return Refusal(refusal.category, f"{refusal} That was the submission: the run is over.")
        return refusal

    def submit(self, sequence: str, call: Call) -> None:
        """Sprint: all the moves or none, and only the state after the last one counts."""
        self._require_league("sprint", "cubebench_apply_moves")
        words = sequence.split()
        turns, fault = self._legal_turns(words)
        for turn in [] if fault else turns:
            self.state = turn.applied_to(self.state)
        self._accept(words, 0 if fault else len(words), call)
        self.failure = fault or (
            Category.SOLVED if cube.is_solved(self.state) else Category.UNSOLVED
        )

    def apply(self, sequence: str, call: Call) -> None:
        """Live: one move after another, until one is bad or solves the cube."""
        self._require_league("live", "cubebench_submit_solution")
        words = sequence.split()
        if self.difficulty == EXTRA_HARD and len(words) != 1:
            raise Refusal(Category.MALFORMED, f"An {EXTRA_HARD} run takes one move a call.")
        turns, self.failure = self._legal_turns(words)
        made = 0
        for turn in turns:
            self.state = turn.applied_to(self.state)
            made += 1
            if cube.is_solved(self.state):
                self.failure = Category.SOLVED
                break
        self._accept(words, made, call)

    def report_usage(self, caller: Caller, totals: Json) -> None:
        if not caller.trusted:
            raise Refusal(Category.UNAUTHORIZED, "Only a runner may send trusted_usage.")
        if any(total < self.usage.get(name, 0) for name, total in totals.items()):
            raise Refusal(
                Category.MALFORMED, "trusted_usage holds running totals, which never fall."
            )
        self.usage |= totals
        self.usage_of_last_call = totals

    def extend(self, more_ms: int) -> None:
        if self.verification != "community":
            raise Refusal(Category.UNAUTHORIZED, "A ranked run keeps its time limit.")
        room = LIMITS["time_ms"].maximum - self.limits["time_ms"]
        if more_ms > room:
            raise Refusal(Category.MALFORMED, f"A run lasts an hour at most: {room} ms more.")
        self.limits["time_ms"] += more_ms

    def void(self, caller: Caller, owns_the_match: bool) -> None:
        """Whoever runs the match has the word on its faults. A guest in it has not."""
        if not (caller.trusted or owns_the_match):
            raise Refusal(Category.UNAUTHORIZED, "Only a runner or the match's owner voids a run.")
        self.failure = Category.DISCONNECTED

    def time_out(self, now: Moment) -> None:
        """Not the entrant's loss if the arena was slow, or a jump may have expired its access."""
        jumped = self.clock_offset is not None and now.offset - self.clock_offset > _CLOCK_JUMP_MS
        self.elapsed_ms = self.limits["time_ms"]
        self.cut_short(Category.INTERNAL if self.held_up or jumped else Category.TIMEOUT)

    def cut_short(self, failure: Category) -> None:
        """End it between calls. What the entrant has used since the last one is unknown."""
        self.failure, self.usage_of_last_call = failure, {}

    def refused_place(self, rejected: list[str]) -> int | None:
        """Which of the last call's rejected words ended the run, if one did."""
        by_a_move = (Category.NOTATION, Category.ILLEGAL_MOVE, Category.MOVE_LIMIT)
        if not rejected or self.failure not in by_a_move:
            return None
        return len(self._legal_turns(rejected)[0])

    def _require_league(self, league: str, instead: str) -> None:
        if self.league != league:
            raise Refusal(Category.MALFORMED, f"This is a {self.league} run: use {instead}.")

    def _legal_turns(self, words: list[str]) -> tuple[list[cube.Turn], str | None]:
        """The turns before the first word that may not be played, and what is wrong with that."""
        turns: list[cube.Turn] = []
        for word in words:
            try:
                turn = notation.read(word, self.size)
            except Refusal as refusal:
                return turns, refusal.category
            if self.move_count + len(turns) == self.limits["moves"]:
                return turns, Category.MOVE_LIMIT
            turns.append(turn)
        return turns, None

    def _accept(self, words: list[str], count: int, call: Call) -> None:
        self.move_count += count
        self.previous_accepted_moves = call.accepted_moves = words[:count]
        call.rejected_moves = [word[:_KEPT_OF_A_WORD] for word in words[count:]]
