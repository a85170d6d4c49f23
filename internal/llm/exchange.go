package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"vera/internal/llm/wire"
)

// Anthropic is the base URL of Anthropic's own endpoint.
const Anthropic = "https://api.anthropic.com/v1"

// A body is long for what it says, if it is a stream.
const (
	longestReply  = 32 << 20
	longestAnswer = 1 << 20
)

// NeedsResponses reports whether the library knows the model as one that takes tools only through the Responses API.
func NeedsResponses(model, effort string) bool {
	request := openai.ChatCompletionRequest{Model: model, ReasoningEffort: effort, Tools: []openai.Tool{{Type: openai.ToolTypeFunction}}}
	return errors.Is(openai.NewReasoningValidator().Validate(request), openai.ErrReasoningToolsRequireResponses)
}

// tokenLimit is the limit to put on a reply, or 0 to leave the request as it is. A limit on cost needs one.
func (l *Line) tokenLimit(p Post, model string) int {
	own, most := wire.TokenLimit(gjson.ParseBytes(p.Body)), l.service.MaxTokens
	switch {
	case most > 0 && (own == 0 || own > most):
		return most
	case own > 0 || l.purse.limit == nil:
		return 0
	case reasons(model) || p.API != wire.Chat:
		return 16384
	}
	return 4096
}

// bounded returns the request's body with the limit on its reply, under the name that the endpoint takes.
func (l *Line) bounded(p Post, model string) []byte {
	limit, body, field := l.tokenLimit(p, model), p.Body, "max_tokens"
	switch {
	case limit == 0:
		return body
	case p.API == wire.Responses:
		field = "max_output_tokens"
	case p.API == wire.Chat && (l.completionTokens.Load() || reasons(model) || gjson.GetBytes(body, "max_completion_tokens").Exists()):
		field = "max_completion_tokens"
		body, _ = sjson.DeleteBytes(body, "max_tokens") // only a bad path fails
	}
	body, _ = sjson.SetBytes(body, field, limit)
	return body
}

func (l *Line) request(ctx context.Context, p Post, body []byte) (*http.Request, error) {
	address := *l.base
	if p.API == wire.Messages && !strings.HasSuffix(address.Path, "/v1") { // Anthropic's clients take a base URL without it
		address.Path += "/v1"
	}
	address.Path += p.API.Path()
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	for name, values := range p.Header {
		r.Header[name] = values
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Cache-Control", "no-cache, no-store") // a gateway must not answer a repeat from its cache
	key := l.service.Key
	if p.API == wire.Messages {
		r.Header.Set("Anthropic-Version", cmp.Or(r.Header.Get("Anthropic-Version"), "2023-06-01"))
		if key != "" {
			r.Header.Set("X-Api-Key", key)
		}
	}
	if key != "" && (p.API != wire.Messages || l.base.String() != Anthropic) {
		r.Header.Set("Authorization", "Bearer "+key)
	}
	return r, nil
}

// exchange sends a try and reads all of the reply, a stream too. So a stream that is cut can be asked for again, and a
// key that comes back in pieces is seen.
func (l *Line) exchange(outer context.Context, p Post, t *Try) *miss {
	timeout := cmp.Or(l.service.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeout(outer, timeout)
	defer cancel()
	broke := func(err error) *miss {
		switch {
		case outer.Err() != nil:
			return &miss{fault: fault{message: "the episode ended before the reply came"}}
		case ctx.Err() != nil:
			return &miss{fault: fault{message: fmt.Sprintf("no whole reply came within %s", timeout)}, final: true}
		}
		return &miss{fault: fault{message: l.withoutAddress(err)}, unsent: unsent(err)}
	}
	request, err := l.request(ctx, p, t.Sent)
	if err != nil {
		return broke(err)
	}
	response, err := l.client.Do(request)
	if err != nil {
		return broke(err)
	}
	t.Status = response.StatusCode
	body, err := io.ReadAll(io.LimitReader(response.Body, longestReply+1))
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return broke(err)
	}
	if len(body) > longestReply {
		return &miss{fault: fault{message: fmt.Sprintf("the reply is longer than %d MB", longestReply>>20)}, final: true}
	}
	wait, _ := retryAfter(response.Header)
	m := l.read(p.API, t, []byte(l.service.redact(string(body))))
	if m != nil {
		m.wait, m.message, m.code = wait, l.printable(m.message), l.printable(m.code)
	}
	return m
}

// withoutAddress words a failure of the network without the URL, whose query may hold a key.
func (l *Line) withoutAddress(err error) string {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return l.service.redact(err.Error())
}

// printable is a server's words without the key, even where they escape it.
func (l *Line) printable(said string) string {
	if plain := wire.Unescape(wire.Unescape(said)); l.service.redact(plain) != plain {
		said = plain
	}
	return l.service.redact(said)
}

func (l *Line) read(api wire.API, t *Try, body []byte) *miss {
	if t.Status != http.StatusOK {
		if !l.echoes(body, wire.Answer{}) {
			t.Body = body
		}
		return &miss{fault: faultIn(t.Status, string(body))}
	}
	answer, err := wire.Read(api, body)
	if reported, ok := errors.AsType[*wire.Reported](err); ok {
		return &miss{fault: faultIn(http.StatusBadGateway, reported.Body), inBand: true}
	}
	switch {
	case l.echoes(body, answer):
		return &miss{fault: fault{message: "the reply holds the key"}, final: true}
	case err != nil:
		return &miss{fault: fault{message: err.Error()}}
	case len(answer.Text)+len(fmt.Sprint(answer.Calls)) > longestAnswer:
		return &miss{fault: fault{message: fmt.Sprintf("the model said more than %d MB", longestAnswer>>20)}, final: true}
	}
	t.Body, t.Answer = body, answer
	return nil
}

// echoes finds a key that is not in a body as it stands, but escaped or spread over a stream's events.
func (l *Line) echoes(body []byte, a wire.Answer) bool {
	text := wire.Unescape(a.Text + "\n" + a.Reasoning + "\n" + fmt.Sprint(a.Calls) + "\n" + wire.Unescape(string(body)))
	return l.service.redact(text) != text
}
