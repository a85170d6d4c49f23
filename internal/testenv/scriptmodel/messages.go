package scriptmodel

import "encoding/json"

type messagesReply struct{ reply }

func (r messagesReply) reason() string {
	switch {
	case r.finish == Length:
		return "max_tokens"
	case r.finish == ContentFilter:
		return "refusal"
	case len(r.calls) > 0:
		return "tool_use"
	}
	return "end_turn"
}

func (r messagesReply) envelope(content []object, reason any, out int) object {
	return object{
		"id": "msg_" + r.id, "type": "message", "role": "assistant", "model": r.model, "content": content,
		"stop_reason": reason, "stop_sequence": nil, "usage": object{"input_tokens": r.in, "output_tokens": out},
	}
}

func (c wireCall) block(input string) object {
	return object{"type": "tool_use", "id": c.id, "name": c.Name, "input": json.RawMessage(input)}
}

func (r messagesReply) whole() object {
	content := []object{}
	if r.text != "" {
		content = append(content, object{"type": "text", "text": r.text})
	}
	for _, c := range r.calls {
		content = append(content, c.block(c.arguments))
	}
	return r.envelope(content, r.reason(), r.out)
}

func (r messagesReply) events() []string {
	events := []string{event("message_start", object{"message": r.envelope([]object{}, nil, 1)})}
	index := 0
	block := func(start object, kind, field, text string) {
		events = append(events, event("content_block_start", object{"index": index, "content_block": start}))
		for _, piece := range pieces(text) {
			events = append(events, event("content_block_delta", object{"index": index, "delta": object{"type": kind, field: piece}}))
		}
		events = append(events, event("content_block_stop", object{"index": index}))
		index++
	}
	if r.text != "" {
		block(object{"type": "text", "text": ""}, "text_delta", "text", r.text)
	}
	for _, c := range r.calls {
		block(c.block("{}"), "input_json_delta", "partial_json", c.arguments)
	}
	return append(events,
		event("message_delta", object{"delta": object{"stop_reason": r.reason(), "stop_sequence": nil}, "usage": object{"output_tokens": r.out}}),
		event("message_stop", object{}))
}
