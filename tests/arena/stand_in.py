"""A stand-in for a chat endpoint, which refuses what the strictest real ones do."""

import http.server
import json
import re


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
