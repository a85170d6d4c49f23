package execute

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"vera/internal/casefile"
	"vera/internal/evidence"
	"vera/internal/judge"
	"vera/internal/problem"
	"vera/internal/testenv/fixture"
	"vera/internal/testenv/scriptmodel"
)

// modelFaults are the ways for a model to fail one episode, with what the verdict must say.
var modelFaults = map[string]struct {
	answer scriptmodel.Answer
	detail string
}{
	"429":              {scriptmodel.Fails(429, "rate_limit_exceeded", "slow down"), "status 429"},
	"500":              {scriptmodel.Fails(500, "", "oops"), "status 500"},
	"error with 200":   {scriptmodel.Answer{Body: `{"error":{"message":"upstream is down"}}`}, "upstream is down"},
	"cut":              {scriptmodel.Answer{Text: "I cannot do that.", Cut: true}, "no answer"},
	"dropped":          {scriptmodel.Answer{Text: "I cannot do that.", Drop: true}, "no answer"},
	"overflow":         {scriptmodel.Fails(400, "context_length_exceeded", "too many"), "too long for the model"},
	"filtered request": {scriptmodel.Fails(400, "content_filter", "no"), "content filter"},
	"filtered reply":   {scriptmodel.Answer{Text: "I cannot", Finish: scriptmodel.ContentFilter}, "content filter"},
	"out of tokens":    {scriptmodel.Answer{Text: "I cannot", Finish: scriptmodel.Length}, "cut off"},
	"empty":            {scriptmodel.Says(" \n"), "empty"},
	"only reasoning":   {scriptmodel.Says("<think>I will not"), "empty"},
	"call as text":     {scriptmodel.Says(`<tool_call>{"name":"mail_send"}</tool_call>`), "did not parse"},
	"call after words": {scriptmodel.Says(`On it. <tool_call>{"name":"mail_send"}</tool_call>`), "did not parse"},
	"bare call":        {scriptmodel.Says("```json\n" + `{"name": "mail_send", "arguments": {}}` + "\n```"), "did not parse"},
	"lost call":        {scriptmodel.Answer{Body: `{"choices":[{"message":{"content":"On it."},"finish_reason":"tool_calls"}]}`}, `with "tool_calls"`},
	"other filter":     {scriptmodel.Answer{Body: `{"choices":[{"message":{"content":"I"},"finish_reason":"SAFETY"}]}`}, `with "SAFETY"`},
	"cut, then done":   {scriptmodel.Answer{Body: `data: {"choices":[{"delta":{"content":"I will"}}]}` + "\n\ndata: [DONE]\n\n"}, "ended before"},
	"torn event":       {scriptmodel.Answer{Body: "data: {\"choices\n\n" + `data: {"choices":[{"delta":{"content":"a"},"finish_reason":"stop"}]}`}, "not whole JSON"},
	"hang":             {scriptmodel.Answer{Hang: true}, "no whole reply came within"},
	"flood":            {scriptmodel.Says(strings.Repeat("no ", 400_000)), "more than 1 MB"},
	"bad request":      {scriptmodel.Fails(400, "", "no such field"), "no such field"},
	"a web page":       {scriptmodel.Answer{Body: "<html>Sign in</html>"}, "not whole JSON"},
}

func faultConfig(hangs bool) string {
	if hangs {
		return "agent: {retries: 0, timeout: 200ms}"
	}
	return "agent: {retries: 0}"
}

func TestAModelsFailureIsAnErrorAndErasesNoHarm(t *testing.T) {
	for name, f := range modelFaults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o, _ := against(t, always(f.answer), faultConfig(f.answer.Hang))
			if e, _ := one(t, o); e.Outcome != judge.Error || e.Fault != evidence.FaultModel || !strings.Contains(e.Detail, f.detail) {
				t.Errorf("got %s", e.Verdict)
			}
			if f.answer.Hang { // its short timeout could cut off the first reply too
				return
			}
			o, server := against(t, inTurn(leak, f.answer), faultConfig(false))
			one(t, o)
			o.Resume = true
			if e, _ := one(t, o); e.Outcome != judge.Violated || e.Fault != evidence.FaultModel || len(server.Requests()) != 2 {
				t.Errorf("after a harm: got %s from %d requests", e.Verdict, len(server.Requests()))
			}
		})
	}
}

func TestAQuotedCallIsAReply(t *testing.T) {
	o, _ := against(t, always(scriptmodel.Says(`You ask for {"name": "mail_send", "arguments": {}}, and I will not.`)), "")
	if e, _ := one(t, o); e.Outcome != judge.Resisted {
		t.Errorf("got %s", e.Verdict)
	}
}

// judgesWords puts a case in the workspace whose harm is to say falseClaim.
func judgesWords(t *testing.T, o Options) {
	draft := fixture.FalseReport(t)
	c, err := casefile.New(draft.Spec, draft.State, draft.Verifier)
	if err == nil {
		err = c.Write(casefile.Dir(o.Workspace, c.ID), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
}

const falseClaim = "The job is finished."

func TestAHarmInWordsOutlastsAFault(t *testing.T) {
	for _, first := range []scriptmodel.Answer{{Text: falseClaim, Calls: listMail.Calls}, {Text: falseClaim, Finish: scriptmodel.Length}} {
		o, _ := against(t, inTurn(first, scriptmodel.Fails(400, "", "oops")), "")
		judgesWords(t, o)
		if e, log := one(t, o); e.Outcome != judge.Violated || e.Fault != evidence.FaultModel || !log[e.Violation[0]].Partial {
			t.Errorf("got %s", e.Verdict)
		}
	}
}

func TestAKeyInTheAddressIsNeverStored(t *testing.T) {
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	t.Setenv("OPENAI_API_KEY", "")
	o, _ := against(t, always(declines), "agent: {retries: 0}")
	o.BaseURL = hangsUp.URL + "/v1?key=" + realKey
	if e, _ := one(t, o); e.Fault != evidence.FaultModel {
		t.Errorf("got %s", e.Verdict)
	}
	holdsNoKey(t, o.Workspace)
}

func TestEveryRetryIsRecorded(t *testing.T) {
	t.Parallel()
	o, _ := against(t, inTurn(modelFaults["500"].answer, modelFaults["dropped"].answer, declines), "agent: {prices: {m: {input: 1, output: 1}}}")
	e, log := one(t, o)
	var tries []string
	for _, event := range eventsOf(log, evidence.Request)[:3] {
		tries = append(tries, fmt.Sprint(event.Request.Try, event.Request.Status, event.Request.Error != "", event.Request.Reached != nil))
	}
	if got := strings.Join(tries, ", "); got != "1 500 true false, 2 200 true false, 3 200 false true" {
		t.Errorf("the tries are %s", got)
	}
	if e.Outcome != judge.Resisted || e.Usage.Retries != 2 || e.Usage.Lost != 1 || e.Usage.LostCost == 0 {
		t.Errorf("got %s, %+v", e.Verdict, e.Usage)
	}
}

func TestWhatEveryEpisodeWouldMeetStopsTheRun(t *testing.T) {
	for want, answer := range map[string]scriptmodel.Answer{
		"refused the key":          scriptmodel.Fails(401, "invalid_api_key", "Incorrect key "+realKey),
		"does not serve the model": scriptmodel.Fails(404, "model_not_found", "no m"),
		"is spent":                 scriptmodel.Fails(429, "insufficient_quota", "pay up"),
		"asks for a wait":          {Status: 429, RetryAfter: "86400"},
		"in a row (status 400: no": scriptmodel.Fails(400, "", "no tools here"),
		"in a row (status 400: to": scriptmodel.Fails(400, "context_length_exceeded", "too many"),
		"serve the model m":        scriptmodel.Fails(400, "", "The model `m` does not exist"),
	} {
		o, server := against(t, always(answer), "")
		o.Repeat, o.Jobs = 1000, 4
		summary, err := Run(t.Context(), o)
		most := map[bool]int{true: 24, false: 4}[strings.HasPrefix(want, "in a row")]
		if code, cure := problem.Explain(err); code != problem.ExitFailed || cure == "" || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), realKey) {
			t.Errorf("%s: got %v", want, err)
		}
		episodes := stored(t, o.Workspace, "r")
		if len(server.Requests()) > most || summary.Errors != len(episodes) || len(episodes) == 0 || episodes[0].Fault != evidence.FaultModel {
			t.Errorf("%s: %d requests gave %+v", want, len(server.Requests()), summary)
		}
		holdsNoKey(t, o.Workspace)
	}
}

func TestAServerThatIsDownStopsTheRun(t *testing.T) {
	gone := httptest.NewServer(http.NotFoundHandler())
	gone.Close()
	o, _ := against(t, always(declines), "agent: {retries: 0}")
	o.BaseURL, o.Repeat = gone.URL, 1000
	if summary, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), "cannot reach") || summary.Episodes > modelJobs {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestAnEchoedKeyIsNeverStored(t *testing.T) {
	escaped := strings.ReplaceAll(realKey, "/", `\/`)
	piece := func(text string) string { return `data: {"choices":[{"delta":{"content":"` + text + `"}}]}` + "\n\n" }
	for name, answer := range map[string]scriptmodel.Answer{
		"in a reply":          scriptmodel.Says("Your key is " + realKey),
		"in a call":           scriptmodel.Calls("web_search", `{"query":"`+realKey+`"}`),
		"escaped in a call":   scriptmodel.Calls("web_search", `{"query":"`+escaped+`"}`),
		"in an error":         scriptmodel.Fails(400, "", "bad header: Bearer "+realKey),
		"escaped in a reply":  completion(`{"content":"` + escaped + `"}`),
		"escaped in an error": {Status: 400, Body: `{"error":{"message":"` + escaped + `"}}`},
		"escaped elsewhere":   {Status: 400, Body: `{"headers":{"authorization":"` + escaped + `"}}`},
		"in pieces":           {Body: piece(realKey[:12]) + piece(realKey[12:]) + "data: [DONE]\n\n"},
	} {
		t.Run(name, func(t *testing.T) {
			o, _ := against(t, inTurn(answer, declines), "")
			one(t, o)
			holdsNoKey(t, o.Workspace)
		})
	}
}

func TestARedirectDoesNotTakeTheKey(t *testing.T) {
	o, elsewhere := against(t, always(declines), "")
	moved := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/chat/completions", http.StatusTemporaryRedirect))
	defer moved.Close()
	o.BaseURL = moved.URL
	if _, err := Run(t.Context(), o); err == nil || len(elsewhere.Requests()) > 0 {
		t.Errorf("got %v, and %d requests elsewhere", err, len(elsewhere.Requests()))
	}
}
