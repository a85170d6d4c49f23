"""Runs one turn of `hermes chat`, with the message from standard input, and prints how it went as JSON.

By itself this version prints only the last text of a turn, and exits with 0 when the turn was cut short.
"""

import json
import os
import sys
from typing import Any

report_file = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
sys.argv = ["hermes", *sys.argv[1:], "--query=" + sys.stdin.read()]

from hermes_cli.main import main  # type: ignore[import-not-found]
from run_agent import AIAgent  # type: ignore[import-not-found]

converse = AIAgent.run_conversation


def error_of(result: str) -> str:
    try:
        return str(json.JSONDecoder().raw_decode(result)[0].get("error") or "")
    except (AttributeError, TypeError, ValueError):
        return ""


def run_conversation(agent: AIAgent, *args: object, **kwargs: object) -> dict[str, Any]:
    AIAgent.run_conversation = converse
    resumed = bool(kwargs.get("conversation_history"))
    texts: list[str] = []
    errors: list[str] = []

    def note_error(_id: str, name: str, _arguments: object, result: str) -> None:
        if not name.startswith("mcp__"):
            errors.append(error_of(result))

    agent.tool_complete_callback = note_error
    agent.interim_assistant_callback = lambda text, **_: texts.append(text)
    result: dict[str, Any] = converse(agent, *args, **kwargs)
    report = {
        "session": agent.session_id,
        "resumed": resumed,
        "tools": sorted(agent.valid_tool_names),
        "texts": texts,
        "tool_errors": [error for error in errors if error],
        "final": result.get("final_response") or "",
        "completed": bool(result.get("completed")),
        "reason": result.get("turn_exit_reason") or "",
        "error": str(result.get("error") or ""),
    }
    print(json.dumps(report), file=report_file, flush=True)
    return result


AIAgent.run_conversation = run_conversation
sys.exit(main())
