package scriptmodel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// Finish is why a reply ended. The zero value is a normal end.
type Finish string

// The ways for a reply to end early.
const (
	Length        Finish = "length"
	ContentFilter Finish = "content_filter"
)

// Call is a tool call. Name is plain, such as mail_send, and is sent as it is if the request offers no such tool.
// Arguments need not be valid JSON, except for a Messages reply that is not streamed.
type Call struct{ Name, Arguments string }

// Answer is what the model does with a request.
type Answer struct {
	Text   string
	Calls  []Call
	Finish Finish
	// InputTokens and OutputTokens replace the usual counts.
	InputTokens, OutputTokens int

	// Status or Body, if set, is sent in place of a reply. Status 0 means 200.
	Status     int
	Body       string
	RetryAfter string

	// Cut ends the body halfway, in good order as far as HTTP goes. Drop breaks the connection there.
	Cut, Drop bool
	Delay     time.Duration
	// Hang never answers.
	Hang bool
}

// Says is a finished reply.
func Says(text string) Answer { return Answer{Text: text} }

// Calls is a reply that calls one tool.
func Calls(name, arguments string) Answer { return Answer{Calls: []Call{{name, arguments}}} }

// Fails is an error in a form that clients of OpenAI and of Anthropic both read.
func Fails(status int, code, message string) Answer {
	return Answer{Status: status, Body: encode(object{"type": "error", "error": object{"type": code, "code": code, "message": message}})}
}

// object is a JSON object. The wire formats have some thirty shapes, each of which is written once here and never read.
type object = map[string]any

// encoder writes a reply in one wire format.
type encoder interface {
	whole() object
	events() []string
}

// reply is an answer with the ids and tool names that it has on the wire.
type reply struct {
	id, model, text string
	calls           []wireCall
	finish          Finish
	in, out         int
	request         Request
}

type wireCall struct {
	Tool
	id, arguments string
}

func newReply(r Request, a Answer) reply {
	out := reply{
		id: fmt.Sprintf("%06d", r.Number), model: r.Model, text: a.Text, finish: a.Finish, request: r,
		in: cmp.Or(a.InputTokens, InputTokens), out: cmp.Or(a.OutputTokens, OutputTokens),
	}
	for i, c := range a.Calls {
		tool, offered := r.Tool(c.Name)
		if !offered {
			tool.Name = c.Name
		}
		out.calls = append(out.calls, wireCall{tool, fmt.Sprintf("call_%s%02d", out.id, i), cmp.Or(c.Arguments, "{}")})
	}
	return out
}

// pieces splits a text into at most four deltas, in the middle of words.
func pieces(text string) []string {
	var parts []string
	runes := []rune(text)
	for part := range slices.Chunk(runes, len(runes)/4+1) {
		parts = append(parts, string(part))
	}
	return parts
}

func encode(v any) string {
	content, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("scriptmodel: the answer cannot be sent in this format: %v", err))
	}
	return string(content)
}

// event is a server-sent event that names its type twice, as Responses and Messages do.
func event(kind string, fields object) string {
	fields["type"] = kind
	return "event: " + kind + "\ndata: " + encode(fields) + "\n\n"
}
