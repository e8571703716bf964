"""What anyone may see, with no token.

Each read is from a snapshot on a connection of its own, so no spectator holds up a match's calls.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from ..base.jsontext import Json
from ..rules.match import Match, Round
from ..rules.run import Run
from ..rules.terms import LIMITS, Moment
from . import boards, export, scores, views
from .data import Data
from .store import Store

PAGE_LENGTH = 20  # matches
BOARD_LENGTH = 100
_SCORES_KEPT = 1000


class Gallery:
    def __init__(self, data: Data) -> None:
        self._data = data
        self._scores: dict[tuple[str, str | None, int], list[Json]] = {}

    def matches(self, is_open: bool, page: int) -> Json:
        """Public matches, the newest first."""
        with self._snapshot() as store:
            found = store.public_matches(is_open, page * PAGE_LENGTH, PAGE_LENGTH + 1)
            listed = [
                _listing(match, store) | {"scores": self._score(match, store)}
                for match in found[:PAGE_LENGTH]
            ]
        return {"matches": listed, "more": len(found) > PAGE_LENGTH}

    def round(self, match_id: str, index: int | None, seen: Sequence[int]) -> Json | None:
        """A round, by default the latest on show, with the calls after those `seen` of each run.

        None if there is no such round, or the match is private.
        """
        with self._snapshot() as store:
            match = _public_match(store, match_id)
            if not match or (index or 0) >= len(match.rounds):
                return None
            if index is None:
                index = match.rounds.index(_latest_on_show(match))
            played, now = match.rounds[index], self._data.clock()
            runs = [store.run(run_id) for run_id in played.run_ids if played.watchable]
            cursors = [*seen, *[0] * len(runs)]
            shown = bool(runs) and match.shows_cubes(played)
            return {
                "match": views.outline(match),
                "index": index,
                "started": len(played.run_ids),
                "awaited": list(match.current.token_digests) if match.current else [],
                "scores": self._score(match, store),
                "initial_state": match.initial_state(played) if shown and not seen else None,
                "runs": [
                    _counts(run, now)
                    | (_moves(run, store.calls(run, after), played) if shown else {})
                    for run, after in zip(runs, cursors, strict=False)
                ],
            }

    def place_of(self, run_id: str) -> tuple[str, int] | None:
        """The match and the round of a run that is on show."""
        with self._snapshot() as store, suppress(KeyError):
            run = store.run(run_id)
            match = _public_match(store, run.match_id)
            if match and (played := match.round(run.round_id)).watchable:
                return match.match_id, match.rounds.index(played)
        return None

    def board(
        self, league: str, size: int, result_class: str, difficulty: str | None = None
    ) -> list[Json]:
        with closing(self._data.database.snapshot()) as database:
            return boards.rows(database, league, size, result_class, BOARD_LENGTH, difficulty)

    def export(
        self, form: str, match_id: str | None, board: Json | None = None
    ) -> Generator[str, None, None]:
        """The results of finished public matches: all, one's, or those on one board."""
        with self._snapshot() as store:
            results = store.published_results(None, match_id, board)
            yield from export.pieces(form, results, self._data.key.public_key, pars={})

    def ranked_match_is_open(self) -> bool:
        with self._snapshot() as store:
            return store.has_open_ranked_match()

    def _score(self, match: Match, store: Store) -> list[Json]:
        """Spectators ask five times a second, and it changes only when a round ends."""
        key = match.match_id, match.event_hash, sum(each.over for each in match.rounds)
        if (known := self._scores.get(key)) is None:
            if len(self._scores) >= _SCORES_KEPT:
                self._scores.clear()
            known = self._scores[key] = scores.table(match, store.run)
        return known

    @contextmanager
    def _snapshot(self) -> Iterator[Store]:
        with closing(self._data.database.snapshot()) as database:
            yield Store(database)


def _public_match(store: Store, match_id: str) -> Match | None:
    with suppress(KeyError):
        if (match := store.match(match_id)).settings.public:
            return match
    return None


def _latest_on_show(match: Match) -> Round:
    on_show = [each for each in match.rounds if each.watchable and each.run_ids]
    return on_show[-1] if on_show else match.rounds[0]


def _listing(match: Match, store: Store) -> Json:
    played = _latest_on_show(match)
    runs = [store.run(run_id) for run_id in played.run_ids if played.watchable]
    return views.outline(match) | {"names": [run.metadata["display_name"] for run in runs]}


def _counts(run: Run, now: Moment) -> Json:
    return {
        "run_id": run.run_id,
        "participant_id": run.participant_id,
        "metadata": run.metadata,
        "failure": run.failure,
        "voided": run.voided,
        "elapsed_ms": run.elapsed(now),
        "time_limit_ms": run.limits["time_ms"],
        "move_count": run.move_count,
        "tool_call_count": run.tool_call_count,
        "state": None,
        "calls": [],
    }


def _moves(run: Run, calls: list[Json], played: Round) -> Json:
    if run.failure and not played.over:
        # The call that ends a run may be a whole solution, which a rival still at work could copy.
        calls = [call for call in calls if call["number"] < run.tool_call_count]
    return {
        "state": run.state,
        "calls": [
            {name: call[name] for name in ("number", "elapsed_ms", "accepted_moves")}
            | {
                "rejected_moves": call["rejected_moves"][: LIMITS["moves"].maximum + 1],
                "refused": run.refused_place(call["rejected_moves"]),
            }
            for call in calls
        ],
    }
