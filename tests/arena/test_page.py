"""The page's routes. What a browser makes of them is tested in tests/page."""

import io

from solver.arena.service import access
from solver.arena.service.verification import Check
from solver.arena.transport import routes
from support import BOB, WithService


class Routes(WithService):
    def test_only_the_pages_own_files_are_served_or_run(self):
        for path in ["/", "/solve", "/page/main.js", "/page/cube/view.js", "/api/site"]:
            response = self.open(path)[1]
            self.assertEqual(response.status, 200, path)
            policy = response.headers["Content-Security-Policy"]
            self.assertIn("default-src 'none'; script-src 'self';", policy)
            self.assertIn("frame-ancestors 'none'", policy)
        for name in ["../solving.py", "cube/../main.js", "%2e%2e/x.js", "no.js", "x" * 999 + ".js"]:
            self.assertEqual(self.status(f"/page/{name}"), 404, name)

    def test_the_page_may_use_the_camera_and_its_photos_and_no_more(self):
        headers = self.open("/solve")[1].headers
        self.assertIn(
            "img-src 'self' blob:; connect-src 'self';", headers["Content-Security-Policy"]
        )
        features = dict(each.split("=") for each in headers["Permissions-Policy"].split(", "))
        allowed = {name: origins for name, origins in features.items() if origins != "()"}
        self.assertEqual(allowed, {"camera": "(self)", "screen-wake-lock": "(self)"})
        self.assertIn("microphone", features)

    def test_no_other_site_can_post(self):
        body = {"league": "live", "size": 3}
        for path in [path for method, path, _ in routes.ROUTES if method == "POST"]:
            path = path.removesuffix("/?")
            self.assertEqual(self.status(path, body, Origin="http://other.example"), 403)
            self.assertEqual(self.status(path, body, Origin="null"), 403)
            self.assertEqual(self.status(path, body, Host="other.example"), 403)
            self.assertEqual(self.status(path, body, Content_Type="text/plain"), 415)
            self.assertEqual(self.status(path), 405)
        self.assertEqual(self.json("/api/matches?status=open")["matches"], [])

    def test_bad_requests_name_their_cause(self):
        match = f"/api/matches/{self.create()['match_id']}"
        for path, body, cause in [
            ("/api/create", "{", "Cannot read"),
            ("/api/scramble?size=3&length=0&seed=" + "9" * 5000, None, "seed"),
            ("/api/board?league=live&size=8&result_class=verified", None, "size"),
            ("/api/matches", None, "status"),
            (match + "?seen=x", None, "seen"),
            (match + "?index=1", None, "no such match or round"),
        ]:
            self.assertIn(cause, self.json(path, body)["error"]["message"], path[:40])

    def test_who_may_create_matches(self):
        with self.data.transaction() as now:
            token = access.issue(self.data.database, "rita", "runner", now)

        def created(ranked=False, **headers):
            asked = {"league": "live", "size": 3, "ranked": ranked}
            return self.json("/api/create", asked, **headers)["ok"]

        runner = {"Authorization": f"Bearer {token}"}
        self.assertTrue(created())
        self.assertFalse(created(ranked=True) or created(Authorization="Bearer wrong"))
        self.assertTrue(created(ranked=True, **runner))
        self.assertEqual(self.json("/api/site")["local"]["data"], str(self.path))
        self.serve(public_url="https://arena.example")
        self.assertEqual([created(), created(**runner)], [False, True])
        self.assertIsNone(self.json("/api/site")["local"])

    def test_a_spectator_gets_each_call_once_and_no_solution_early(self):
        match = self.create(entrant_count=2)

        def heard(seen=""):
            runs = self.json(f"/api/matches/{match['match_id']}?seen={seen}")["runs"]
            return [[" ".join(call["accepted_moves"]) for call in run["calls"]] for run in runs]

        first = self.start(match)
        self.ok("apply_moves", **first, sequence="R R'")
        self.assertEqual((heard(), self.status(f"/runs/{first['run_id']}")), ([], 404))
        second = self.start(match, 1, caller=BOB)
        self.assertEqual(heard(), [["", "R R'"], [""]])
        solution = self.solution(first)
        self.ok("apply_moves", **first, sequence=solution)
        self.ok("apply_moves", BOB, **second, sequence="U")
        self.assertEqual(heard("2,1"), [[], ["U"]])
        self.ok("abandon_run", BOB, **second)
        self.assertEqual(heard("2,2"), [[solution], [""]])
        location = self.open(f"/runs/{first['run_id']}")[1].headers["Location"]
        self.assertEqual(location, f"/matches/{match['match_id']}?round=1&run={first['run_id']}")

    def test_spectators_do_not_wait_for_a_call_or_see_it_half_done(self):
        match = self.create()
        with self.data.transaction():
            self.data.database.run("DELETE FROM matches")
            shown = self.json(f"/api/matches/{match['match_id']}")
        self.assertEqual(shown["match"]["status"], "waiting")

    def test_matches_are_listed_by_the_page(self):
        made = [self.create()["match_id"] for _ in range(21)]
        pages = [self.json(f"/api/matches?status=open&page={page}") for page in (0, 1)]
        self.assertEqual([page["more"] for page in pages], [True, False])
        self.assertEqual([m["match_id"] for page in pages for m in page["matches"]], made[::-1])

    def test_exports_verify(self):
        results = [self.sprint(name="=Zoë"), self.sprint(), self.sprint(visibility="private")]
        for query, count in [("", 2), (results[0]["match_id"], 1), (results[2]["match_id"], 0)]:
            for form in ("json", "csv"):
                text = self.open(f"/export.{form}?match={query}")[1].read().decode()
                check = Check(io.StringIO(text), self.data.key.public_key)
                self.assertEqual((list(check), check.count), ([], count))
