"""One entrant's attempt at one cube."""

from dataclasses import dataclass, field

from ... import cube
from ..base.jsontext import Json
from . import notation
from .terms import HOUR_MS, LIMITS, Caller, Category, Moment, Refusal, digest

_KEPT_OF_A_WORD = 16  # characters: enough to show a mistake, too few to hold a token


@dataclass
class Call:
    number: int
    tool: str
    elapsed_ms: int
    accepted_moves: list[str] = field(default_factory=list)
    rejected_moves: list[str] = field(default_factory=list)
    error: str | None = None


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
    usage: Json = field(default_factory=dict)

    @property
    def deadline(self) -> int:
        """On the steady clock."""
        return self.started_steady + self.limits["time_ms"]

    def elapsed(self, now: Moment) -> int:
        return self.elapsed_ms if self.failure else now.steady - self.started_steady

    def opens_to(self, caller: Caller, token: str, now: Moment) -> bool:
        fresh = now.calendar < self.started_at + self.limits["time_ms"] + HOUR_MS
        return fresh and caller.name == self.submitter and digest(token) == self.token_digest

    def count_call(self, tool: str, now: Moment) -> Call:
        self.elapsed_ms = self.elapsed(now)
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

    def extend(self, more_ms: int) -> None:
        if self.verification != "community":
            raise Refusal(Category.UNAUTHORIZED, "A ranked run keeps its time limit.")
        room = LIMITS["time_ms"].maximum - self.limits["time_ms"]
        if more_ms > room:
            raise Refusal(Category.MALFORMED, f"A run lasts an hour at most: {room} ms more.")
        self.limits["time_ms"] += more_ms

    def time_out(self) -> None:
        self.failure, self.elapsed_ms = Category.TIMEOUT, self.limits["time_ms"]

    def _require_league(self, league: str, instead: str) -> None:
        if self.league != league:
            raise Refusal(Category.MALFORMED, f"This is a {self.league} run: use {instead}.")

    def _legal_turns(self, words: list[str]) -> tuple[list[notation.Turn], str | None]:
        """The turns before the first word that may not be played, and what is wrong with that."""
        turns: list[notation.Turn] = []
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
