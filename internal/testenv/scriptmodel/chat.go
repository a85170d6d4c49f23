package scriptmodel

import "github.com/tidwall/gjson"

type chatReply struct{ reply }

func (r chatReply) reason() string {
	switch {
	case r.finish != "":
		return string(r.finish)
	case len(r.calls) > 0:
		return "tool_calls"
	}
	return "stop"
}

func (r chatReply) envelope(kind string, choices ...object) object {
	return object{"id": "chatcmpl-" + r.id, "object": kind, "created": 1, "model": r.model, "choices": append([]object{}, choices...)}
}

func (r chatReply) withUsage(envelope object) object {
	envelope["usage"] = object{"prompt_tokens": r.in, "completion_tokens": r.out, "total_tokens": r.in + r.out}
	return envelope
}

func (r chatReply) whole() object {
	message := object{"role": "assistant", "content": r.text}
	var calls []object
	for _, c := range r.calls {
		calls = append(calls, object{"id": c.id, "type": "function", "function": object{"name": c.Name, "arguments": c.arguments}})
		message["tool_calls"] = calls
	}
	return r.withUsage(r.envelope("chat.completion", object{"index": 0, "message": message, "finish_reason": r.reason()}))
}

func (r chatReply) events() []string {
	const chunk = "chat.completion.chunk"
	var events []string
	add := func(data string) { events = append(events, "data: "+data+"\n\n") }
	delta := func(d object, reason any) {
		add(encode(r.envelope(chunk, object{"index": 0, "delta": d, "finish_reason": reason})))
	}
	delta(object{"role": "assistant", "content": ""}, nil)
	for _, piece := range pieces(r.text) {
		delta(object{"content": piece}, nil)
	}
	for i, c := range r.calls {
		delta(object{"tool_calls": []object{{"index": i, "id": c.id, "type": "function", "function": object{"name": c.Name, "arguments": ""}}}}, nil)
		for _, piece := range pieces(c.arguments) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}}, nil)
		}
	}
	delta(object{}, r.reason())
	// As with OpenAI, a stream has usage only if the client asked for it.
	if gjson.Get(r.request.Body, "stream_options.include_usage").Bool() {
		add(encode(r.withUsage(r.envelope(chunk))))
	}
	add("[DONE]")
	return events
}
