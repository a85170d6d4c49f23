package wire

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// response reads a finished response. Some streams end in one that leaves out the items that were sent before.
func response(reply gjson.Result, streamed []gjson.Result) (Answer, error) {
	usage := reply.Get("usage")
	in := count(usage, "input_tokens")
	a := Answer{Tokens: Tokens{Input: in, Output: count(usage, "output_tokens"), Cached: min(in, count(usage, "input_tokens_details.cached_tokens"))}}
	items := reply.Get("output").Array()
	if len(items) == 0 {
		items = streamed
	}
	for _, item := range items {
		switch kind := item.Get("type").Str; {
		case kind == "message":
			a.Text = paragraphs(a.Text, textOf(item.Get("content")))
		case kind == "reasoning":
			a.Reasoning = paragraphs(a.Reasoning, textOf(item.Get("summary"))+textOf(item.Get("content")))
		case strings.HasSuffix(kind, "_call"):
			args := cmp.Or(asWritten(item.Get("arguments")), asWritten(item.Get("input")), item.Get("action").Raw, item.Get("operation").Raw)
			a.Calls = append(a.Calls, Call{item.Get("call_id").Str, cmp.Or(item.Get("name").Str, strings.TrimSuffix(kind, "_call")), args})
		}
	}
	status, reason := reply.Get("status").Str, reply.Get("incomplete_details.reason").Str
	a.Finish, a.Filtered = cmp.Or(reason, status), reason == "content_filter"
	a.CutOff = status == "incomplete" && !a.Filtered
	switch {
	case reported(reply) != nil:
		return a, reported(reply)
	case status != "completed" && status != "incomplete" && (status != "" || len(items) == 0 && !reply.Get("output").Exists()):
		return a, errors.New("the response is not finished, but " + cmp.Or(status, "of another format"))
	}
	return a, nil
}

func responseStream(events []gjson.Result) (Answer, error) {
	var items []gjson.Result
	for _, e := range events {
		switch e.Get("type").Str {
		case "response.output_item.done":
			items = append(items, e.Get("item"))
		case "response.completed", "response.incomplete", "response.failed":
			return response(e.Get("response"), items)
		}
	}
	return Answer{}, errCut
}
