"""CubeBench's schema 2.1.0, and what model servers ask of a tool."""

import hashlib
import io
import json

from solver.arena.base.jsontext import canonical
from solver.arena.service.tools import LISTING, PREFIX
from solver.arena.service.verification import Check
from support import ANN, RUNNER, WithArena, cube, entry, keys_of, stickers

MALFORMED = "malformed_tool_arguments"
KINDS = {"string": str, "integer": int, "number": int | float, "boolean": bool}
KINDS |= {"null": type(None), "array": list, "object": dict}
OUTPUTS = {tool["name"].removeprefix(PREFIX): tool["outputSchema"] for tool in LISTING}


class Contract(WithArena):
    """Every reply here is also held to its tool's outputSchema, with no field missing."""

    def ok(self, tool, caller=ANN, **arguments):
        reply = super().ok(tool, caller, **arguments)
        self.assert_fits(OUTPUTS[tool], reply | {"error": {"category": "timeout", "message": ""}})
        return reply

    def assert_fits(self, schema, value, path=""):
        kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        self.assertIsInstance(value, tuple(KINDS[kind] for kind in kinds), path)
        for name, rule in schema.get("properties", {}).items() if value is not None else []:
            self.assert_fits(rule, value[name], f"{path}.{name}")
        for item in value if "items" in schema else []:
            self.assert_fits(schema["items"], item, path)

    def test_tools_are_as_model_servers_take_them(self):
        def rules(schema):
            yield schema
            for inner in schema.get("properties", {}).values():
                yield from rules(inner)

        self.assertEqual(len(LISTING), 12)
        for tool in LISTING:
            self.assertIs(tool["annotations"]["destructiveHint"], False)
            for rule in rules(tool["inputSchema"]):
                self.assertLessEqual(rule.get("maxLength", 0), 200, tool["name"])
                self.assertTrue(rule["type"] != "object" or rule["properties"], tool["name"])
        keys = self.start(self.create())
        self.assertEqual(self.refused("apply_moves", **keys, sequence=" " * 100_001), MALFORMED)

    def test_the_rules(self):
        rules = self.ok("get_rules")
        self.assertEqual(rules["difficulties"], ["easy", "medium", "hard", "extra_hard"])
        self.assertEqual([league["id"] for league in rules["leagues"]], ["sprint", "live"])
        self.assertEqual((rules["versions"]["schema"], rules["maximum_size"]), ("2.1.0", 7))
        self.assertEqual(
            [f["id"] for f in self.ok("list_formats", league="live")["formats"]], ["live"]
        )

    def test_a_difficulty_sets_the_scramble_and_has_a_board_of_its_own(self):
        for difficulty, length in [("easy", 15), ("medium", 20), ("hard", 30), (None, 40)]:
            result = self.sprint(size=4, difficulty=difficulty)
            self.assertEqual(result["scramble"], cube.scramble(result["seed"], 4, length))
            match = self.ok("get_match", match_id=result["match_id"])["match"]
            self.assertEqual(
                {each["difficulty"] for each in [result, match, *match["runs"]]}, {difficulty}
            )
            self.assertEqual(match["participants"][0]["display_name"], "Ann")
        attempts = [self.board(size=4, difficulty=each)[0]["attempts"] for each in (None, "easy")]
        self.assertEqual(attempts, [4, 1])

    def test_extra_hard_is_the_superflip_a_move_at_a_time(self):
        for wrong in [{"league": "sprint", "size": 3}, {"league": "live", "size": 4}]:
            self.assertEqual(
                self.refused("create_match", **wrong, difficulty="extra_hard"), MALFORMED
            )
        match = self.create(difficulty="extra_hard", limits={"tool_calls": 1000})
        started = self.ok("start_run", **entry(match))
        self.assertEqual(started["limits"], {"time_ms": 1_800_000, "moves": 20, "tool_calls": 21})
        flipped = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB"
        self.assertEqual(stickers(started["run"]["state"]), flipped)
        keys = keys_of(started)
        for move in self.solution(keys).split():
            run = self.ok("apply_moves", **keys, sequence=move)["run"]
        self.assertEqual((run["failure"], run["tool_call_count"]), ("solved", 21))
        keys = self.start(self.create(difficulty="extra_hard"))
        self.assertEqual(self.refused("apply_moves", **keys, sequence="R U"), MALFORMED)
        self.assertEqual(self.ok("get_run", **keys)["run"]["move_count"], 0)

    def test_a_result_and_its_row(self):
        claims = {"display_name": "M", "model_id": "m" * 160, "reasoning_effort": None}
        match = self.create(caller=RUNNER, ranked=True)
        keys = keys_of(self.ok("start_run", RUNNER, **entry(match) | {"metadata": claims}))
        self.ok("get_run", RUNNER, **keys)
        self.wait(40)
        self.ok("apply_moves", RUNNER, **keys, sequence="R")
        self.wait(2)
        result = self.ok("apply_moves", RUNNER, **keys, sequence="U Q F")["result"]
        names = ["classification", "submitter_identity", "runner_identity", "time_to_first_move_ms"]
        self.assertEqual([result[name] for name in names], ["ranked", "rita", "rita", 40])
        self.assertEqual(
            [list(attempt.values()) for attempt in result["attempts"]],
            [[3, "R", ["R"], [], None], [4, "U Q F", ["U"], ["Q", "F"], "invalid_notation"]],
        )
        self.assertEqual(
            [call["outcome"] for call in result["timeline"]], [*["ok"] * 3, "invalid_notation"]
        )
        self.assertEqual(result["timeline"][3]["received_at"], result["finished_at"])
        [row] = self.board("live", "verified")
        self.assertEqual((row["competitor"], row["model_id"]), ("M", claims["model_id"]))
        classes = [self.sprint(warmup=warmup)["classification"] for warmup in (False, True)]
        self.assertEqual(classes, ["community", "practice"])

    def test_event_hashes_chain_a_matchs_results_and_show_a_gap(self):
        match = self.create(trial_count=3)
        for trial in range(3):
            keys = self.start(match, trial=trial)
            self.ok("extend_timeout", **keys, additional_time_ms=1)
            self.ok("abandon_run", **keys)
        export = self.ok("get_results", match_id=match["match_id"])
        link = match["match_id"]
        for result in export["results"]:
            ending = {name: result[name] for name in ("run_id", "failure", "elapsed_ms")}
            for event in [*result["calls"], ending]:
                link = hashlib.sha256(link.encode() + canonical(event)).hexdigest()
            self.assertEqual(result["event_hash"], link)
        first, second, third = export["results"]
        for results, gaps in [([third, first, second], []), ([first, third], [match["match_id"]])]:
            text = json.dumps(export | {"results": results})
            check = Check(io.StringIO(text), self.data.key.public_key)
            self.assertEqual((list(check), check.matches_with_gaps), ([], gaps))
