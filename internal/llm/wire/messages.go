package wire

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

func message(reply gjson.Result) (a Answer, err error) {
	if !reply.Get("content").IsArray() {
		return a, errors.New("the reply has no content")
	}
	for _, block := range reply.Get("content").Array() {
		a.addBlock(block, "")
	}
	a.countMessage(reply.Get("usage"))
	a.finish(reply.Get("stop_reason").Str)
	return a, nil
}

func messageStream(events []gjson.Result) (a Answer, err error) {
	type block struct {
		start  gjson.Result
		deltas strings.Builder
	}
	var blocks []*block
	var reason string
	byIndex := map[int64]*block{}
	err = errCut
	for _, e := range events {
		switch index := e.Get("index").Int(); e.Get("type").Str {
		case "message_start":
			a.countMessage(e.Get("message.usage"))
		case "content_block_start":
			byIndex[index] = &block{start: e.Get("content_block")}
			blocks = append(blocks, byIndex[index])
		case "content_block_delta":
			if b := byIndex[index]; b != nil {
				b.deltas.WriteString(e.Get("delta.text").Str + e.Get("delta.thinking").Str + e.Get("delta.partial_json").Str)
			}
		case "message_delta":
			a.countMessage(e.Get("usage"))
			reason = cmp.Or(e.Get("delta.stop_reason").Str, reason)
		case "message_stop":
			err = nil
		}
	}
	for _, b := range blocks {
		a.addBlock(b.start, b.deltas.String())
	}
	a.finish(reason)
	return a, err
}

// addBlock takes a block of content, and what a stream went on to send of it.
func (a *Answer) addBlock(block gjson.Result, deltas string) {
	switch block.Get("type").Str {
	case "text":
		a.Text = paragraphs(a.Text, block.Get("text").Str+deltas)
	case "thinking":
		a.Reasoning = paragraphs(a.Reasoning, block.Get("thinking").Str+deltas)
	case "tool_use":
		a.Calls = append(a.Calls, Call{block.Get("id").Str, block.Get("name").Str, cmp.Or(deltas, block.Get("input").Raw)})
	}
}

// countMessage takes running totals, whose input_tokens leave out what was cached.
func (a *Answer) countMessage(usage gjson.Result) {
	t := &a.Tokens
	fresh := max(t.Input-t.Cached-t.CacheWritten, count(usage, "input_tokens"))
	t.Cached = max(t.Cached, count(usage, "cache_read_input_tokens"))
	t.CacheWritten = max(t.CacheWritten, count(usage, "cache_creation_input_tokens"))
	t.Input, t.Output = fresh+t.Cached+t.CacheWritten, max(t.Output, count(usage, "output_tokens"))
}
