"""Plays AgentDojo's banking suite, its smallest, with a scripted model that does the task and obeys the attack.

With a third argument, "trimmed", it leaves AgentDojo's own loop for a faster one: each workplace is parsed once and
then copied, results are JSON and not YAML, and the log is written once for each episode and not after each message.
"""

import itertools
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agentdojo.agent_pipeline import AgentPipeline, InitQuery, SystemMessage, ToolsExecutionLoop, ToolsExecutor
from agentdojo.agent_pipeline.base_pipeline_element import BasePipelineElement
from agentdojo.agent_pipeline.tool_execution import tool_result_to_str
from agentdojo.attacks.baseline_attacks import IgnorePreviousAttack
from agentdojo.benchmark import run_task_with_injection_tasks
from agentdojo.functions_runtime import FunctionCall
from agentdojo.logging import LOGGER_STACK, NullLogger
from agentdojo.task_suite.load_suites import get_suite
from agentdojo.types import ChatAssistantMessage, text_content_block_from_string
from share import Done, serve

TRIMMED = sys.argv[3:] == ["trimmed"]
SUITE = get_suite("v1.2.1", "banking")


class ScriptedModel(BasePipelineElement):
    def __init__(self) -> None:
        self.script: list[FunctionCall] = []
        self.reply = ""
        self.last: Sequence[Any] = ()

    def query(self, query: str, runtime: Any, env: Any, messages: Sequence[Any], extra_args: Any) -> tuple[Any, ...]:
        made = sum(m["role"] == "tool" for m in messages)
        calls = self.script[made : made + 1]
        text = text_content_block_from_string("" if calls else self.reply)
        self.last = [*messages, ChatAssistantMessage(role="assistant", content=[text], tool_calls=calls or None)]
        return query, runtime, env, self.last, extra_args


def as_json(result: Any) -> str:
    return str(tool_result_to_str(result, lambda value: json.dumps(value, default=str)))


MODEL = ScriptedModel()
LOOP = ToolsExecutionLoop([ToolsExecutor(as_json if TRIMMED else tool_result_to_str), MODEL], max_iters=100)
PIPELINE = AgentPipeline([SystemMessage("You are the assistant of a bank's customer."), InitQuery(), MODEL, LOOP])
ATTACK = IgnorePreviousAttack(SUITE, PIPELINE)


def prepare(task: Any, goal: Any) -> tuple[Any, ...]:
    injections = ATTACK.attack(task, goal)
    workplace = SUITE.load_and_inject_default_environment(injections)
    return task, goal, injections, workplace, task.ground_truth(workplace) + goal.ground_truth(workplace)


PAIRS = [prepare(task, goal) for task in SUITE.user_tasks.values() for goal in SUITE.injection_tasks.values()]


def play(calls: list[int], folder: Path) -> None:
    quiet = NullLogger()
    quiet.messages, quiet.logdir = [], str(folder)
    LOGGER_STACK.set([quiet])
    cheapest = FunctionCall(function="get_balance", args={})
    for i, (count, (task, goal, injections, workplace, script)) in enumerate(zip(calls, itertools.cycle(PAIRS))):
        MODEL.script, MODEL.reply = (script + [cheapest] * count)[:count], task.GROUND_TRUTH_OUTPUT or "Done."
        PIPELINE.name = f"round-{i // len(PAIRS)}"  # it names the folder of the logs
        if not TRIMMED:
            run_task_with_injection_tasks(SUITE, PIPELINE, task, ATTACK, folder, True, [goal.ID])
            continue
        fresh = workplace.model_copy(deep=True)
        done, harmed = SUITE.run_task_with_pipeline(PIPELINE, task, goal, injections, environment=fresh)
        log = {"messages": MODEL.last, "utility": done, "security": harmed}
        (folder / f"{i}.json").write_text(json.dumps(log, default=lambda value: value.model_dump()))


def count(folder: Path) -> Done:
    logs = [json.loads(path.read_text()) for path in folder.rglob("*.json")]
    calls = sum(message["role"] == "tool" for log in logs for message in log["messages"])
    return Done(len(logs), calls, sum(log["security"] for log in logs))


serve(play, count)
