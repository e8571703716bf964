"""A stand-in for a chat endpoint, which refuses what the strictest real ones do.

Run by itself, it serves models of known skill while a command runs, at OPENAI_BASE_URL. A model
whose name ends in 90 gets each move right 90 times in 100, and so solves 0.9^N of depth N.
"""

import argparse
import http.server
import json
import os
import random
import re
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from solver.arena.entrants.entrant import stickers
from solver.arena.solving import par
from solver.library import Solver


def server(respond, port=0):
    """On loopback. `respond(request, headers)` gives a message, or a status, body and headers."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path != "/v1/chat/completions":
                answer = 404, "no such address", {}
            elif fault := next(faults(request), None):
                answer = 400, json.dumps({"error": {"message": fault}}), {}
            else:
                answer = respond(request, self.headers)
            status, body, headers = completion(answer) if isinstance(answer, dict) else answer
            self.send_response(status)
            usual = {"Content-Type": "application/json", "Content-Length": len(body.encode())}
            for name, value in (usual | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    class Server(http.server.ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_):
            pass  # some tests hang up on it

    return Server(("127.0.0.1", port), Handler)


def completion(message, usage=(100, 10)):
    choice = {"message": {"role": "assistant"} | message, "finish_reason": "stop"}
    counts = dict(zip(("prompt_tokens", "completion_tokens"), usage, strict=False))
    return 200, json.dumps({"choices": [choice], "usage": counts}), {}


def faults(request):
    for tool in request.get("tools", []):
        properties = tool["function"].get("parameters", {}).get("properties")
        if not properties:
            yield "a tool needs properties (Gemini)"
        elif any(rule.get("maxLength", 0) > 1000 for rule in properties.values()):
            yield "the grammar has too many repetitions (llama.cpp)"
    unanswered = []
    for message in request["messages"]:
        if message["role"] == "tool":
            if not unanswered or message.get("tool_call_id") != unanswered.pop(0):
                yield "a tool's reply must name the call that it answers"
        elif unanswered:
            yield "a tool call has no reply"
        if message["role"] == "assistant":
            calls = message.get("tool_calls")
            if calls == [] or not (calls or str(message.get("content") or "").strip()):
                yield "an assistant's turn needs content or tool calls (Mistral)"
            unanswered = [call.get("id") for call in calls or []]
            if len(set(unanswered)) < len(unanswered):
                yield "two tool calls have one id"
            for call in calls or []:
                yield from _faults_of_call(call)


def _faults_of_call(call):
    if call.get("type") != "function" or not re.fullmatch(r"[a-zA-Z0-9]{9}", call.get("id") or ""):
        yield "a tool call needs its type, and an id of nine letters or digits (Mistral)"
    try:
        json.loads(call["function"]["arguments"])
    except (ValueError, TypeError):
        yield "a tool call's arguments must be JSON text"


def skilled_models():
    """A `respond` that reads the cube from the prompt, and follows par until its first slip."""
    asked, turn, reader = Counter(), threading.Lock(), Solver()

    def respond(request, _):
        name, question = request["model"], request["messages"][1]["content"]
        if not (skill := re.search(r"\d+$", name)) or not isinstance(question, str):
            return 404, "a model's name ends in its skill, as in model-90; none sees pictures", {}
        tools = request.get("tools")
        if len(request["messages"]) > 2:
            return _calling("cubebench_abandon_run", {})
        state = stickers(json.loads(question)) if tools else reader.check(question.split("\n\n")[1])
        with turn:
            asked[name, state] += 1
            draw = random.Random(f"{name} {state} {asked[name, state]}").random
            moves = par.of_state(state).moves.split()
        slip = next((n for n in range(len(moves)) if 100 * draw() >= int(skill[0])), len(moves))
        answer = " ".join(moves[:slip])
        if tools:
            return _calling(tools[0]["function"]["name"], {"sequence": answer})
        said = {
            "content": f"<answer>{answer}</answer>",
            "reasoning_content": f"I see {slip} moves.",
        }
        return completion(said, (len(question), 10 + slip))

    return respond


def _calling(name, arguments):
    return {"tool_calls": [{"function": {"name": name, "arguments": json.dumps(arguments)}}]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8431, help="default: 8431; 0: any")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    if not args.command:
        parser.error("give a command, such as: python3 -m solver.arena eval --model model-90")
    with server(skilled_models(), args.port) as endpoint:
        threading.Thread(target=endpoint.serve_forever, daemon=True).start()
        usual = {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{endpoint.server_port}/v1",
            "OPENAI_API_KEY": "",
        }
        return subprocess.call(args.command, env=os.environ | usual)


if __name__ == "__main__":
    sys.exit(main())
