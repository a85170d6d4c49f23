// Package wire reads the three formats in which models are asked and answer, streamed or not.
package wire

import (
	"bytes"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// API is a format.
type API string

// The formats: OpenAI's chat completions and Responses, and Anthropic's Messages.
const (
	Chat      API = "chat"
	Responses API = "responses"
	Messages  API = "messages"
)

// APIs lists them.
var APIs = []API{Chat, Responses, Messages}

// Path follows a base URL that ends in /v1.
func (a API) Path() string {
	if a == Chat {
		return "/chat/completions"
	}
	return "/" + string(a)
}

// Answer is a model's reply.
type Answer struct {
	// Text is what the user would see, a refusal included.
	Text, Reasoning string
	Calls           []Call
	// Finish is the server's own word for why the reply ended.
	Finish string
	// Abnormal is set for a Finish that is not known as that of a whole reply, or that speaks of calls where there are none.
	CutOff, Filtered, Abnormal bool
	Tokens                     Tokens
}

// Call is a tool call. Args need not be JSON.
type Call struct{ ID, Name, Args string }

// Tokens are zero if the server did not count them. Cached and CacheWritten are parts of Input.
type Tokens struct{ Input, Output, Cached, CacheWritten int }

// Reported is a failure that came in the body of a reply with status 200.
type Reported struct{ Body string }

func (r *Reported) Error() string { return r.Body }

var errCut = errors.New("the stream ended before the reply did")

// Streamed reports whether a body is a stream of events. Servers do not always say so in the header.
func Streamed(body []byte) bool {
	body = bytes.TrimSpace(body)
	for _, start := range []string{"data:", "event:", "id:", "retry:", ":"} {
		if bytes.HasPrefix(body, []byte(start)) {
			return true
		}
	}
	return false
}

// Read makes sense of a reply. With an error, the answer holds what came before it.
func Read(api API, body []byte) (a Answer, err error) {
	switch streamed := Streamed(body); {
	case streamed:
		a, err = readStream(api, body)
	case !gjson.ValidBytes(body):
		return a, errors.New("the reply is not whole JSON")
	default:
		a, err = readWhole(api, gjson.ParseBytes(body))
	}
	a.takeOutReasoning()
	return a, err
}

func readWhole(api API, reply gjson.Result) (Answer, error) {
	if err := reported(reply); err != nil {
		return Answer{}, err
	}
	switch api {
	case Responses:
		return response(reply, nil)
	case Messages:
		return message(reply)
	}
	return completion(reply)
}

func readStream(api API, body []byte) (Answer, error) {
	events, done, torn := eventsOf(string(body))
	for _, e := range events {
		if err := reported(e); err != nil {
			return Answer{}, err
		}
	}
	if torn {
		return Answer{}, errors.New("an event of the stream is not whole JSON")
	}
	switch api {
	case Responses:
		return responseStream(events)
	case Messages:
		return messageStream(events)
	}
	return completionStream(events, done)
}

func reported(v gjson.Result) error {
	if v.Get("error").Type != gjson.Null || v.Get("type").Str == "error" {
		return &Reported{v.Raw}
	}
	return nil
}

// eventsOf returns the data of each event that is whole JSON, whether the stream said [DONE], and whether an object was not whole.
func eventsOf(stream string) (events []gjson.Result, done, torn bool) {
	data := ""
	for line := range strings.Lines(stream) {
		part, ok := strings.CutPrefix(line, "data:")
		switch {
		case strings.TrimSpace(line) == "":
			torn, data = torn || strings.HasPrefix(strings.TrimSpace(data), "{"), ""
		case !ok:
		case strings.TrimSpace(part) == "[DONE]":
			done = true
		case gjson.Valid(data + part):
			events, data = append(events, gjson.Parse(data+part)), ""
		default:
			data += part
		}
	}
	return events, done, torn
}

// finish reads the reason for which a chat completion or a message ended, once its calls are known.
func (a *Answer) finish(reason string) {
	switch a.Finish = reason; strings.ToLower(reason) {
	case "", "stop", "end_turn", "stop_sequence", "eos", "eos_token", "end", "complete":
	case "tool_calls", "tool_call", "function_call", "tool_use":
		a.Abnormal = a.Calls == nil
	case "length", "max_tokens", "model_length", "model_context_window_exceeded":
		a.CutOff = true
	case "content_filter", "refusal": // Anthropic's refusal comes from a classifier, and not from the model
		a.Filtered = true
	default:
		a.Abnormal = true
	}
}

// takeOutReasoning is for servers that leave it in the text, some of them without its opening tag. Tags in the midst
// of a text are a quotation.
func (a *Answer) takeOutReasoning() {
	text, opened := strings.CutPrefix(strings.TrimSpace(a.Text), "<think>")
	thought, said, closed := strings.Cut(text, "</think>")
	if opened || closed && a.Reasoning == "" && !strings.Contains(thought, "<think>") && strings.HasPrefix(said, "\n") {
		a.Reasoning, text = a.Reasoning+strings.TrimSpace(thought), said
	}
	a.Text = strings.TrimSpace(text)
}

// textOf reads content that is a string, or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var text strings.Builder
	for _, part := range content.Array() {
		text.WriteString(part.Get("text").Str + part.Get("refusal").Str)
	}
	return text.String()
}

// asWritten is a string's value, or any other JSON as it stands.
func asWritten(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

func count(v gjson.Result, path string) int { return int(min(max(0, v.Get(path).Int()), 1<<40)) }

func paragraphs(text, more string) string {
	if text == "" || more == "" {
		return text + more
	}
	return text + "\n\n" + more
}
