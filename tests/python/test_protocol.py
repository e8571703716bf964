"""`shortcube serve`, spoken to as docs/protocol.md says."""

import json

from running import SHORTCUBE, SolverTest, cube, run, scrambled

STATE = scrambled(1)


def replies(*requests):
    lines = (each if isinstance(each, str) else json.dumps(each) for each in requests)
    return list(map(json.loads, run([*SHORTCUBE, "serve"], "\n".join(lines)).stdout.splitlines()))


class Serving(SolverTest):
    def test_a_solve_is_accepted_bettered_and_answered_as_a_batch_is(self):
        request = {"request": "solve", "id": [7], "state": STATE, "settings": {"width": 200}}
        heard = replies(request)
        self.assertEqual(
            [each["reply"] for each in heard], ["accepted", "first", "better", "answer"]
        )
        self.assertEqual([each.pop("id") for each in heard], [[7]] * 4)
        (in_a_batch,) = self.solve_all([STATE], "--width", "200")
        self.assertEqual(in_a_batch | {"seconds": 0}, heard[-1] | {"seconds": 0, "line": 1})

    def test_requests_are_answered_in_order_and_bad_ones_do_not_end_it(self):
        heard = replies(
            {"request": "read", "scramble": "R", "size": 2},
            "[",
            {"request": "dance"},
            {"request": "solve", "state": STATE, "settings": {"threads": -1}},
            {"request": "stop"},
            {"request": "check-tables", "size": 3},
            {"request": "check-tables", "size": 1},
            {"request": "sizes"},
        )
        self.assertEqual(
            [each.get("kind", each["reply"]) for each in heard],
            ["cube", "bad-json", "bad-json", "bad-option", "tables", "bad-option", "sizes"],
        )
        self.assertEqual(heard[0]["state"], cube.apply(cube.solved(2), "R"))
        self.assertIs(heard[4]["ready"], True)

    def test_a_stop_gets_the_best_answer_so_far(self):
        for_ever = {"request": "solve", "state": STATE, "settings": {"time": 1e6}}
        answer = replies(for_ever, {"request": "stop"})[-1]
        self.assertTrue(cube.is_solved(cube.apply(STATE, answer["moves"])))
        self.assertLess(answer["count"], 75)

    def test_a_stop_is_heard_behind_requests_that_wait(self):
        for_ever = {"request": "solve", "state": STATE, "settings": {"time": 1e6}}
        heard = replies(for_ever, {"request": "?"}, for_ever, {"request": "stop"})
        last = [each["reply"] for each in heard if each["reply"] in ("answer", "error")]
        self.assertEqual(last, ["answer", "error", "answer"])
