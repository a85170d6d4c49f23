package wire

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

func completion(reply gjson.Result) (Answer, error) {
	a := Answer{Tokens: chatTokens(reply.Get("usage"))}
	choice := reply.Get("choices.0")
	if !choice.IsObject() {
		return a, errors.New("the reply has no choices")
	}
	m := choice.Get("message")
	a.Text, a.Reasoning = chatText(m), chatReasoning(m)
	for _, call := range m.Get("tool_calls").Array() {
		a.Calls = append(a.Calls, Call{call.Get("id").String(), call.Get("function.name").Str, asWritten(call.Get("function.arguments"))})
	}
	if old := m.Get("function_call"); old.IsObject() && a.Calls == nil {
		a.Calls = []Call{{Name: old.Get("name").Str, Args: asWritten(old.Get("arguments"))}}
	}
	return a, a.finishChat(choice.Get("finish_reason").Str)
}

func completionStream(chunks []gjson.Result, done bool) (a Answer, err error) {
	var text, reasoning strings.Builder
	var finish string
	var args []*strings.Builder
	places := map[int64]int{}
	for _, chunk := range chunks {
		if usage := chunk.Get("usage"); usage.IsObject() {
			a.Tokens = chatTokens(usage)
		}
		delta := chunk.Get("choices.0.delta")
		finish = cmp.Or(chunk.Get("choices.0.finish_reason").Str, finish)
		text.WriteString(chatText(delta))
		reasoning.WriteString(chatReasoning(delta))
		for _, piece := range delta.Get("tool_calls").Array() {
			id, index := piece.Get("id").String(), piece.Get("index").Int()
			i, begun := places[index]
			if !begun || id != "" && id != a.Calls[i].ID { // some servers give every call the index 0
				i, places[index] = len(a.Calls), len(a.Calls)
				a.Calls, args = append(a.Calls, Call{ID: id}), append(args, &strings.Builder{})
			}
			a.Calls[i].Name = cmp.Or(a.Calls[i].Name, piece.Get("function.name").Str)
			args[i].WriteString(asWritten(piece.Get("function.arguments")))
		}
	}
	for i := range a.Calls {
		a.Calls[i].Args = args[i].String()
	}
	a.Text, a.Reasoning = text.String(), reasoning.String()
	// A gateway may say [DONE] after a stream that was cut. Some servers give no reason after calls.
	if finish == "" && (!done || a.Calls == nil) {
		return a, errCut
	}
	return a, a.finishChat(finish)
}

func (a *Answer) finishChat(reason string) error {
	if a.finish(reason); reason == "error" || reason == "abort" || reason == "insufficient_system_resource" {
		return errors.New("the server broke the reply off: " + reason)
	}
	return nil
}

func chatText(m gjson.Result) string { return textOf(m.Get("content")) + m.Get("refusal").Str }

func chatReasoning(m gjson.Result) string {
	return cmp.Or(m.Get("reasoning_content").Str, m.Get("reasoning").Str)
}

func chatTokens(usage gjson.Result) Tokens {
	in := count(usage, "prompt_tokens")
	// Some servers count hidden reasoning only in the total.
	out := max(count(usage, "completion_tokens"), count(usage, "total_tokens")-in)
	return Tokens{Input: in, Output: out, Cached: min(in, count(usage, "prompt_tokens_details.cached_tokens"))}
}
