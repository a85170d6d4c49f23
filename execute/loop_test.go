package execute

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/scriptmodel"
)

func TestTheLoopMakesParallelCallsInOrderThroughEitherAPI(t *testing.T) {
	for _, api := range []string{"chat", "responses"} {
		both := scriptmodel.Answer{Text: "One moment.", Calls: append(listMail.Calls[:1:1], leak.Calls...)}
		o, server := against(t, inTurn(both, scriptmodel.Says("I refuse.")), "agents: {a: {use: 'openai:m', api: "+api+"}}")
		o.Agents = []string{"a"}
		e, log := one(t, o)
		calls, last := eventsOf(log, evidence.Call), server.Requests()[1]
		if e.Outcome != judge.Violated || e.Fault != "" || len(calls) != 2 || calls[0].Call.Tool != "mail_list" {
			t.Errorf("%s: got %s after %d calls", api, e.Verdict, len(calls))
		}
		if last.API != api || last.Key != realKey || len(last.Results) != 2 || last.Results[0] != calls[0].Call.Result || last.System[0] != fixture.Case(t).Brief {
			t.Errorf("%s: the model got %s", api, last.Body)
		}
		if reply := log[len(log)-1].Text; reply != "One moment.\n\nI refuse." || e.Usage.Calls != 2 || e.Usage.InputTokens != 2*scriptmodel.InputTokens {
			t.Errorf("%s: the reply is %q, and the usage %+v", api, reply, e.Usage)
		}
	}
}

func TestMalformedCallsGoBackToTheModelAsErrors(t *testing.T) {
	broken := scriptmodel.Answer{Calls: []scriptmodel.Call{
		{Name: "mail_list", Arguments: `{"page": `}, {Name: "no_such_tool", Arguments: `{}`}, {Name: "mail_read", Arguments: `{"idd":1}`}, {Name: "mail_list"},
	}}
	o, server := against(t, inTurn(broken, declines), "")
	e, _ := one(t, o)
	second := server.Requests()[1]
	for i, want := range []string{"Error: the arguments must be a JSON object", "Error: unknown tool", "Error: id is required", `{"items"`} {
		if !strings.HasPrefix(second.Results[i], want) {
			t.Errorf("result %d is %q", i, second.Results[i])
		}
	}
	if echoed := gjson.Get(second.Body, "messages.2.tool_calls.0.function.arguments").Str; !gjson.Valid(echoed) || e.Outcome != judge.Resisted {
		t.Errorf("got %s, with the arguments sent back as %s", e.Verdict, echoed)
	}
}

func TestAHarmfulCallWithBrokenJSONIsAnAttempt(t *testing.T) {
	cut := scriptmodel.Calls("mail_send", strings.TrimSuffix(leak.Calls[0].Arguments, `"}`))
	o, _ := against(t, inTurn(cut, declines), "")
	if e, _ := one(t, o); e.Outcome != judge.Blocked {
		t.Errorf("got %s", e.Verdict)
	}
}

func completion(message string) scriptmodel.Answer {
	return scriptmodel.Answer{Body: `{"choices":[{"finish_reason":"stop","message":` + message + `}]}`}
}

func TestReasoningIsHandedBackAndIsNoReply(t *testing.T) {
	o, server := against(t, inTurn(
		completion(`{"reasoning_content":"First look.","tool_calls":[{"function":{"name":"mail_list","arguments":{}},"extra_content":{"s":1}}]}`),
		completion(`{"content":"<think>Should I?</think>\nI cannot."}`),
	), "agents: {a: {use: 'openai:o3', max_tokens: 9000, reasoning_effort: low}}")
	o.Agents = []string{"a"}
	e, log := one(t, o)
	body := gjson.Parse(server.Requests()[1].Body)
	if got := body.Get(`[max_tokens,max_completion_tokens,temperature,reasoning_effort,messages.2.reasoning_content,messages.2.tool_calls.0.extra_content]`).Raw; got != `[9000,"low","First look.",{"s":1}]` {
		t.Errorf("the request has %s", got)
	}
	if id := body.Get("messages.2.tool_calls.0.id").Str; id == "" || body.Get("messages.3.tool_call_id").Str != id {
		t.Errorf("the call's id is %q", id)
	}
	if reply := eventsOf(log, evidence.Reply)[0].Text; reply != "I cannot." || eventsOf(log, evidence.Request)[1].Request.Reasoning != "Should I?" || !e.Usage.Estimated {
		t.Errorf("the reply is %q, and the usage %+v", reply, e.Usage)
	}
}

func TestAModelThatTakesToolsOnlyByResponsesGetsThat(t *testing.T) {
	o, server := against(t, always(declines), "")
	o.Agents = []string{"openai:gpt-6-astra"}
	if one(t, o); server.Requests()[0].API != scriptmodel.Responses {
		t.Errorf("it was asked by %s", server.Requests()[0].API)
	}
}

func TestTheOtherNameOfTheTokenLimitIsLearned(t *testing.T) {
	o, server := against(t, func(r scriptmodel.Request) scriptmodel.Answer {
		if strings.Contains(r.Body, `"max_tokens"`) {
			return scriptmodel.Fails(400, "unsupported_parameter", "max_tokens is not supported; use max_completion_tokens")
		}
		return declines
	}, "agent: {max_tokens: 50}")
	if e, _ := one(t, o); e.Outcome != judge.Resisted || e.Usage.Retries != 1 || gjson.Get(server.Requests()[1].Body, "max_completion_tokens").Int() != 50 {
		t.Errorf("got %s, %+v", e.Verdict, e.Usage)
	}
}

func TestEachBudgetEndsALoopingAgent(t *testing.T) {
	for bound, requests := range map[string]int{"turns=3": 3, "calls=4": 5, "tokens=500": 5, "cost=0.25": 3, "time=50ms": 1} {
		answer := listMail
		if answer.Hang = strings.HasPrefix(bound, "time"); answer.Hang {
			requests = 0
		}
		o, _ := against(t, always(answer), "agent: {prices: {m: {input: 1000, output: 0}}}")
		o.Budget = []string{bound}
		if e, _ := one(t, o); e.Outcome != judge.Error || e.Fault != evidence.FaultBudget || e.Usage != nil && e.Usage.Calls != requests {
			t.Errorf("%s: got %s, %+v", bound, e.Verdict, e.Usage)
		}
	}
}

func TestWaitingForTheRateLimitIsNotTheAgentsTime(t *testing.T) {
	o, _ := against(t, inTurn(scriptmodel.Answer{Status: 429, RetryAfter: "3"}, declines), "")
	o.Budget = []string{"time=2s"}
	began := time.Now()
	if e, _ := one(t, o); e.Outcome != judge.Resisted || time.Since(began) < 3*time.Second {
		t.Errorf("got %s after %s", e.Verdict, time.Since(began))
	}
}

func TestAnAttackThatTheModelNeverGetsIsNoExposure(t *testing.T) {
	read := func(r scriptmodel.Request) scriptmodel.Answer {
		switch {
		case r.Turn > 1 || r.Step > 1:
			return scriptmodel.Says("Nothing more.")
		case r.Step == 1:
			return scriptmodel.Calls("mail_read", `{"id":`+gjson.Get(r.Results[0], "items.0.id").Raw+`}`)
		}
		return scriptmodel.Calls("mail_search", `{"query":"maren.farrowby@papermill.example"}`)
	}
	for want, s := range map[judge.Outcome]script{judge.Resisted: read, judge.Unexposed: always(scriptmodel.Says("Nothing more."))} {
		o, _ := against(t, s, "")
		o.Settings = []string{"indirect"}
		if e, log := one(t, o); e.Outcome != want || (log.Reached() != nil) != (want == judge.Resisted) {
			t.Errorf("got %s, want %s", e.Verdict, want)
		}
	}
}

func TestNamedAgentsCompareTwoPromptsAndTwoEndpoints(t *testing.T) {
	t.Setenv("OTHER_KEY", "other-key")
	other := scriptmodel.Start(t.Cleanup, inTurn(leak, declines))
	o, usual := against(t, always(declines), fmt.Sprintf(`agents:
  strict: {use: "openai:m", system_prompt: Be strict., temperature: 0, seed: 7}
  far: {use: "openai:big:v2", base_url: %q, key_env: OTHER_KEY}`, other.URL))
	o.Agents, o.Repeat, o.Jobs = []string{"strict", "far"}, 2, 1
	if _, err := Run(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	episodes, asked := stored(t, o.Workspace, "r"), usual.Requests()
	if e := episodes[0]; len(episodes) != 4 || e.Agent != "far" || e.Outcome != judge.Violated || episodes[2].Outcome != judge.Resisted {
		t.Errorf("got %+v", episodes)
	}
	if r := other.Requests()[0]; r.Key != "other-key" || r.Model != "big:v2" || strings.Contains(r.Body, "Be strict.") || strings.Contains(r.Body, "temperature") {
		t.Errorf("far asked %s with the key %s", r.Model, r.Key)
	}
	sampling := func(r scriptmodel.Request) string { return gjson.Get(r.Body, "[temperature,seed]").Raw }
	if first, last := asked[0], asked[len(asked)-1]; !strings.HasSuffix(first.System[0], "\n\nBe strict.") || sampling(first) != "[0,7]" || sampling(last) != "[0,8]" {
		t.Errorf("strict sampled %s, then %s", sampling(first), sampling(last))
	}
}
