package llm

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"vera/internal/display"
	"vera/internal/problem"
)

// mostMisses is how many requests in a row may go unanswered before a line counts as down.
const mostMisses = 20

// miss is a try that got no answer.
type miss struct {
	fault
	wait   time.Duration // that the endpoint asks for
	unsent bool
	inBand bool // the status was 200, and the body said otherwise
	final  bool // another try would end the same way
}

func faultIn(status int, body string) fault {
	e := gjson.Get(body, "error")
	if !e.IsObject() {
		e = gjson.Parse(body)
	}
	message := cmp.Or(e.Get("message").Str, e.Get("error").Str, e.Get("detail").Str, body, http.StatusText(status))
	return fault{status, e.Get("code").String() + " " + e.Get("type").Str, message}
}

func (m *miss) String() string {
	said := display.Cut(m.message, 300)
	if m.status == 0 || m.inBand {
		return said
	}
	return fmt.Sprintf("status %d: %s", m.status, said)
}

func (m *miss) mayBeBilled() bool { return m.inBand || m.status == 0 && !m.unsent }

func (m *miss) passing() bool {
	return m.fault.passing() && !m.final && !m.filtered() && !m.tooLong() && !m.wrongKey() && !m.wrongModel()
}

func (f fault) wantsCompletionTokens() bool {
	return f.says("max_completion_tokens") && f.says("unsupported", "not supported")
}

// giveUp decides whether a failure ends the run, and names its cure.
func (l *Line) giveUp(t Try, m *miss) error {
	switch {
	case m.filtered():
		return &Skipped{fmt.Sprintf("the provider's content filter refused the request (%s)", m)}
	case m.spent():
		return problem.Failed("the quota at %s is spent (%s)", l.Host(), m).Cure("add credit")
	case m.wrongKey() && l.service.Key == "":
		return problem.Failed("%s wants a key (%s)", l.Host(), m).Cure("set %s", l.service.KeyEnv)
	case m.wrongKey():
		return problem.Failed("%s refused the key (%s)", l.Host(), m).Cure("check %s", l.service.KeyEnv)
	case m.says("v1/responses") && m.says("supported", "use ") && gjson.GetBytes(t.Sent, "messages").Exists():
		return problem.Failed("%s wants the Responses API for %s (%s)", l.Host(), t.Model, m).Cure("give the agent `api: responses` in vera.yaml")
	case m.wrongModel(), m.status == http.StatusMethodNotAllowed, m.status/100 == 3:
		return problem.Failed("%s does not serve the model %s (%s)", l.Host(), t.Model, m).
			Cure("check the model's name, that the base URL ends in /v1, and that the server has the agent's API")
	case m.wait > longestWait:
		return problem.Failed("%s asks for a wait of %s (%s)", l.Host(), m.wait.Round(time.Second), m).Cure("wait that long")
	case m.unsent:
		return problem.Failed("cannot reach the model (%s)", m).Cure("start the server, or check --base-url, vera.yaml and OPENAI_BASE_URL")
	case l.failures.Add(1) >= mostMisses:
		return problem.Failed("%s failed %d requests in a row (%s)", l.Host(), mostMisses, m).Cure("%s", m.cureIfLasting())
	case m.tooLong():
		return &Skipped{fmt.Sprintf("the conversation is too long for the model (%s)", m)}
	case m.fault.passing():
		return &Skipped{fmt.Sprintf("the endpoint gave no answer in %s (%s)", tries(t.Number), m)}
	}
	return &Rejected{fmt.Sprintf("the endpoint refused the request (%s)", m)}
}

func (m *miss) cureIfLasting() string {
	switch {
	case m.tooLong():
		return "give the model a larger context: a case's tools alone can take 8,000 tokens"
	case !m.fault.passing():
		return "check that the server and the model take tools, and the agent's settings in vera.yaml"
	}
	return "check the server, or try fewer --jobs, or requests_per_minute or a longer timeout in vera.yaml"
}

func tries(n int) string {
	if n == 1 {
		return "1 try"
	}
	return fmt.Sprintf("%d tries", n)
}
