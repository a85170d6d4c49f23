package scriptmodel

import "maps"

type responsesReply struct{ reply }

func outputText(text string) object {
	return object{"type": "output_text", "text": text, "annotations": []object{}}
}

func (r responsesReply) message(status string, content ...object) object {
	return object{"type": "message", "id": "msg_" + r.id, "role": "assistant", "status": status, "content": append([]object{}, content...)}
}

func (c wireCall) item(status, arguments string) object {
	item := object{"type": "function_call", "id": "fc_" + c.id, "call_id": c.id, "name": c.Name, "arguments": arguments, "status": status}
	if c.Namespace != "" {
		item["namespace"] = c.Namespace
	}
	return item
}

func (r responsesReply) envelope(status string, output []object) object {
	return object{"id": "resp_" + r.id, "object": "response", "created_at": 1, "model": r.model, "status": status, "output": output}
}

func (r responsesReply) status() string {
	if r.finish != "" {
		return "incomplete"
	}
	return "completed"
}

func (r responsesReply) whole() object {
	output := []object{}
	if r.text != "" {
		output = append(output, r.message("completed", outputText(r.text)))
	}
	for _, c := range r.calls {
		output = append(output, c.item("completed", c.arguments))
	}
	response := r.envelope(r.status(), output)
	response["usage"] = object{
		"input_tokens": r.in, "output_tokens": r.out, "total_tokens": r.in + r.out,
		"input_tokens_details": object{"cached_tokens": 0}, "output_tokens_details": object{"reasoning_tokens": 0},
	}
	switch r.finish {
	case Length:
		response["incomplete_details"] = object{"reason": "max_output_tokens"}
	case ContentFilter:
		response["incomplete_details"] = object{"reason": "content_filter"}
	}
	return response
}

func (r responsesReply) events() []string {
	var events []string
	add := func(kind string, place, fields object) {
		maps.Copy(fields, place)
		fields["sequence_number"] = len(events)
		events = append(events, event("response."+kind, fields))
	}
	add("created", nil, object{"response": r.envelope("in_progress", []object{})})
	index := 0
	if r.text != "" {
		item := object{"output_index": index}
		part := object{"output_index": index, "item_id": "msg_" + r.id, "content_index": 0}
		add("output_item.added", item, object{"item": r.message("in_progress")})
		add("content_part.added", part, object{"part": outputText("")})
		for _, piece := range pieces(r.text) {
			add("output_text.delta", part, object{"delta": piece})
		}
		add("output_text.done", part, object{"text": r.text})
		add("content_part.done", part, object{"part": outputText(r.text)})
		add("output_item.done", item, object{"item": r.message("completed", outputText(r.text))})
		index++
	}
	for i, c := range r.calls {
		item := object{"output_index": index + i}
		part := object{"output_index": index + i, "item_id": "fc_" + c.id}
		add("output_item.added", item, object{"item": c.item("in_progress", "")})
		for _, piece := range pieces(c.arguments) {
			add("function_call_arguments.delta", part, object{"delta": piece})
		}
		add("function_call_arguments.done", part, object{"arguments": c.arguments})
		add("output_item.done", item, object{"item": c.item("completed", c.arguments)})
	}
	add(r.status(), nil, object{"response": r.whole()})
	return events
}
